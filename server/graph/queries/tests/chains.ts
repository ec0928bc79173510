// The chains that lead to some symbols, explored from the likeliest, through proved and unproved links alike.
import { isCallableKind, isTypeKind } from "../../../syntax/usage/symbols.ts";
import type { Edge, GraphSymbol, Resolution } from "../../model.ts";
import type { Project } from "../answer.ts";
import { wordIn } from "../floor/occurrences.ts";
import { ownerOf } from "../floor/subject.ts";
import { unnamedUse } from "../floor/unnamed.ts";
import { type Step, stepsInto } from "../steps.ts";
import { floorUnder } from "../uses.ts";

/** That running `from` may run the node that has the link. */
export interface Link {
  readonly from: string;
  readonly chance: number;
  readonly resolution: Resolution;
  /** Nothing names the node here: it is only a part of what `from` uses. */
  readonly isGuess?: boolean;
  readonly edge?: Edge;
}

export interface Node {
  readonly id: string;
  /** Absent for a file's top level. */
  readonly symbol: GraphSymbol | undefined;
  /** That running this runs a start, by the likeliest chain. */
  readonly chance: number;
  readonly links: Link[];
  /** It has uses that are not proved, or that were not looked for. */
  readonly isOpen: boolean;
}

export interface Chains {
  /** The likeliest first. */
  readonly nodes: Map<string, Node>;
  /** The walk stopped at its limit. */
  readonly isCut: boolean;
}

/** The floor reads files, so it is taken only for the likeliest nodes, and for so many files in all. */
const MAX_FLOORS: number = 60;
const MAX_FLOOR_FILES: number = 400;
const MIN_LIKELIHOOD: number = 0.1;
/** Nodes are taken in classes of chance, so many to each halving. */
const CLASSES_PER_HALVING: number = 8;

/** What is known of each symbol. One question may ask for many chains, which soon run together. */
interface Known {
  readonly uses: Map<string, { symbol: GraphSymbol | undefined; steps: Step[]; links: Link[] }>;
  readonly doubts: Map<string, { links: Link[]; isUnnamed: boolean }>;
}

const known: WeakMap<Project, Known> = new WeakMap();

export function chainsInto(project: Project, starts: readonly string[], mostNodes: number): Chains {
  if (!known.has(project)) known.set(project, { uses: new Map(), doubts: new Map() });
  const explorer = new Explorer({ ...project, filesWithWord: project.filesWithClue }, known.get(project)!);
  const nodes = new Map<string, Node>();
  const queue: [id: string, chance: number][][] = [starts.map((id) => [id, 1])];
  for (let place = 0; place < queue.length; place++) {
    for (const [id, chance] of queue[place] ?? []) {
      if (nodes.has(id)) continue;
      if (nodes.size >= mostNodes + starts.length) return { nodes, isCut: true };
      const node = explorer.visit(id, chance);
      nodes.set(id, node);
      for (const link of node.links) {
        if (nodes.has(link.from)) continue;
        const next = Math.max(chance * link.chance, Number.EPSILON);
        const later = Math.floor(-Math.log2(next) * CLASSES_PER_HALVING);
        queue[later] ??= [];
        queue[later].push([link.from, next]);
      }
    }
  }
  return { nodes, isCut: false };
}

class Explorer {
  private floors: number = 0;
  private floorFiles: number = 0;

  constructor(
    private readonly project: Project,
    private readonly known: Known,
  ) {}

  visit(id: string, chance: number): Node {
    const { graph } = this.project;
    if (!this.known.uses.has(id)) {
      const symbol = graph.symbol(id);
      const steps = symbol ? stepsInto(graph, id) : [];
      const links = steps.filter(({ edge }) => edge.kind !== "imports").map((step) => this.proved(symbol!, step));
      if (symbol && !symbol.isTestCase && links.length === 0) links.push(...this.implied(symbol, 0.15));
      this.known.uses.set(id, { symbol, steps, links });
    }
    const { symbol, steps, links } = this.known.uses.get(id)!;
    if (!symbol || (symbol.isTestCase && chance < 1)) return { id, symbol, chance, links, isOpen: false };
    const doubts = this.doubts(symbol, steps);
    const isOpen = !doubts || doubts.isUnnamed || doubts.links.length > 0;
    return { id, symbol, chance, links: doubts ? [...links, ...doubts.links] : links, isOpen };
  }

  private proved(symbol: GraphSymbol, { edge, via }: Step): Link {
    const { from, kind, resolution } = edge;
    const isCall = kind === "calls" || (symbol.nodeKind === "test" && isCallableKind(symbol.kind));
    const direct = isCall || symbol.kind === "route" ? 0.9 : isTypeKind(symbol.kind) ? 0.3 : 0.6;
    return { from, chance: via ? (direct * 0.8) / Math.sqrt(this.namesakes(symbol)) : direct, resolution, edge };
  }

  /** The links that are not proved, or nothing if they were not looked for. */
  private doubts(symbol: GraphSymbol, steps: readonly Step[]): { links: Link[]; isUnnamed: boolean } | undefined {
    const { project, known } = this;
    if (this.floors >= MAX_FLOORS) return undefined;
    const files = project.filesWithClue(wordIn(symbol.name) ?? symbol.name).length;
    if (this.floors++ > 0 && this.floorFiles + files > MAX_FLOOR_FILES) return undefined;
    this.floorFiles += files;
    if (!known.doubts.has(symbol.id)) {
      const share = 1 / Math.sqrt(this.namesakes(symbol));
      const links = floorUnder(project, symbol, steps)
        .possible.filter(({ likelihood, kind }) => likelihood >= MIN_LIKELIHOOD && kind !== "imports")
        .map(
          ({ from, likelihood }): Link => ({
            from,
            chance: Math.min(likelihood, 0.7) * share,
            resolution: "unresolved",
          }),
        );
      const isUnnamed = unnamedUse(project, symbol) !== undefined;
      known.doubts.set(symbol.id, { links: [...links, ...(isUnnamed ? this.implied(symbol, 0.3) : [])], isUnnamed });
    }
    return known.doubts.get(symbol.id);
  }

  /** What runs a symbol without naming it: the function around it, a test runner, or by this chance a user of its class. */
  private implied(symbol: GraphSymbol, chance: number): Link[] {
    const { graph } = this.project;
    const inferred = ({ id }: GraphSymbol): Link[] => [{ from: id, chance: 0.8, resolution: "inferred" }];
    const outer = graph.symbol(symbol.id.slice(0, symbol.id.lastIndexOf(`.${symbol.name}`)));
    const owner = ownerOf(this.project, symbol);
    if (outer && !owner) return outer.isTestCase || isCallableKind(outer.kind) ? inferred(outer) : [];
    if (!owner) return [];
    const isSetUp = symbol.nodeKind === "test" && isCallableKind(symbol.kind);
    const tests = isSetUp ? graph.members(owner.id).filter(({ isTestCase }) => isTestCase) : [];
    if (tests.length > 0) return tests.flatMap(inferred);
    // With no test beside it and no subclass, it stands for itself.
    if (isSetUp && graph.edgesTo(owner.id).length === 0) return [];
    return [{ from: owner.id, chance, resolution: "unresolved", isGuess: true }];
  }

  private namesakes({ name }: GraphSymbol): number {
    return Math.max(1, this.project.graph.filesDeclaring(name));
  }
}
