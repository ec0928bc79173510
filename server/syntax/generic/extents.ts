// Where blocks end by their indentation, which a missing bracket cannot disturb.
import type { Lines } from "../../../protocol/lines.ts";
import { indentWidth } from "../indents.ts";
import { skipSpaces } from "../line-flags.ts";
import type { Lexed } from "./lexer.ts";

const CLOSER = /[)\]}>]|end(?:module|function|task|class|interface|program)?\b/y;
/** Lines that carry on a header, or a block, from the column of its first line. */
const CONTINUER = /\{|(?:where|rescue)\b(?![(:])|(?:begin|ensure|(?:public|private|protected)(?: slots)?:)\s*$/y;
/** Preprocessor lines and labels stand at the margin of any block. */
const OUTDENTED = /^(?:#\s*[a-z]|\w{1,40}:\s*$)/;

/** For each line, the last line of what it opens. */
export function blockEnds(lines: Lines, { code, prose }: Lexed): Int32Array {
  const stringEnds = new Set(prose.flatMap(({ isComment, endLine }) => (isComment ? [] : endLine)));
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
    if (text.startsWith("#") && !code[line - 1]?.endsWith("\\"))
      while (code[ends[line]!]!.endsWith("\\") && ends[line]! + 1 < code.length) ends[line]!++;
    if (stringEnds.has(line)) last = line;
    if (column === text.length || stringEnds.has(line) || (column === 0 && OUTDENTED.test(text))) return;
    const width = indentWidth(lines[line]!);
    closeFrom(width + 1);
    if (widths.at(-1) !== width || !(startsWith(CLOSER, text, column) || startsWith(CONTINUER, text, column))) {
      closeFrom(width);
      open.push(line);
      widths.push(width);
    }
    last = line;
    if (text[column] === "}" && /[};]/.test(text.trimEnd().slice(-1))) closeFrom(width);
  });
  closeFrom(0);
  return ends;
}

function startsWith(word: RegExp, text: string, column: number): boolean {
  word.lastIndex = column;
  return word.test(text);
}
