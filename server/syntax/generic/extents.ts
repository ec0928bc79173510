// Where blocks end by their indentation, which a missing bracket cannot disturb.
import type { Lines } from "../../../protocol/lines.ts";
import { indentWidth } from "../indents.ts";
import { skipSpaces } from "../line-flags.ts";

const CLOSER = /[)\]}>]|end(?:module|function|task|class|interface|program)?\b/y;
/** Lines that carry on a header, or a block, from the column of its first line. */
const CONTINUER = /\{|(?:where|begin|rescue|ensure)\b|(?:public|private|protected)[\w ]{0,10}:/y;
/** Preprocessor lines and labels stand at the margin of any block. */
const OUTDENTED = /^(?:#\s*[a-z]|\w{1,40}:\s*$)/;

/** For each line of `code`, the last line of what it opens. */
export function blockEnds(code: Lines): Int32Array {
  const ends = new Int32Array(code.length);
  const open: number[] = [];
  const widths: number[] = [];
  let last = 0;
  const closeFrom = (width: number): void => {
    while (widths.length > 0 && widths.at(-1)! >= width) {
      widths.pop();
      ends[open.pop()!] = last;
    }
  };
  code.forEach((text, line) => {
    ends[line] = line;
    const column = skipSpaces(text, 0);
    if (column === text.length || (column === 0 && OUTDENTED.test(text))) return;
    const width = indentWidth(text);
    closeFrom(width + 1);
    if (widths.at(-1) !== width || !(startsWith(CLOSER, text, column) || startsWith(CONTINUER, text, column))) {
      closeFrom(width);
      open.push(line);
      widths.push(width);
    }
    last = line;
  });
  closeFrom(0);
  return ends;
}

function startsWith(word: RegExp, text: string, column: number): boolean {
  word.lastIndex = column;
  return word.test(text);
}
