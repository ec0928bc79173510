// What the sites of a buffer have resolved to. A term keeps its number while the buffer is edited, so a site whose term
// is known needs no work. Sites are resolved in small groups, and a change forgets only the groups that read what changed.
import type { Pool } from "../syntax/grafts/pool.ts";
import { SITE_KINDS, Sites, Symbols, Terms } from "../syntax/usage/summary.ts";
import { type GraphFile, type Links, OUTCOME_BITS, OUTCOME_MASK, Outcome } from "./file.ts";
import type { Topic } from "./registry.ts";
import { linkSome } from "./resolve/link.ts";
import type { Workspace } from "./resolve/view.ts";

const GROUP_SIZE = 32;
/** The cells of a record. `NEXT` is another record of the same term, and a guess counts only if its file is in reach. */
const [USE, NEXT, GROUP, OUTCOME, SYMBOL, IS_GUESS, WIDTH] = [0, 1, 2, 3, 4, 5, 6] as const;
/** What these lead to also depends on the symbol that they are in. */
const NEEDS_HOLDER: readonly boolean[] = SITE_KINDS.map((kind) => kind === "extends" || kind === "implements");
const IMPORTS: number = SITE_KINDS.indexOf("imports");
const NO_HASHES = new Int32Array(0);

export class LinkCache {
  readonly pool: Pool;
  private readonly file: GraphFile;
  /** Per term, its first record. */
  private firsts: Uint32Array = new Uint32Array(0);
  private records: Uint32Array = new Uint32Array(1024 * WIDTH);
  private used: number = WIDTH;
  private readonly packages = new Map<number, string>();
  private readonly targets = new Map<GraphFile, number>();
  /** Per group, whether it still holds. A record of group zero was never resolved. */
  private readonly holds: boolean[] = [false];
  /** By what was read, a topic or the hash of a name, the groups that read it. */
  private readonly readers = new Map<Topic | number, number[]>();

  constructor(file: GraphFile, pool: Pool) {
    this.file = file;
    this.pool = pool;
    this.targets.set(file, 0);
  }

  /** Says whether anything had read it. */
  forget(read: Topic | number): boolean {
    const groups =
      this.readers
        .get(read)
        ?.splice(0)
        .filter((group) => this.holds[group]) ?? [];
    for (const group of groups) this.holds[group] = false;
    return groups.length > 0;
  }

  /** `moved` gives, for each old symbol of `target` plus one, the new one plus one. */
  renumber(target: GraphFile, moved: ArrayLike<number>): void {
    const [slot, { records }] = [this.targets.get(target), this];
    for (let at = WIDTH; slot !== undefined && at < this.used; at += WIDTH)
      if (records[at + OUTCOME]! >>> OUTCOME_BITS === slot) records[at + SYMBOL] = moved[records[at + SYMBOL]!] ?? 0;
  }

  dispose(): void {
    for (const read of this.readers.keys()) if (typeof read !== "number") read.removeReader(this.file);
  }

  link(workspace: Workspace): Links {
    const count = this.file.summary.count(Sites.term);
    const cells = new Uint32Array(2 * count);
    const { recordOf, unknown } = this.findRecords(count);
    for (let first = 0; first < unknown.length; first += GROUP_SIZE)
      this.resolve(workspace, unknown.slice(first, first + GROUP_SIZE), recordOf, cells);

    const { records } = this;
    const [outcomes, symbols] = [cells.subarray(0, count), cells.subarray(count)];
    const inReach = new Uint8Array(this.targets.size).fill(1, 0, 1);
    const [guesses, packages]: [number[], [number, string][]] = [[], []];
    let edgeCount = 0;
    for (let site = 0; site < count; site++) {
      const at = recordOf[site]!;
      const outcome = records[at + OUTCOME]!;
      outcomes[site] = outcome;
      symbols[site] = records[at + SYMBOL]!;
      if (records[at + USE] === IMPORTS && this.packages.has(at)) packages.push([site, this.packages.get(at)!]);
      if ((outcome & OUTCOME_MASK) > Outcome.inferred) continue;
      edgeCount++;
      if (records[at + IS_GUESS]) guesses.push(site);
      else inReach[outcome >>> OUTCOME_BITS] = 1;
    }
    for (const site of guesses) {
      if (inReach[outcomes[site]! >>> OUTCOME_BITS]) continue;
      outcomes[site] = Outcome.unknownMember;
      symbols[site] = 0;
      edgeCount--;
    }
    const files = [...this.targets.keys()];
    return { files, outcomes, symbols, edgeCount, packages, topics: [], names: NO_HASHES, unresolved: undefined };
  }

  /** Each site's record, and one site for each record that is to be resolved. */
  private findRecords(count: number): { recordOf: Uint32Array; unknown: number[] } {
    const { summary } = this.file;
    this.firsts = withRoom(this.firsts, summary.count(Terms.op));
    const { firsts, holds } = this;
    const recordOf = new Uint32Array(count);
    const unknown: number[] = [];
    const [terms, kinds, { width }] = [summary.cellsOf(Sites.term), summary.cellsOf(Sites.kind), Sites.term];
    for (let site = 0; site < count; site++) {
      const term = terms[site * width]!;
      let use = kinds[site * width]!;
      const holder = NEEDS_HOLDER[use] ? summary.get(Sites.from, site) : 0;
      if (holder > 0) use += SITE_KINDS.length * summary.get(Symbols.id, holder - 1);
      let at = firsts[term]!;
      while (at !== 0 && this.records[at + USE] !== use) at = this.records[at + NEXT]!;
      if (at === 0) at = this.addRecord(term, use);
      recordOf[site] = at;
      const group = this.records[at + GROUP]!;
      if (group >= holds.length || holds[group]) continue;
      this.records[at + GROUP] = holds.length + Math.floor(unknown.length / GROUP_SIZE);
      unknown.push(site);
    }
    return { recordOf, unknown };
  }

  private addRecord(term: number, use: number): number {
    const at = this.used;
    this.used += WIDTH;
    this.records = withRoom(this.records, this.used);
    this.records[at + USE] = use;
    this.records[at + NEXT] = this.firsts[term]!;
    this.firsts[term] = at;
    return at;
  }

  private resolve(workspace: Workspace, sites: readonly number[], recordOf: Uint32Array, cells: Uint32Array): void {
    const { files, guessed, packages, view } = linkSome(workspace, this.file, sites, cells);
    const group = this.holds.push(true) - 1;
    const { records, targets } = this;
    for (const file of files) if (!targets.has(file)) targets.set(file, targets.size);
    for (const site of sites) {
      const [at, outcome] = [recordOf[site]!, cells[site]!];
      const hasTarget = (outcome & OUTCOME_MASK) <= Outcome.inferred;
      const slot = hasTarget ? targets.get(files[outcome >>> OUTCOME_BITS]!)! : 0;
      records[at + OUTCOME] = (slot << OUTCOME_BITS) | (outcome % 2 ** OUTCOME_BITS);
      records[at + SYMBOL] = hasTarget ? cells[recordOf.length + site]! : 0;
      records[at + IS_GUESS] = Number(guessed.includes(site));
      this.packages.delete(at);
    }
    for (const [site, name] of packages) this.packages.set(recordOf[site]!, name);
    for (const topic of view.topics) topic.addReader(this.file);
    for (const read of [...view.topics, ...view.names]) {
      const groups = this.readers.get(read);
      if (groups) groups.push(group);
      else this.readers.set(read, [group]);
    }
  }
}

function withRoom(cells: Uint32Array, length: number): Uint32Array {
  if (length <= cells.length) return cells;
  const larger = new Uint32Array(Math.max(length, Math.ceil(1.5 * cells.length)));
  larger.set(cells);
  return larger;
}
