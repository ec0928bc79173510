// A file that is ours from its first line to its last.
import { UserError } from "../../../protocol/errors.ts";
import { lineBreakOf } from "../../../protocol/lines.ts";
import type { Edit, Made } from "./edit.ts";

const MARK: string = "`wavescope setup` rewrites this file, and `wavescope uninstall --global` removes it.";

/** `comment` is what starts a comment in its language. */
export function ownFile(comment: string, content: () => string): Edit {
  const isPresent = (text: string): boolean => text.startsWith(`${comment} ${MARK}`);
  return {
    ownsFile: true,
    isPresent,

    apply(text: string): { text: string; made: Made[] } {
      if (text !== "" && !isPresent(text)) throw new UserError("setup did not write it; give it another name");
      return { text: `${comment} ${MARK}\n${content()}`.replaceAll("\n", lineBreakOf(text)), made: [] };
    },

    revert: (text: string): string => (isPresent(text) ? "" : text),
  };
}
