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
/** Blocks whose bodies are often not indented. A brace at the margin that closes nothing else ends one. */
const MAY_BE_FLAT = /^(?:(?:inline )?namespace\b|extern ")/;

/** For each line, the last line of what it opens. */
export function blockEnds(lines: Lines, lexed: Lexed): Int32Array {
  const ends = endsByIndentation(lines, lexed);
  const { code } = lexed;
  const flat: number[] = [];
  for (let line = 0, coveredTo = -1; line < code.length; line++) {
    const text = code[line]!;
    if (text.startsWith("#")) {
      const directive = line;
      while (code[line]!.endsWith("\\") && line + 1 < code.length) ends[directive] = ++line;
    } else if (MAY_BE_FLAT.test(text) && code[ends[line]!]!.trimEnd().endsWith("{")) flat.push(line);
    else if (text.startsWith("}") && line > coveredTo && flat.length > 0) ends[flat.pop()!] = line;
    else coveredTo = Math.max(coveredTo, ends[line]!);
  }
  return ends;
}

function endsByIndentation(lines: Lines, { code, prose }: Lexed): Int32Array {
  const stringEnds = new Set(prose.flatMap(({ isComment, endLine }) => (isComment ? [] : endLine)));
  const ends = new Int32Array(code.length);
  const open: { line: number; width: number }[] = [];
  let last = 0;
  const closeFrom = (width: number): void => {
    while (open.length > 0 && open.at(-1)!.width >= width) ends[open.pop()!.line] = last;
  };
  code.forEach((text, line) => {
    ends[line] = line;
    const column = skipSpaces(text, 0);
    if (stringEnds.has(line)) last = line;
    if (column === text.length || stringEnds.has(line) || (column === 0 && OUTDENTED.test(text))) return;
    const width = indentWidth(lines[line]!);
    closeFrom(width + 1);
    const followsStatement = open.at(-1)?.line === last && /[};]/.test(code[last]!.trimEnd().slice(-1));
    const carriesOn = startsWith(CLOSER, text, column) || startsWith(CONTINUER, text, column);
    if (open.at(-1)?.width !== width || !carriesOn || followsStatement) {
      closeFrom(width);
      open.push({ line, width });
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
