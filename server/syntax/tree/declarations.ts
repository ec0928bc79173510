// Turns the query's matches into declarations: their extent, nesting, label and signature.
import type { Node, QueryMatch } from "web-tree-sitter";
import type { Lines } from "../../../protocol/lines.ts";
import { type Declaration, type DeclarationKind, LineFlag } from "../facts.ts";
import type { Grammar, Language } from "../language.ts";
import { byStart, type Prose, type Span, skipSpaces } from "../line-flags.ts";
import { isCallable, isType, labelOf, MAX_SIGNATURE, memberKind } from "../naming.ts";
import { encloses } from "../nesting.ts";
import type { ParseLimits } from "./limits.ts";
import { headerEnd, readSignature } from "./signature.ts";

/** A text, and what its query captured. */
export interface Captured {
  readonly language: Language;
  readonly grammar: Grammar;
  readonly lines: Lines;
  readonly lineFlags: Uint8Array;
  /** The matches with a `@name` or an `@ignore`. */
  readonly named: readonly QueryMatch[];
  readonly decorators: readonly Node[];
  readonly prose: readonly Prose[];
  readonly exportedNames: ReadonlySet<string>;
}

const PARTS = ["name", "owner", "implements", "keyword", "body", "value", "ignore"] as const;
type Parts = Partial<Record<(typeof PARTS)[number], Node>>;

const NOT_KINDS = /^(?:_|(?:comment|string|import|export|exported|decorator|branch)$)/;

interface Candidate extends Span {
  readonly match: QueryMatch;
  readonly kind: DeclarationKind;
  readonly name: Node;
  readonly body: Node | null;
  readonly parts: Parts;
}

export function spanOf(node: Node): Span {
  const { startPosition: start, endPosition: end } = node;
  return { startLine: start.row, startColumn: start.column, endLine: end.row, endColumn: end.column };
}

export function readDeclarations(
  captured: Captured,
  limits: ParseLimits,
): { declarations: Declaration[]; continued: Uint8Array } {
  const { lines, prose, decorators } = captured;
  const continued = new Uint8Array(lines.length);
  const decoratorBefore = indexDecorators(decorators, continued, limits);
  const omitted = [...prose.filter((span) => span.isComment), ...decorators.map(spanOf)].sort(byStart);
  const candidates = firstPerName(captured).flatMap((match) => {
    limits.check();
    return candidateOf(match, captured, decoratorBefore) ?? [];
  });
  const declarations: Declaration[] = [];
  const enclosing: Declaration[] = [];
  for (const candidate of candidates.sort((a, b) => byStart(a, b) || a.name.startIndex - b.name.startIndex)) {
    while (enclosing.length > 0 && !encloses(enclosing.at(-1)!, candidate)) enclosing.pop();
    if (candidate.match.setProperties?.scope === "top" && isLocal(candidate, enclosing, lines)) continue;
    const end = candidate.body?.startPosition ?? headerEnd(lines, candidate, candidate.name.startPosition.row);
    const endsAbove = end.column <= skipSpaces(lines[end.row] ?? "", 0);
    continued.fill(1, candidate.startLine + 1, endsAbove ? end.row : end.row + 1);
    const declaration = describe(candidate, enclosing, captured, readSignature(lines, candidate, end, omitted));
    declarations.push(declaration);
    enclosing.push(declaration);
  }
  return { declarations, continued };
}

/** What starts at the margin is not local, even where a parse error has let a function run on over it. */
function isLocal({ startLine }: Span, enclosing: readonly Declaration[], lines: Lines): boolean {
  const holder = enclosing.findLast(({ kind }) => isCallable(kind));
  return holder !== undefined && (holder.startLine === startLine || skipSpaces(lines[startLine]!, 0) > 0);
}

function firstPerName({ named, exportedNames }: Captured): QueryMatch[] {
  const first = new Map<number, QueryMatch>();
  for (const match of named) {
    const { node } = match.captures.find(({ name }) => name === "name" || name === "ignore")!;
    if (match.setProperties?.scope === "exported" && !exportedNames.has(node.text)) continue;
    if (match.patternIndex < (first.get(node.startIndex)?.patternIndex ?? Infinity)) first.set(node.startIndex, match);
  }
  return [...first.values()];
}

/** By a node's id, the decorator that is its sibling and stands just before it. */
function indexDecorators(decorators: readonly Node[], continued: Uint8Array, limits: ParseLimits): Map<number, Node> {
  const before = new Map<number, Node>();
  for (const decorator of decorators) {
    let next = decorator.nextNamedSibling;
    for (; next?.isExtra; next = next.nextNamedSibling) limits.check();
    if (!next) continue;
    before.set(next.id, decorator);
    continued.fill(1, decorator.startPosition.row + 1, next.startPosition.row + 1);
  }
  return before;
}

function candidateOf(
  match: QueryMatch,
  { grammar, lines, lineFlags }: Captured,
  decoratorBefore: ReadonlyMap<number, Node>,
): Candidate | undefined {
  const parts: Parts = {};
  let whole: { name: string; node: Node } | undefined;
  for (const capture of match.captures) {
    if ((PARTS as readonly string[]).includes(capture.name)) parts[capture.name as keyof Parts] = capture.node;
    else if (!NOT_KINDS.test(capture.name)) whole = capture;
  }
  if (!whole || !parts.name || parts.name.isMissing) return undefined;
  const layers = withWrappers(whole.node, grammar.wrappers);
  const outer = layers.at(-1)!;
  let body = parts.body ?? parts.value?.childForFieldName("body") ?? null;
  for (const layer of layers) body ??= layer.childForFieldName("body");
  let first = outer;
  while (decoratorBefore.has(first.id)) first = decoratorBefore.get(first.id)!;
  const { row: startLine, column: startColumn } = first.startPosition;
  let { row: endLine, column: endColumn } = outer.endPosition;
  // Where indentation ends a body, grammars add the comments and blank lines after it.
  const isTrailing = (): boolean =>
    endColumn <= skipSpaces(lines[endLine] ?? "", 0) || lineFlags[endLine] === LineFlag.comment;
  while (endLine > parts.name.startPosition.row && isTrailing()) endColumn = lines[--endLine]!.length;
  const kind = whole.name as DeclarationKind;
  return { startLine, startColumn, endLine, endColumn, match, kind, name: parts.name, body, parts };
}

/** The node, then the wrappers around it that hold no other declaration of the same sort. */
function withWrappers(node: Node, wrappers: readonly string[] | undefined): Node[] {
  const layers = [node];
  if (!wrappers) return layers;
  for (let parent = node.parent; parent && wrappers.includes(parent.type); parent = parent.parent) {
    if (parent.namedChildCount > 1 && hasTwin(layers.at(-1)!)) break;
    layers.push(parent);
  }
  return layers;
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
  { language, lines }: Captured,
  header: string,
): Declaration {
  const { parts, match, body } = candidate;
  const at = spanOf(candidate.name);
  const written = textOf(at, lines).replace(/^(["'`])(.+)\1$|^:(?=\w)/, "$2");
  const typeIn = (node: Node): string => bareType(textOf(spanOf(node), lines));
  const ownName = candidate.kind === "impl" ? bareType(written) : written;
  const name = parts.implements ? `${typeIn(parts.implements)} for ${ownName}` : ownName;
  const owner = parts.owner && typeIn(parts.owner);
  const parent = enclosing.at(-1);
  const isMember = owner !== undefined || isType(parent?.kind);
  const kind = isMember ? memberKind(language, candidate.kind, name, owner ?? parent?.name) : candidate.kind;
  const keyword = parts.keyword ? textOf(spanOf(parts.keyword), lines) : match.setProperties?.keyword;
  const namedLast = body !== null && body.startIndex < candidate.name.startIndex;
  return {
    kind,
    name,
    label: labelOf(language, kind, name, keyword ?? undefined),
    owner,
    signature: namedLast ? `${header} {…} ${name}`.slice(0, MAX_SIGNATURE) : header,
    line: at.startLine,
    column: at.startColumn,
    nameEndColumn: at.endLine === at.startLine ? at.endColumn : lines[at.startLine]!.length,
    startLine: candidate.startLine,
    startColumn: candidate.startColumn,
    endLine: candidate.endLine,
    endColumn: candidate.endColumn,
    depth: enclosing.length,
  };
}

/** The span's text, as far as its first line goes. */
function textOf({ startLine, startColumn, endLine, endColumn }: Span, lines: Lines): string {
  const end = Math.min(endLine === startLine ? endColumn : Infinity, startColumn + MAX_SIGNATURE);
  return lines[startLine]?.slice(startColumn, end) ?? "";
}

/** `Box` for `*Box[T]`, `&'a mut Box<T>` and the like. */
function bareType(type: string): string {
  return type.replace(/^(?:[*&\s]|'\w+|(?:mut|dyn|const)\s)+/, "").replace(/(?<=[\p{L}\d_])[<[].*$/u, "");
}
