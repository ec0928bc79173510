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
const LEAST_LIKELIHOOD: number = 0.1;
/** Nodes are taken in classes of chance, so many to each halving. */
const CLASSES_PER_HALVING: number = 8;

export function chainsInto(project: Project, starts: readonly string[], mostNodes: number): Chains {
  const explorer = new Explorer({ ...project, filesWithWord: project.filesWithClue });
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

  constructor(private readonly project: Project) {}

  visit(id: string, chance: number): Node {
    const { project } = this;
    const symbol = project.graph.symbol(id);
    if (!symbol) return { id, symbol, chance, links: this.importers(id), isOpen: false };
    const steps = stepsInto(project.graph, id).filter(({ edge }) => edge.kind !== "imports");
    const links = steps.map((step) => this.proved(symbol, step));
    if (symbol.isTestCase) return { id, symbol, chance, links, isOpen: false };
    const possible = this.possible(symbol);
    const isUnnamed = possible !== undefined && unnamedUse(project, symbol) !== undefined;
    links.push(...(possible ?? []), ...this.implied(symbol, isUnnamed, steps.length === 0));
    return { id, symbol, chance, links, isOpen: isUnnamed || possible?.length !== 0 };
  }

  private proved(symbol: GraphSymbol, { edge, via }: Step): Link {
    const { from, kind, resolution } = edge;
    const isCall = kind === "calls" || (symbol.nodeKind === "test" && isCallableKind(symbol.kind));
    const direct = isCall || symbol.kind === "route" ? 0.9 : isTypeKind(symbol.kind) ? 0.3 : 0.6;
    return { from, chance: via ? (direct * 0.8) / Math.sqrt(this.namesakes(symbol)) : direct, resolution, edge };
  }

  /** Nothing if they were not looked for. */
  private possible(symbol: GraphSymbol): Link[] | undefined {
    const { project } = this;
    if (this.floors >= MAX_FLOORS) return undefined;
    const files = project.filesWithClue(wordIn(symbol.name) ?? symbol.name).length;
    if (this.floors++ > 0 && this.floorFiles + files > MAX_FLOOR_FILES) return undefined;
    this.floorFiles += files;
    const share = 1 / Math.sqrt(this.namesakes(symbol));
    return floorUnder(project, symbol, stepsInto(project.graph, symbol.id))
      .possible.filter(({ likelihood, kind }) => likelihood >= LEAST_LIKELIHOOD && kind !== "imports")
      .map(({ from, likelihood }) => ({ from, chance: Math.min(likelihood, 0.7) * share, resolution: "unresolved" }));
  }

  /** What runs a symbol without naming it: the function that it is nested in, a test runner, or a user of its class. */
  private implied(symbol: GraphSymbol, isUnnamed: boolean, isUnused: boolean): Link[] {
    const { graph } = this.project;
    const around = graph.symbol(symbol.id.slice(0, symbol.id.lastIndexOf(`.${symbol.name}`)));
    if (around && (around.isTestCase || isCallableKind(around.kind)))
      return isUnused || around.isTestCase ? [{ from: around.id, chance: 0.7, resolution: "inferred" }] : [];
    const owner = (isUnused || isUnnamed) && ownerOf(this.project, symbol);
    if (!owner) return [];
    const tests = symbol.nodeKind === "test" ? graph.members(owner.id).filter(({ isTestCase }) => isTestCase) : [];
    if (tests.length > 0) return tests.map(({ id }) => ({ from: id, chance: 0.8, resolution: "inferred" }));
    return [{ from: owner.id, chance: isUnnamed ? 0.3 : 0.15, resolution: "unresolved", isGuess: true }];
  }

  /** A file's top level runs when the file is imported. */
  private importers(file: string): Link[] {
    const imports = this.project.graph.edgesTo(file);
    return imports.map(({ file: from }) => ({ from, chance: 0.3, resolution: "unresolved", isGuess: true }));
  }

  private namesakes({ name }: GraphSymbol): number {
    return Math.max(1, this.project.graph.filesDeclaring(name));
  }
}
