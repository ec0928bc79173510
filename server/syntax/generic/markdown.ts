// Headings of a Markdown file, each with its section.
import type { Lines } from "../../../protocol/lines.ts";
import type { Declaration } from "../facts.ts";
import { type Prose, skipSpaces } from "../line-flags.ts";
import { MAX_DECLARATIONS, MAX_SIGNATURE } from "../naming.ts";

type Section = { -readonly [Key in keyof Declaration]: Declaration[Key] };

const FENCE = /^\s*(`{3,}(?=[^`]*$)|~{3,})/;
const HASHES = /^ {0,3}(#{1,6})[ \t]+(?=\S)/;
const UNDERLINE = /^ {0,3}(?:(=+)|-{2,})\s*$/;

export function readMarkdown(lines: Lines): { declarations: Declaration[]; prose: Prose[] } {
  const declarations: Section[] = [];
  const prose: Prose[] = [];
  const open: { level: number; section: Section }[] = [];
  for (let line = 0; line < lines.length; line++) {
    const text = lines[line]!;
    if (skipSpaces(text, 0) === text.length) continue;
    const verbatim = verbatimAt(lines, line);
    const heading = verbatim || declarations.length >= MAX_DECLARATIONS ? undefined : headingAt(lines, line);
    if (verbatim) {
      prose.push(verbatim);
      line = verbatim.endLine;
    } else if (heading) {
      while (open.length > 0 && open.at(-1)!.level >= heading.level) open.pop();
      const section = sectionOf(text, line, heading, open.length);
      declarations.push(section);
      open.push({ level: heading.level, section });
    }
    for (const { section } of open) {
      section.endLine = line;
      section.endColumn = lines[line]!.length;
    }
  }
  return { declarations, prose };
}

/** Fenced code, front matter or a comment, in which `#` means nothing. */
function verbatimAt(lines: Lines, startLine: number): Prose | undefined {
  const text = lines[startLine]!;
  const isFrontMatter = startLine === 0 && text === "---" && lines.includes("---", 1);
  const fence = isFrontMatter ? text : FENCE.exec(text.slice(0, MAX_SIGNATURE))?.[1];
  const isComment = text.startsWith("<!--");
  if (!fence && !isComment) return undefined;
  const closes = (row: string): boolean =>
    fence ? /^[-`~]+$/.test(row) && row.startsWith(fence) : row.includes("-->");
  let endLine = Math.min(fence ? startLine + 1 : startLine, lines.length - 1);
  while (endLine < lines.length - 1 && !closes(lines[endLine]!.trim())) endLine++;
  return { isComment, startLine, startColumn: 0, endLine, endColumn: lines[endLine]!.length };
}

function headingAt(lines: Lines, line: number): { level: number; column: number } | undefined {
  const text = lines[line]!;
  const hashes = HASHES.exec(text);
  if (hashes) return { level: hashes[1]!.length, column: hashes[0].length };
  const underline = UNDERLINE.exec(lines[line + 1] ?? "");
  if (!underline || lines[line - 1]?.trim() || /^(?:\s|[-*+>|] )/.test(text)) return undefined;
  return { level: underline[1] ? 1 : 2, column: 0 };
}

function sectionOf(
  text: string,
  line: number,
  { level, column }: { level: number; column: number },
  depth: number,
): Section {
  const marks = "#".repeat(level);
  const name = text.slice(column, column + MAX_SIGNATURE - marks.length - 1).replace(/\s+#*\s*$/, "");
  const label = `${marks} ${name}`;
  const nameEndColumn = column + name.length;
  const span = { startLine: line, startColumn: 0, endLine: line, endColumn: text.length };
  return {
    kind: "heading",
    name,
    label,
    owner: undefined,
    signature: label,
    line,
    column,
    nameEndColumn,
    ...span,
    depth,
  };
}
