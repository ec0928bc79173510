import { type Hover, MarkupKind, type Position } from "vscode-languageserver";
import type { Analysis } from "../../zoom/analysis.ts";
import { type DeclarationEntropy, entropies } from "../../zoom/entropy.ts";
import { isFunction } from "../../zoom/outline.ts";
import { peakOf } from "../../zoom/positions.ts";
import { explain } from "./explain.ts";
import type { Callers } from "./graph-questions.ts";
import { nameRange } from "./ranges.ts";
import { entropyText, levelText, peakText } from "./wording.ts";

const MAX_LISTED_CALLERS = 5;

/** The declaration whose name is at a position. Anywhere else, the main server's hover stands alone. */
export function namedAt(analysis: Analysis, { line, character }: Position): DeclarationEntropy | undefined {
  return entropies(analysis).find(
    ({ declaration: own }) => own.line === line && own.column <= character && character < own.nameEndColumn,
  );
}

/** The declaration named on a line, else the innermost around it. */
export function declarationAround(analysis: Analysis, line: number): DeclarationEntropy | undefined {
  const all = entropies(analysis);
  return (
    all.find(({ declaration }) => declaration.line === line) ??
    all.findLast(({ declaration }) => declaration.startLine <= line && line <= declaration.endLine)
  );
}

/** `callers` is absent until there is a graph. */
export function hoverFor(
  analysis: Analysis,
  entropy: DeclarationEntropy,
  format: MarkupKind,
  callers?: Callers,
): Hover {
  const code = (text: string): string => (format === MarkupKind.Markdown ? `\`${text.replaceAll("`", "'")}\`` : text);
  const { declaration, byScale } = entropy;
  const peak = peakOf(analysis, declaration);
  const rows = [
    byScale.length > 0 && `Bits by scale: ${byScale.map(({ span, bits }) => `${bits} at ${span} lines`).join(", ")}`,
    `Rank: ${rankText(entropy)}`,
    peak && `Peak: ${peakText(peak)}`,
    callers && (isFunction(declaration) || callers.total > 0) && `Callers: ${callersText(callers, code)}`,
  ];
  const list = rows.flatMap((row) => (row ? [`- ${row}`] : []));
  const value = [
    `${code(declaration.label)}: ${headline(entropy)}`,
    "",
    explain(analysis, entropy, code),
    "",
    ...list,
  ].join("\n");
  return { contents: { kind: format, value }, range: nameRange(declaration) };
}

/** The same on one line, for a message. */
export function summaryOf(entropy: DeclarationEntropy): string {
  const scales = entropy.byScale.map(({ bits }) => bits).join("/");
  const parts = [headline(entropy), rankText(entropy), scales && `fine to coarse ${scales}`];
  return `${entropy.declaration.label}: ${parts.filter(Boolean).join("; ")}`;
}

function headline(entropy: DeclarationEntropy): string {
  return isFunction(entropy.declaration) ? entropyText(entropy) : levelText(entropy);
}

function rankText({ declaration, rank, rankedAmong }: DeclarationEntropy): string {
  return `${rank} of ${rankedAmong} among this file's ${isFunction(declaration) ? "functions" : "types"}`;
}

function callersText({ first, total, possible }: Callers, code: (text: string) => string): string {
  const listed = first.slice(0, MAX_LISTED_CALLERS).map(({ id, file, line }) => {
    const place = code(`${file}:${line}`);
    return id === file ? place : `${code(id.slice(file.length + 1))} (${place})`;
  });
  const more = total > listed.length ? ` and ${total - listed.length} more` : "";
  const unsure = possible > 0 ? `; ${possible} unresolved by this name` : "";
  return `${listed.join(", ") || "none found"}${more}${unsure}`;
}
