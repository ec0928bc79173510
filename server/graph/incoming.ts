// The sites that lead to a symbol. They are gathered from the files that read its file, when first asked for.
import { filesThatMayReach } from "./aliases.ts";
import { targetOf } from "./edges.ts";
import { byPath, type GraphFile, type Place } from "./file.ts";
import type { Store } from "./store.ts";

export type Site = readonly [file: GraphFile, site: number];

const MAX_INDEXED_FILES = 256;
/** Picking out the files that matter pays only if many wait, and only for a few questions. */
const FEW_FILES = 8;
const MAX_PARTIAL_ANSWERS = 8;
/** Sorting the sites into a file by symbol takes about as long as this many searches for one symbol's. */
const SCANS_PER_INDEX = 16;

export class Incoming {
  private readonly store: Store;
  private readonly byFile = new Map<GraphFile, Map<number, Site[]>>();
  private readonly scans = new Map<GraphFile, number>();
  private version = -1;
  private partialAnswers = 0;

  constructor(store: Store) {
    this.store = store;
  }

  sitesTo(place: Place): readonly Site[] {
    this.resolveFor(place);
    if (this.version !== this.store.version || this.byFile.size > MAX_INDEXED_FILES) this.byFile.clear();
    if (this.version !== this.store.version) this.scans.clear();
    this.version = this.store.version;
    const scans = this.scans.get(place.file) ?? 0;
    this.scans.set(place.file, scans + 1);
    if (scans < SCANS_PER_INDEX) return scanFor(place);
    if (!this.byFile.has(place.file)) this.byFile.set(place.file, sitesBySymbol(place.file));
    return this.byFile.get(place.file)!.get(place.symbol) ?? [];
  }

  private resolveFor(place: Place): void {
    const { store } = this;
    const isWorthIt = store.pending.size > FEW_FILES && this.partialAnswers++ < MAX_PARTIAL_ANSWERS;
    for (const file of (isWorthIt && filesThatMayReach([...store.files.values()], place)) || store.pending)
      store.linksOf(file);
    if (store.pending.size === 0) this.partialAnswers = 0;
  }
}

/** The resolved files with an edge into this one. */
function dependents(file: GraphFile): GraphFile[] {
  return [...(file.topic.readers ?? [])].filter((reader) => reader.links?.files.includes(file));
}

function scanFor({ file: target, symbol }: Place): Site[] {
  const sites: Site[] = [];
  for (const file of dependents(target).sort(byPath)) {
    const links = file.links!;
    for (let site = links.symbols.indexOf(symbol + 1); site >= 0; site = links.symbols.indexOf(symbol + 1, site + 1))
      if (targetOf(links, site)?.file === target) sites.push([file, site]);
  }
  return sites;
}

function sitesBySymbol(target: GraphFile): Map<number, Site[]> {
  const bySymbol = new Map<number, Site[]>();
  for (const file of dependents(target).sort(byPath)) {
    for (let site = 0; site < file.links!.outcomes.length; site++) {
      const place = targetOf(file.links!, site);
      if (place?.file !== target) continue;
      if (!bySymbol.has(place.symbol)) bySymbol.set(place.symbol, []);
      bySymbol.get(place.symbol)!.push([file, site]);
    }
  }
  return bySymbol;
}
