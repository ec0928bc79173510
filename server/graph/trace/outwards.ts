// The calls below a declaration, as a tree that has each function once, at its least depth.
import { isTypeKind } from "../../syntax/usage/symbols.ts";
import type { Graph } from "../graph.ts";
import { type Edge, type GraphSymbol, isFunction } from "../model.ts";
import { overridesOf } from "../queries/steps.ts";
import { sizeOf } from "./listing.ts";
import { listRow, nameOf, titleOf } from "./wording.ts";

interface Branch {
  readonly id: string;
  readonly symbol: GraphSymbol | undefined;
  readonly name: string;
  readonly depth: number;
  readonly parent: Branch | undefined;
  readonly mark: string;
  readonly children: Branch[];
  /** The names that it calls without a known target. */
  unresolved: string[];
}

const MAX_BRANCHES: number = 1500;
const MAX_OVERRIDES: number = 4;
const MAX_UNRESOLVED: number = 5;
/** A function that so many others call is a utility. */
const UTILITY_CALLERS: number = 6;
const CUT_ROW_CHARS: number = 110;

export function traceOutwards(graph: Graph, id: string, depth: number, room: number): string[] {
  const { branches, isCut } = grow(graph, id, depth);
  const root = branches[0]!;
  const rowsWithout = (dropped: ReadonlySet<Branch>): string[] => {
    const rows = [titleOf(graph, id)];
    let file = root.symbol?.file ?? id;
    const add = (parent: Branch, indent: string): void => {
      for (const child of parent.children.filter((each) => !dropped.has(each))) {
        const { file: own, line } = child.symbol!;
        rows.push(`${indent}${child.name} ${own === file ? "" : own}:${line}${child.mark}`);
        file = own;
        add(child, `${indent}  `);
      }
      rows.push(...listRow(`${indent}unresolved`, parent.unresolved, MAX_UNRESOLVED));
    };
    add(root, "  ");
    return rows.length > 1 || dropped.size > 0 ? rows : [`${rows[0]}  calls nothing in the workspace`];
  };
  const whole = rowsWithout(new Set());
  if (sizeOf(whole) <= room && !isCut) return whole;
  const order = leastNeededFirst(graph, branches.slice(1));
  let [tooFew, enough] = [-1, order.length];
  while (enough - tooFew > 1) {
    const count = (tooFew + enough) >> 1;
    if (sizeOf(rowsWithout(new Set(order.slice(0, count)))) <= room - CUT_ROW_CHARS) enough = count;
    else tooFew = count;
  }
  const left = `${enough}${isCut ? " or more" : ""}`;
  const cut = `… ${left} left out, utilities and the deepest first: raise budget, or trace a branch`;
  return [...rowsWithout(new Set(order.slice(0, enough))), cut];
}

/** Breadth first, the root being the first. */
function grow(graph: Graph, id: string, most: number): { branches: Branch[]; isCut: boolean } {
  const branches: Branch[] = [];
  const seen = new Set<string>();
  const add = (each: string, parent: Branch | undefined, depth: number, mark: string = ""): void => {
    if (seen.has(each)) return;
    seen.add(each);
    const symbol = graph.symbol(each);
    const branch = { id: each, symbol, name: nameOf(graph, each), depth, parent, mark, children: [], unresolved: [] };
    parent?.children.push(branch);
    branches.push(branch);
    // What an override does is what the call does, so it is no deeper.
    const overrides = symbol?.kind === "method" && mark !== " [override]" ? overridesOf(graph, symbol) : [];
    for (const override of overrides.slice(0, MAX_OVERRIDES)) add(override.id, branch, depth, " [override]");
    if (overrides.length > MAX_OVERRIDES) Object.assign(branch, { mark: `${mark} [${overrides.length} overrides]` });
  };
  add(id, undefined, 0);
  for (const branch of branches) {
    if (branch.depth >= most) continue;
    if (branches.length > MAX_BRANCHES) return { branches, isCut: true };
    const edges = edgesBelow(graph, branch);
    for (const { to, kind } of edges) {
      if (to === null || seen.has(to)) continue;
      if (kind === "calls") add(to, branch, branch.depth + 1);
      else if (isFunction(graph.symbol(to))) add(to, branch, branch.depth + 1, " [as value]");
    }
    if (branch.depth === 0 && branch.symbol && isTypeKind(branch.symbol.kind))
      for (const method of graph.members(id).filter(isFunction)) add(method.id, branch, 1);
    branch.unresolved = [...new Set(edges.flatMap(({ kind, name }) => (kind === "calls" && name) || []))];
  }
  return { branches, isCut: false };
}

/** To call a class is to run its constructors. A variable that no outline lists owns no edges, so its lines are taken. */
function edgesBelow(graph: Graph, { id, symbol, depth }: Branch): Edge[] {
  const made = depth > 0 && symbol && isTypeKind(symbol.kind) ? graph.constructorsOf(id) : [];
  const own = symbol?.isData ? graph.edgesIn(symbol.file, symbol.startLine, symbol.endLine) : graph.edgesFrom(id);
  return [...own, ...made.flatMap((each) => graph.edgesFrom(each.id))].filter(
    ({ kind }) => kind === "calls" || kind === "references",
  );
}

/** No branch comes before one that lies below it. */
function leastNeededFirst(graph: Graph, branches: readonly Branch[]): Branch[] {
  const fanIn = new Map<Branch | undefined, number>();
  for (const branch of branches) {
    const callers = new Set(
      graph
        .edgesTo(branch.id)
        .filter(({ kind }) => kind === "calls")
        .map(({ from }) => from),
    );
    const sourceCallers = [...callers].filter((from) => graph.symbol(from)?.nodeKind !== "test").length;
    fanIn.set(branch, Math.max(sourceCallers >= UTILITY_CALLERS ? sourceCallers : 0, fanIn.get(branch.parent) ?? 0));
  }
  return branches.toReversed().sort((a, b) => fanIn.get(b)! - fanIn.get(a)! || b.depth - a.depth);
}
