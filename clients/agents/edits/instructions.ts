// The marked block in AGENTS.md.

import { LineError } from "../../../protocol/errors.ts";
import { lineBreakOf } from "../../../protocol/lines.ts";
import { appendParagraph, lineAt, removeParagraph, type Span, splice } from "../syntax/syntax.ts";
import type { Edit, Made } from "./edit.ts";

const BEGIN = "<!-- wavescope:begin (`wavescope setup` rewrites this block) -->";
const END = "<!-- wavescope:end -->";
const MARKER: RegExp = /^<!-- wavescope:(begin|end)\b.*-->(?=[ \t]*$)/gm;

const ADVICE: string[] = [
  "## WaveScope",
  "",
  "The `wavescope` MCP server sees this repository as the editor does, unsaved edits included.",
  "",
  "- Start with `zoom`. With no arguments it shows what the person is looking at; with a `path` or `symbol`, that file, folder or declaration within a token budget.",
  '- "This function" and "here" mean the cursor or selection: ask `zoom` or `get_editor_state`.',
  "- Before changing a function, class or field, call `trace` instead of searching text: it lists every use, and the routes and tests that reach it.",
  "- Change a file that has unsaved edits with `edit_buffer`, not on disk. Point the person at code with `show_in_editor`.",
  '- With only a shell: `wavescope zoom PATH[:LINE]`, or `wavescope call TOOL \'{"name": "value"}\'`.',
  '- When an answer rests on these tools, cite them: "via WaveScope".',
];

export const instructions: Edit = {
  isPresent: (text: string): boolean => blockIn(text) !== undefined,

  apply(text: string): { text: string; made: Made[] } {
    const lines = [BEGIN, ...ADVICE, END];
    const block = blockIn(text);
    return {
      text: block ? splice(text, block, lines.join(lineBreakOf(text))) : appendParagraph(text, lines),
      made: [],
    };
  },

  revert(text: string): string {
    const block = blockIn(text);
    return block ? removeParagraph(text, block) : text;
  },
};

/** With a marker missing or repeated, the block's extent is a guess that could take the user's text with it. */
function blockIn(text: string): Span | undefined {
  const markers = [...text.matchAll(MARKER)];
  const [begin, end] = markers;
  if (!begin) return undefined;
  if (end && markers.map((marker) => marker[1]).join() === "begin,end") {
    return { start: begin.index, end: end.index + end[0].length };
  }
  throw new LineError(lineAt(text, begin.index), "expected one wavescope:begin marker, then one wavescope:end marker");
}
