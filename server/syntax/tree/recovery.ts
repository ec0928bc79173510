// Mends the facts of a tree with errors, from what the generic scorer sees in and around them.
import type { Node } from "web-tree-sitter";
import type { Lines } from "../../../protocol/lines.ts";
import { type Declaration, type Facts, LineFlag } from "../facts.ts";
import { blockEnds } from "../generic/extents.ts";
import { isStatementWord } from "../generic/headers.ts";
import { lex } from "../generic/lexer.ts";
import { scoreCode } from "../generic/scorer.ts";
import type { Language } from "../language.ts";
import { byStart, skipSpaces } from "../line-flags.ts";
import { isType, labelOf, memberKind } from "../naming.ts";
import { renest } from "../nesting.ts";
import type { Parsed } from "./parse-tree.ts";

interface Recovered {
  readonly facts: Facts;
  /** 1 on each line that has an error, or a fact that is not the tree's. */
  readonly damaged: Uint8Array;
}

export function recover(language: Language, lines: Lines, { tree, facts }: Parsed): Recovered {
  const damaged = new Uint8Array(lines.length);
  if (facts.clean) return { facts, damaged };
  markErrors(tree.rootNode, damaged);
  const lexed = lex(language, lines, damaged);
  const generic = scoreCode(language, lines, lexed);
  const ends = blockEnds(lines, lexed);
  // Below a string that is never closed, the tree takes code for text and text for code.
  const inverted = lexed.unclosedLine ?? lines.length;
  damaged.fill(1, inverted);
  const suspect = widenToTopLevel(damaged, ends, [
    ...facts.declarations,
    ...(language.endKeywords ? generic.declarations : []),
  ]);

  const isReal = ({ line, name }: Declaration): boolean =>
    !suspect[line] || (!isStatementWord(name) && (line < inverted || (generic.lineFlags[line]! & LineFlag.code) !== 0));
  const byKeyword = language.endKeywords && new Map(generic.declarations.map((one) => [one.line, one]));
  const mend = (one: Declaration): Declaration => {
    if (!byKeyword) return isIntact(one, lexed.code, ends, damaged) ? one : refit(one, lines, ends);
    const guess = byKeyword.get(one.line);
    const isWrong = guess?.name === one.name && guess.endLine !== one.endLine;
    return isWrong ? { ...one, endLine: guess.endLine, endColumn: guess.endColumn } : one;
  };
  const kept = facts.declarations.filter(isReal).map((one) => (suspect[one.line] ? mend(one) : one));
  const added = missedBy(kept, generic.declarations).filter(({ line }) => suspect[line]);
  const declarations = settleKinds(language, renest([...kept, ...added].sort(byStart)), suspect);
  markDifferences(facts.declarations, declarations, damaged);

  // Inside an error, the tree may also take a string or a comment for code.
  const isMisread = (line: number): boolean =>
    line >= inverted || (damaged[line] === 1 && !(generic.lineFlags[line]! & LineFlag.code));
  const mended = (key: "lineFlags" | "branches" | "indents"): Uint8Array =>
    facts[key].map((value, line) => (isMisread(line) ? generic[key][line]! : value));
  const perLine = { lineFlags: mended("lineFlags"), branches: mended("branches"), indents: mended("indents") };
  return { facts: { ...facts, ...perLine, declarations }, damaged };
}

/** The guesses on lines where the tree declares nothing, or only something further right, as in `class A { fun b() }`. */
function missedBy(kept: readonly Declaration[], guesses: readonly Declaration[]): Declaration[] {
  const takenFrom = new Map<number, number>();
  for (const { line, startLine, startColumn } of kept) {
    if (!takenFrom.has(line)) takenFrom.set(line, startLine < line ? 0 : startColumn);
  }
  return guesses.filter(({ line, nameEndColumn }) => nameEndColumn < (takenFrom.get(line) ?? Infinity));
}

function markErrors(root: Node, damaged: Uint8Array): void {
  const last = damaged.length - 1;
  for (const pending = [root]; pending.length > 0; ) {
    const node = pending.pop()!;
    const faulty = node.isError ? [] : node.children.filter((child) => child.hasError);
    for (const child of faulty) pending.push(child);
    // A bracket goes missing far below the line that lacks it.
    if (faulty.some((child) => child.isMissing && /[)\]}]/.test(child.type))) damaged[node.startPosition.row] = 1;
    if (faulty.length > 0) continue;
    damaged.fill(1, Math.min(node.startPosition.row, last), node.endPosition.row + 1);
  }
}

/** The lines of every outermost block that holds damage, whether indentation or the tree says where it ends. */
function widenToTopLevel(damaged: Uint8Array, ends: Int32Array, declarations: readonly Declaration[]): Uint8Array {
  const suspect = damaged.slice();
  const widen = (first: number, last: number): void => {
    if (suspect.subarray(first, last + 1).includes(1)) suspect.fill(1, first, last + 1);
  };
  for (const { depth, startLine, endLine } of declarations) if (depth === 0) widen(startLine, endLine);
  for (let line = 0; line < ends.length; line = ends[line]! + 1) widen(line, ends[line]!);
  return suspect;
}

/** Whether the tree closed the declaration itself, with no error inside. */
function isIntact(
  { kind, startLine, line, endLine, endColumn }: Declaration,
  code: Lines,
  ends: Int32Array,
  damaged: Uint8Array,
): boolean {
  const last = code[endLine]?.[endColumn - 1];
  if (kind === "macro" || (last === "}" && endLine === line)) return true;
  // After a missing brace, each body ends at the brace that is meant for the next one out.
  const margin = skipSpaces(code[startLine]!, 0);
  const closesEarlier =
    ends[line]! < endLine && skipSpaces(code[ends[line]!]!, 0) === margin && code[ends[line]!]![margin] === "}";
  return (last === "}" || last === ";") && !closesEarlier && !damaged.subarray(startLine, endLine + 1).includes(1);
}

/** Ends a declaration where its indentation does, unless it is a namespace whose body is not indented. */
function refit(declaration: Declaration, lines: Lines, ends: Int32Array): Declaration {
  const { kind, line, startLine } = declaration;
  const endLine = Math.max(ends[line]!, ends[startLine]!);
  const isFlat = kind === "namespace" && !lines[endLine]!.startsWith("}", skipSpaces(lines[startLine]!, 0));
  if (isFlat || endLine === declaration.endLine) return declaration;
  return { ...declaration, endLine, endColumn: lines[endLine]!.length };
}

/** What the tree put under the wrong parent has the wrong kind too. */
function settleKinds(language: Language, declarations: Declaration[], suspect: Uint8Array): Declaration[] {
  const enclosing: Declaration[] = [];
  return declarations.map((declaration) => {
    const { name, depth, owner, line } = declaration;
    const parent = enclosing[depth - 1];
    enclosing[depth] = declaration;
    if (!suspect[line] || owner !== undefined) return declaration;
    // Where methods have a word of their own, they also stand outside types, in object literals.
    const isStray = declaration.kind === "method" && labelOf(language, "function", name) === declaration.label;
    const outside = isStray ? "function" : declaration.kind;
    const kind = isType(parent?.kind) ? memberKind(language, declaration.kind, name, parent?.name) : outside;
    return kind === declaration.kind ? declaration : { ...declaration, kind, label: labelOf(language, kind, name) };
  });
}

function markDifferences(before: readonly Declaration[], after: readonly Declaration[], damaged: Uint8Array): void {
  const dropped = new Set(before);
  for (const declaration of after) if (!dropped.delete(declaration)) damaged[declaration.startLine] = 1;
  for (const { startLine } of dropped) damaged[startLine] = 1;
}
