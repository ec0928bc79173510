import type { Lines } from "../../../protocol/lines.ts";
import { showLine } from "../../text/shortening.ts";
import { conventionsOf } from "../conventions.ts";
import type { GraphSymbol } from "../model.ts";
import { excerpt } from "./answer.ts";

const MAX_DOC_LINES: number = 2000;
const MAX_HEADER_LINES: number = 50;
const LINE_COMMENT: RegExp = /^\s*(\/\/[/!]?|#+(?=\s|$)|--+(?=\s|$|@)|;+) ?/;
const ANNOTATION: RegExp = /^\s*(@\w|#\[).*[^;{},]$/;
const PYTHON_DOCSTRING: RegExp = /^(?:[ \t]*(?:#.*)?\n)*[ \t]*[rRuU]?("""|'''|"|')([\s\S]*?)\1/;
const LISP_DOCSTRING: RegExp = /^.*\n\s*(")((?:[^"\\]|\\[\s\S])*)"\s*\n/;

/** A symbol's docstring, or else the comment right above it, without the comment's marks. */
export function docOf(symbol: GraphSymbol, lines: Lines): string {
  const doc = docstring(symbol, lines) ?? commentAbove(lines, symbol.startLine - 1).join("\n");
  return excerpt(
    doc.trim().replace(/.+/g, (line) => showLine(line)),
    0,
    MAX_DOC_LINES,
  );
}

function docstring({ language, kind, line, endLine }: GraphSymbol, lines: Lines): string | undefined {
  const own = lines.slice(line - 1, endLine);
  const isLisp = own[0]?.trimStart().startsWith("(");
  if (isLisp) return dedent(LISP_DOCSTRING.exec(own.join("\n"))?.[2]);
  if (!conventionsOf(language).hasDocstrings || kind === "constant" || kind === "variable") return undefined;
  const headerEnd = own.slice(0, MAX_HEADER_LINES).findIndex((text) => /:\s*(#.*)?$/.test(text));
  return headerEnd < 0 ? undefined : dedent(PYTHON_DOCSTRING.exec(own.slice(headerEnd + 1).join("\n"))?.[2]);
}

function dedent(text: string | undefined): string | undefined {
  const indents = [...(text ?? "").matchAll(/\n([ \t]*)\S/g)].map((match) => match[1]!.length);
  const least = indents.reduce((a, b) => Math.min(a, b), indents[0] ?? 0);
  return text?.replace(new RegExp(`\\n[ \\t]{0,${least}}`, "g"), "\n");
}

function commentAbove(lines: Lines, start: number): string[] {
  let end = start;
  while (end > 0 && ANNOTATION.test(lines[end - 1]!)) end--;
  let first = end;
  if (lines[end - 1]?.trimEnd().endsWith("*/")) {
    do first--;
    while (first > 0 && !lines[first]!.includes("/*"));
    if (!lines[first]!.trimStart().startsWith("/*")) return [];
    return lines.slice(first, end).map((text) =>
      text
        .trim()
        .replace(/\*+\/$|^\/?\*+!? ?/g, "")
        .trimEnd(),
    );
  }
  while (first > 0 && LINE_COMMENT.test(lines[first - 1]!)) first--;
  return lines.slice(first, end).map((text) => text.replace(LINE_COMMENT, ""));
}
