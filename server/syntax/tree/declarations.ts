// Turns the query's matches into declarations: their extent, nesting, label and signature.
import type { Lines } from "../../../protocol/lines.ts";
import { type Declaration, type DeclarationKind, LineFlag } from "../facts.ts";
import type { Grammar, Language } from "../language.ts";
import { byStart, type Prose, type Span, skipSpaces } from "../line-flags.ts";
import type { LineStarts } from "../line-starts.ts";
import { isCallable, isType, labelOf, MAX_SIGNATURE, memberKind } from "../naming.ts";
import { encloses } from "../nesting.ts";
import { type FlatTree, NONE, type Node } from "./flat-tree.ts";
import type { ParseLimits } from "./limits.ts";
import type { Capture, Match } from "./query.ts";
import { headerEnd, readSignature } from "./signature.ts";

/** A text, and what its query captured. */
export interface Captured {
  readonly language: Language;
  readonly grammar: Grammar;
  readonly tree: FlatTree;
  readonly starts: LineStarts;
  readonly lines: Lines;
  readonly lineFlags: Uint8Array;
  /** The matches with a `@name` or an `@ignore`. */
  readonly named: readonly Match[];
  readonly decorators: readonly Node[];
  readonly prose: readonly Prose[];
  readonly exportedNames: ReadonlySet<string>;
}

type Parts = Record<"name" | "owner" | "implements" | "keyword" | "body" | "value" | "ignore", Node>;

const NOT_KINDS = /^(?:_|(?:comment|string|import|export|exported|decorator|branch)$)/;

interface Candidate extends Span {
  readonly match: Match;
  readonly kind: DeclarationKind;
  /** Of its name. */
  readonly at: Span;
  readonly body: Node;
  readonly parts: Parts;
}

function spanOf({ tree, starts }: Captured, node: Node): Span {
  return starts.spanOf(tree.start(node), tree.end(node));
}

export function readDeclarations(
  captured: Captured,
  limits: ParseLimits,
): { declarations: Declaration[]; continued: Uint8Array } {
  const { lines, prose, decorators } = captured;
  const continued = new Uint8Array(lines.length);
  const decoratorBefore = indexDecorators(captured, continued);
  const omitted = [...prose.filter((span) => span.isComment), ...decorators.map((node) => spanOf(captured, node))].sort(
    byStart,
  );
  const bodyOf = bodyFinder(captured.tree);
  const candidates = firstPerName(captured).flatMap((match) => {
    limits.check();
    return candidateOf(match, captured, decoratorBefore, bodyOf) ?? [];
  });
  const declarations: Declaration[] = [];
  const enclosing: Declaration[] = [];
  for (const candidate of candidates.sort((a, b) => byStart(a, b) || byStart(a.at, b.at))) {
    while (enclosing.length > 0 && !encloses(enclosing.at(-1)!, candidate)) enclosing.pop();
    if (candidate.match.pattern.properties.scope === "top" && isLocal(candidate, enclosing, lines)) continue;
    const body = candidate.body && spanOf(captured, candidate.body);
    const end = body
      ? { row: body.startLine, column: body.startColumn }
      : headerEnd(lines, candidate, candidate.at.startLine);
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

function firstPerName({ tree, named, exportedNames }: Captured): Match[] {
  const first = new Map<number, Match>();
  for (const match of named) {
    const { node } = match.captures.find(({ name }) => name === "name" || name === "ignore")!;
    const { properties, index } = match.pattern;
    if (properties.scope === "exported" && !exportedNames.has(tree.text(node))) continue;
    if (index < (first.get(tree.start(node))?.pattern.index ?? Infinity)) first.set(tree.start(node), match);
  }
  return [...first.values()];
}

/** By node, the decorator that is its sibling and stands just before it. */
function indexDecorators(captured: Captured, continued: Uint8Array): Map<Node, Node> {
  const { tree, decorators } = captured;
  const before = new Map<Node, Node>();
  for (const decorator of decorators) {
    const next = tree.next(tree.parent(decorator), decorator);
    if (!next) continue;
    before.set(next, decorator);
    continued.fill(1, spanOf(captured, decorator).startLine + 1, spanOf(captured, next).startLine + 1);
  }
  return before;
}

/** Looks through each node once, since one statement may declare thousands of names. */
function bodyFinder(tree: FlatTree): (node: Node) => Node {
  const bodies = new Map<Node, Node>();
  return (node) => {
    const body = bodies.get(node) ?? tree.field(node, "body");
    bodies.set(node, body);
    return body;
  };
}

function candidateOf(
  match: Match,
  captured: Captured,
  decoratorBefore: ReadonlyMap<Node, Node>,
  bodyOf: (node: Node) => Node,
): Candidate | undefined {
  const { tree, starts, grammar, lines, lineFlags } = captured;
  const parts: Parts = {
    name: NONE,
    owner: NONE,
    implements: NONE,
    keyword: NONE,
    body: NONE,
    value: NONE,
    ignore: NONE,
  };
  let whole: Capture | undefined;
  for (const capture of match.captures) {
    if (Object.hasOwn(parts, capture.name)) parts[capture.name as keyof Parts] = capture.node;
    else if (!NOT_KINDS.test(capture.name)) whole = capture;
  }
  // A name that the parser made up, to get past an error, is empty.
  if (!whole || tree.start(parts.name) === tree.end(parts.name)) return undefined;
  const layers = withWrappers(tree, whole.node, grammar.wrappers);
  const outer = layers.at(-1)!;
  let body = parts.body || tree.field(parts.value, "body");
  for (const layer of layers) body ||= bodyOf(layer);
  let first = outer;
  while (decoratorBefore.has(first)) first = decoratorBefore.get(first)!;
  const at = spanOf(captured, parts.name);
  let { startLine, startColumn, endLine, endColumn } = starts.spanOf(tree.start(first), tree.end(outer));
  // Where indentation ends a body, grammars add the comments and blank lines after it.
  const isTrailing = (): boolean =>
    endColumn <= skipSpaces(lines[endLine] ?? "", 0) || lineFlags[endLine] === LineFlag.comment;
  while (endLine > at.startLine && isTrailing()) endColumn = lines[--endLine]!.length;
  return { startLine, startColumn, endLine, endColumn, match, kind: whole.name as DeclarationKind, at, body, parts };
}

/** The node, then the wrappers around it that hold no other declaration of the same sort. */
function withWrappers(tree: FlatTree, node: Node, wrappers: readonly string[] | undefined): Node[] {
  const layers = [node];
  for (let parent = tree.parent(node); wrappers?.includes(tree.type(parent)); parent = tree.parent(parent)) {
    if (hasTwin(tree, parent, layers.at(-1)!)) break;
    layers.push(parent);
  }
  return layers;
}

function hasTwin(tree: FlatTree, parent: Node, node: Node): boolean {
  return [tree.next(parent, node), tree.previous(parent, node)].some((other) => tree.type(other) === tree.type(node));
}

function describe(
  candidate: Candidate,
  enclosing: readonly Declaration[],
  captured: Captured,
  header: string,
): Declaration {
  const { language, tree, lines } = captured;
  const { parts, match, body, at } = candidate;
  const written = textOf(at, lines).replace(/^(["'`])(.+)\1$|^:(?=\w)/, "$2");
  const typeIn = (node: Node): string => bareType(textOf(spanOf(captured, node), lines));
  const ownName = candidate.kind === "impl" ? bareType(written) : written;
  const name = parts.implements ? `${typeIn(parts.implements)} for ${ownName}` : ownName;
  const owner = parts.owner ? typeIn(parts.owner) : undefined;
  const parent = enclosing.at(-1);
  const isMember = owner !== undefined || isType(parent?.kind);
  const kind = isMember ? memberKind(language, candidate.kind, name, owner ?? parent?.name) : candidate.kind;
  const keyword = parts.keyword ? textOf(spanOf(captured, parts.keyword), lines) : match.pattern.properties.keyword;
  const namedLast = body !== NONE && tree.start(body) < tree.start(parts.name);
  return {
    kind,
    name,
    label: labelOf(language, kind, name, keyword),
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
