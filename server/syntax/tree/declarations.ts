// Turns the query's matches into declarations: their extent, nesting, label and signature.
import type { Node, QueryMatch } from "web-tree-sitter";
import type { Lines } from "../../../protocol/lines.ts";
import type { Declaration, DeclarationKind } from "../facts.ts";
import { byStart, endsBefore, type Prose, type Span } from "../line-flags.ts";
import { isCallable, isType, labelOf, MAX_SIGNATURE, memberKind } from "../naming.ts";
import type { LoadedGrammar } from "./grammar.ts";
import { readSignature } from "./signature.ts";

const PARTS = ["name", "owner", "implements", "keyword", "body", "value", "ignore"] as const;
type Parts = Partial<Record<(typeof PARTS)[number], Node>>;

const NOT_KINDS: ReadonlySet<string> = new Set(["comment", "string", "import", "export", "decorator", "branch"]);

interface Candidate extends Span {
  readonly match: QueryMatch;
  readonly kind: DeclarationKind;
  readonly node: Node;
  readonly name: Node;
  readonly parts: Parts;
}

export function spanOf(node: Node): Span {
  const { startPosition: start, endPosition: end } = node;
  return { startLine: start.row, startColumn: start.column, endLine: end.row, endColumn: end.column };
}

export function readDeclarations(
  grammar: LoadedGrammar,
  lines: Lines,
  matches: readonly QueryMatch[],
  decorators: readonly Node[],
  prose: readonly Prose[],
): Declaration[] {
  const decoratorBefore = indexDecorators(decorators);
  const omitted = [...prose.filter((span) => span.isComment), ...decorators.map(spanOf)].sort(byStart);
  const candidates = firstPerName(matches).flatMap(
    (match) => candidateOf(match, grammar, lines, decoratorBefore) ?? [],
  );
  const declarations: Declaration[] = [];
  const enclosing: Declaration[] = [];
  for (const candidate of candidates.sort((a, b) => byStart(a, b) || a.name.startIndex - b.name.startIndex)) {
    while (enclosing.length > 0 && !encloses(enclosing.at(-1)!, candidate)) enclosing.pop();
    if (candidate.match.setProperties?.scope === "top" && enclosing.some(({ kind }) => isCallable(kind))) continue;
    const declaration = describe(candidate, enclosing, grammar, lines, omitted);
    declarations.push(declaration);
    enclosing.push(declaration);
  }
  return declarations;
}

/** Names that one statement declares, as in `const A, B = 1, 2`, share its span and are siblings. */
function encloses(outer: Span, inner: Span): boolean {
  return !endsBefore(outer, inner.startLine, inner.startColumn) && byStart(outer, inner) !== 0;
}

function firstPerName(matches: readonly QueryMatch[]): QueryMatch[] {
  const first = new Map<number, QueryMatch>();
  for (const match of matches) {
    const { startIndex } = match.captures.find(({ name }) => name === "name" || name === "ignore")!.node;
    if (match.patternIndex < (first.get(startIndex)?.patternIndex ?? Infinity)) first.set(startIndex, match);
  }
  return [...first.values()];
}

/** By a node's id, the decorator that is its sibling and stands just before it. */
function indexDecorators(decorators: readonly Node[]): Map<number, Node> {
  const before = new Map<number, Node>();
  for (const decorator of decorators) {
    let next = decorator.nextNamedSibling;
    while (next?.isExtra) next = next.nextNamedSibling;
    if (next) before.set(next.id, decorator);
  }
  return before;
}

function candidateOf(
  match: QueryMatch,
  { wrappers }: LoadedGrammar,
  lines: Lines,
  decoratorBefore: ReadonlyMap<number, Node>,
): Candidate | undefined {
  const parts: Parts = {};
  let whole: { name: string; node: Node } | undefined;
  for (const capture of match.captures) {
    if ((PARTS as readonly string[]).includes(capture.name)) parts[capture.name as keyof Parts] = capture.node;
    else if (!capture.name.startsWith("_") && !NOT_KINDS.has(capture.name)) whole = capture;
  }
  if (!whole || !parts.name || parts.name.isMissing) return undefined;
  const outer = wrappers.size > 0 ? unwrap(whole.node, wrappers) : whole.node;
  let first = outer;
  while (decoratorBefore.has(first.id)) first = decoratorBefore.get(first.id)!;
  const { row: startLine, column: startColumn } = first.startPosition;
  let { row: endLine, column: endColumn } = outer.endPosition;
  if (endColumn === 0 && endLine > startLine) endColumn = lines[--endLine]!.length;
  const kind = whole.name as DeclarationKind;
  return { startLine, startColumn, endLine, endColumn, match, kind, node: whole.node, name: parts.name, parts };
}

/** The outermost wrapper that holds no other declaration of the same sort. */
function unwrap(node: Node, wrappers: ReadonlySet<string>): Node {
  let outer = node;
  for (let parent = outer.parent; parent && wrappers.has(parent.type); parent = outer.parent) {
    if (parent.namedChildCount > 1 && hasTwin(outer)) break;
    outer = parent;
  }
  return outer;
}

function hasTwin(node: Node): boolean {
  return (["previousNamedSibling", "nextNamedSibling"] as const).some((direction) => {
    let sibling = node[direction];
    while (sibling?.isExtra) sibling = sibling[direction];
    return sibling?.typeId === node.typeId;
  });
}

function describe(
  candidate: Candidate,
  enclosing: readonly Declaration[],
  { language }: LoadedGrammar,
  lines: Lines,
  omitted: readonly Span[],
): Declaration {
  const { parts, startLine, startColumn, endLine, endColumn } = candidate;
  const at = spanOf(candidate.name);
  const written = textOf(candidate.name, lines).replace(/^(["'`])(.+)\1$/, "$2");
  const ownName = candidate.kind === "impl" ? bareType(written) : written;
  const name = parts.implements ? `${bareType(textOf(parts.implements, lines))} for ${ownName}` : ownName;
  const owner = parts.owner && bareType(textOf(parts.owner, lines));
  const isMember = owner !== undefined || isType(enclosing.at(-1)?.kind);
  const kind = isMember ? memberKind(language, candidate.kind, name) : candidate.kind;
  const keyword = parts.keyword ? textOf(parts.keyword, lines) : candidate.match.setProperties?.keyword;
  const body = parts.body ?? (parts.value ?? candidate.node).childForFieldName("body");
  return {
    kind,
    name,
    label: labelOf(language, kind, name, keyword ?? undefined),
    owner,
    signature: readSignature(lines, candidate, at.startLine, body?.startPosition, omitted),
    line: at.startLine,
    column: at.startColumn,
    nameEndColumn: at.endLine === at.startLine ? at.endColumn : lines[at.startLine]!.length,
    startLine,
    startColumn,
    endLine,
    endColumn,
    depth: enclosing.length,
  };
}

/** The node's text, as far as its first line goes. */
function textOf(node: Node, lines: Lines): string {
  const { startLine, startColumn, endLine, endColumn } = spanOf(node);
  const end = Math.min(endLine === startLine ? endColumn : Infinity, startColumn + MAX_SIGNATURE);
  return lines[startLine]?.slice(startColumn, end) ?? "";
}

/** `Box` for `*Box[T]`, `&'a mut Box<T>` and the like. */
function bareType(type: string): string {
  return type.replace(/^(?:[*&\s]|'\w+|(?:mut|dyn|const)\s)+/, "").replace(/(?<=[\p{L}\d_])[<[].*$/u, "");
}
