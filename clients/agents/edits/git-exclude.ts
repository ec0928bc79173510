// A line in .git/info/exclude, which keeps a personal file out of commits and is itself never committed.
import { appendParagraph, removeParagraph, type Span } from "../syntax/syntax.ts";
import type { Edit, Made } from "./edit.ts";

const COMMENT: string = "# Added by `wavescope setup`";

/** `file` is relative to the work tree. */
export function gitExclusion(file: string): Edit {
  const ours = new RegExp(`^${COMMENT}\\r?\\n/${file.replaceAll(".", "\\.")}$`, "m");
  const spanIn = (text: string): Span | undefined => {
    const match = ours.exec(text);
    return match ? { start: match.index, end: match.index + match[0].length } : undefined;
  };
  return {
    isPresent: (text: string): boolean => spanIn(text) !== undefined,

    apply: (text: string): { text: string; made: Made[] } => ({
      text: spanIn(text) ? text : appendParagraph(text, [COMMENT, `/${file}`]),
      made: [],
    }),

    revert(text: string): string {
      const span = spanIn(text);
      return span ? removeParagraph(text, span) : text;
    },
  };
}
