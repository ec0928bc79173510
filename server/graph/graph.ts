// The symbols of a workspace and the edges between them. Files are resolved when a question needs them, or ahead
// of that through `settle`; either way the answers are those of a graph built from scratch.
import { type FileSummary, Sites, SymbolFlag, Symbols, Todos } from "../syntax/usage/summary.ts";
import { hashText } from "../syntax/usage/terms.ts";
import { edgeAt } from "./edges.ts";
import { byPath, type GraphFile, includesSorted, isUnresolved, type Place } from "./file.ts";
import { firstWhere, symbolAround } from "./find-symbols.ts";
import { Incoming } from "./incoming.ts";
import { Indirect, isConstructor } from "./indirect.ts";
import { dataName } from "./keys.ts";
import { parseManifest } from "./manifests.ts";
import type { Counts, Edge, GraphSymbol, PackageImport, Todo } from "./model.ts";
import { Enclosures, foreignBases, type Namings, namingsIn } from "./namings.ts";
import { fieldMeant, membersOf, structuralImplementers } from "./resolve/dispatch.ts";
import { Evaluator } from "./resolve/evaluator.ts";
import { View } from "./resolve/view.ts";
import { RouteTable } from "./routes/route-table.ts";
import { Store } from "./store.ts";
import { countUsers, type Users } from "./users.ts";

export class Graph {
  private readonly store: Store;
  private readonly incoming: Incoming;
  private sortedPaths: string[] | undefined;
  private dispatched: { edits: number; indirect: Indirect } | undefined;
  private routed: { edits: number; table: RouteTable } | undefined;

  /** `name` is that of the workspace's folder. */
  constructor(name: string = "") {
    this.store = new Store(name);
    this.incoming = new Incoming(this.store);
  }

  setFile(path: string, summary: FileSummary): void {
    if (!this.hasFile(path)) this.sortedPaths = undefined;
    this.store.set(path, summary);
  }

  removeFile(path: string): void {
    this.sortedPaths = undefined;
    this.store.remove(path);
  }

  setManifest(path: string, text: string): void {
    this.store.setManifest(path, parseManifest(path, text));
  }

  removeManifest(path: string): void {
    this.store.setManifest(path, undefined);
  }

  hasFile(path: string): boolean {
    return this.store.files.has(path);
  }

  files(): readonly string[] {
    this.sortedPaths ??= [...this.store.files.keys()].sort();
    return this.sortedPaths;
  }

  languageOf(path: string): string | undefined {
    return this.store.files.get(path)?.summary.language;
  }

  /** How many files wait to be resolved. */
  get pending(): number {
    return this.store.pending.size;
  }

  /** How many times a file has been resolved so far. */
  get resolvedFiles(): number {
    return this.store.resolved;
  }

  /** Resolves waiting files for about so long, and says whether none is left. */
  settle(budgetMs: number = Infinity): boolean {
    const deadline = performance.now() + budgetMs;
    for (const file of this.store.pending) {
      this.store.linksOf(file);
      if (performance.now() > deadline) break;
    }
    return this.pending === 0;
  }

  /** A route's name and signature are its method and full path, where its id has only the part that its file gives. */
  symbol(id: string): GraphSymbol | undefined {
    const place = this.locate(id);
    const symbol = place && place.symbol >= 0 ? describe(place) : undefined;
    const paths = symbol?.kind === "route" ? this.routes().namesOf(id) : [];
    return symbol && paths[0] ? { ...symbol, name: paths[0], signature: paths.join(", ") } : symbol;
  }

  routes(): RouteTable {
    const { edits } = this.store;
    if (this.routed?.edits !== edits)
      this.routed = { edits, table: this.ask((evaluator) => new RouteTable(evaluator)) };
    return this.routed.table;
  }

  /** A test's title counts as a name only where no declaration has it. */
  symbolsNamed(name: string): GraphSymbol[] {
    const { names } = this.store;
    const named = [...new Set([...names.providers(name), ...names.providers(dataName(name))])].flatMap((file) =>
      file.symbolsWith(Symbols.name, name).map((symbol) => describe({ file, symbol })),
    );
    const declared = named.filter(({ kind }) => kind !== "test");
    return declared.length > 0 ? declared : named;
  }

  filesWithSymbol(name: string): string[] {
    return this.store.names.providers(name).map(({ path }) => path);
  }

  symbolsIn(path: string): GraphSymbol[] {
    const file = this.store.files.get(path);
    return file
      ? Array.from({ length: file.summary.count(Symbols.id) }, (_, symbol) => describe({ file, symbol }))
      : [];
  }

  names(): Iterable<string> {
    return new Set(Array.from(this.store.names.offeredKeys(), (key) => key.trimStart()));
  }

  /** What is declared directly inside a symbol, and the methods that are declared for it elsewhere. */
  members(id: string): GraphSymbol[] {
    const place = this.locate(id);
    if (!place || place.symbol < 0) return [];
    return this.ask((evaluator) => membersOf(evaluator, place)).map(describe);
  }

  /** The innermost symbol around a line. */
  symbolAt(path: string, line: number): GraphSymbol | undefined {
    const file = this.store.files.get(path);
    const symbol = file ? symbolAround(file.summary, line) : -1;
    return file && symbol >= 0 ? describe({ file, symbol }) : undefined;
  }

  /** The edges of a file's sites, or of those from one 1-based line to another, in order. */
  edgesIn(path: string, firstLine: number = 1, lastLine: number = Infinity): Edge[] {
    const file = this.store.files.get(path);
    if (!file) return [];
    const { summary } = file;
    const after = (line: number): number =>
      firstWhere(summary.count(Sites.line), (site) => summary.get(Sites.line, site) > line);
    return this.edgesWhere(file, () => true, after(firstLine - 1), after(lastLine));
  }

  /** From a symbol's own text, not that of its members; for a path, from outside all symbols. */
  edgesFrom(id: string): Edge[] {
    const place = this.locate(id);
    return place
      ? this.edgesWhere(place.file, (site) => place.file.summary.get(Sites.from, site) === place.symbol + 1)
      : [];
  }

  edgesTo(id: string): Edge[] {
    const place = this.locate(id);
    if (!place) return [];
    if (place.symbol >= 0 && place.file.summary.kindOf(place.symbol) === "route") return this.routes().requestsTo(id);
    const meant =
      place.symbol >= 0 && place.file.summary.kindOf(place.symbol) === "field"
        ? this.ask((evaluator) => fieldMeant(evaluator, place))
        : place;
    return this.incoming.sitesTo(meant).map(([file, site]) => edgeAt(this.store.names, file, file.links!, site)!);
  }

  unresolvedNamed(name: string): Edge[] {
    const hash = hashText(name);
    const files: GraphFile[] = [];
    for (const file of this.store.files.values()) {
      const unresolved = file.links?.unresolved;
      if (unresolved ? includesSorted(unresolved, hash) : file.summary.mentions(name)) files.push(file);
    }
    return files.sort(byPath).flatMap((file) => {
      const { summary } = file;
      const isNamed = (site: number): boolean =>
        summary.stringIs(summary.writtenString(summary.get(Sites.term, site)), name);
      return this.edgesWhere(file, (site) => isUnresolved(file.links!.outcomes[site]!) && isNamed(site));
    });
  }

  /** What a file's summary and links say of a name. */
  namingsIn(path: string, name: string): Namings | undefined {
    const file = this.store.files.get(path);
    const links = file && this.store.linksOf(file);
    return links && this.ask((evaluator) => namingsIn(evaluator, file, links, name));
  }

  enclosuresIn(path: string): Enclosures | undefined {
    const file = this.store.files.get(path);
    return file && new Enclosures(file);
  }

  /** In order, the files with a site or symbol of this name, and perhaps a few more. */
  filesMentioning(name: string): string[] {
    return this.files().filter((path) => this.store.files.get(path)!.summary.mentions(name));
  }

  /** In order, the other files with an edge into this one. */
  filesUsing(path: string): string[] {
    this.settle();
    const file = this.store.files.get(path);
    const readers = [...(file?.topic.readers ?? [])].filter(
      (each) => each !== file && each.links!.files.includes(file!),
    );
    return readers.sort(byPath).map((each) => each.path);
  }

  /** How many files declare a function or type of this name. */
  filesDeclaring(name: string): number {
    return this.store.names.providers(name).length;
  }

  foreignBases(id: string): string[] {
    const place = this.locate(id);
    return place ? this.ask((evaluator) => foreignBases(evaluator, place)) : [];
  }

  /** What a call may name and still arrive here: the methods that this overrides or implements, or a constructor's class. */
  reachedThrough(id: string): GraphSymbol[] {
    const place = this.locate(id);
    if (!place || place.symbol < 0) return [];
    return this.ask((evaluator) => this.indirect().namesFor(evaluator, place)).map(describe);
  }

  /** The edges to those that can arrive here, by their receiver's type or their arguments. `via` is the method that they name. */
  edgesThrough(id: string): { edge: Edge; via: string | undefined }[] {
    const place = this.locate(id);
    if (!place || place.symbol < 0) return [];
    return this.ask((evaluator) => this.indirect().sitesTo(evaluator, place)).map(
      ({ site: [file, site], via, isGuess }) => {
        const edge = edgeAt(this.store.names, file, file.links!, site)!;
        return { edge: isGuess ? { ...edge, resolution: "inferred" } : edge, via: via?.file.idOf(via.symbol) };
      },
    );
  }

  private indirect(): Indirect {
    const { edits } = this.store;
    if (this.dispatched?.edits !== edits) this.dispatched = { edits, indirect: new Indirect(this.incoming) };
    return this.dispatched.indirect;
  }

  /** The `implements` edges that no site states: in Go a type never names its interfaces. */
  impliedEdgesTo(id: string): Edge[] {
    const place = this.locate(id);
    if (!place || place.symbol < 0 || !place.file.conventions.isStructural) return [];
    const files = [...this.store.files.values()].filter(({ conventions }) => conventions.isStructural);
    return this.ask((evaluator) => structuralImplementers(evaluator, place, files))
      .map(describe)
      .map(({ id: from, file, line }) => ({ from, to: id, kind: "implements", resolution: "inferred", file, line }));
  }

  constructorsOf(id: string): GraphSymbol[] {
    return this.members(id).filter((member) => isConstructor(this.locate(member.id)!));
  }

  packagesOf(path: string): PackageImport[] {
    const file = this.store.files.get(path);
    if (!file) return [];
    const imports = new Map<string, PackageImport>();
    for (const [site, name] of this.store.linksOf(file).packages) {
      if (!imports.has(name)) imports.set(name, { name, line: file.summary.get(Sites.line, site) });
    }
    return [...imports.values()];
  }

  todosIn(path: string): Todo[] {
    const summary = this.store.files.get(path)?.summary;
    if (!summary) return [];
    return Array.from({ length: summary.count(Todos.line) }, (_, row) => {
      const todo = {
        file: path,
        line: summary.get(Todos.line, row),
        marker: summary.getString(Todos.marker, row),
        text: summary.getString(Todos.text, row),
      };
      const author = summary.getString(Todos.author, row);
      return author ? { ...todo, author } : todo;
    });
  }

  /** By language. Only edges with a target are counted. */
  counts(): Map<string, Counts> {
    const counts = new Map<string, Counts>();
    for (const path of this.files()) {
      const file = this.store.files.get(path)!;
      const total = counts.get(file.summary.language) ?? { files: 0, symbols: 0, edges: 0 };
      total.files++;
      total.symbols += file.summary.count(Symbols.id);
      total.edges += this.store.linksOf(file).edgeCount;
      counts.set(file.summary.language, total);
    }
    return counts;
  }

  users(): Map<string, Users> {
    this.settle();
    return countUsers(this.store.files.values());
  }

  /** A path may hold `#` too, so each is tried as the end of the path. */
  private locate(id: string): Place | undefined {
    const whole = this.store.files.get(id);
    if (whole) return { file: whole, symbol: -1 };
    for (let mark = id.indexOf("#"); mark >= 0; mark = id.indexOf("#", mark + 1)) {
      const file = this.store.files.get(id.slice(0, mark));
      const symbol = file?.symbolsWith(Symbols.id, id.slice(mark + 1))[0];
      if (file && symbol !== undefined) return { file, symbol };
    }
    return undefined;
  }

  private ask<T>(question: (evaluator: Evaluator) => T): T {
    const view = new View(this.store);
    const answer = question(new Evaluator(view));
    view.discard();
    return answer;
  }

  private edgesWhere(file: GraphFile, wanted: (site: number) => boolean, first = 0, end = Infinity): Edge[] {
    const links = this.store.linksOf(file);
    const edges: Edge[] = [];
    for (let site = first; site < Math.min(end, links.outcomes.length); site++) {
      const edge = wanted(site) && edgeAt(this.store.names, file, links, site);
      if (edge) edges.push(edge);
    }
    return edges;
  }
}

function describe({ file, symbol }: Place): GraphSymbol {
  const { summary } = file;
  const flags = summary.get(Symbols.flags, symbol);
  return {
    id: file.idOf(symbol),
    name: summary.getString(Symbols.name, symbol),
    kind: summary.kindOf(symbol),
    language: summary.language,
    file: file.path,
    line: summary.get(Symbols.line, symbol),
    startLine: summary.get(Symbols.startLine, symbol),
    endLine: summary.get(Symbols.endLine, symbol),
    signature: summary.getString(Symbols.signature, symbol),
    nodeKind: flags & SymbolFlag.testCode ? "test" : "source",
    isTestCase: (flags & SymbolFlag.testCase) !== 0,
    isData: (flags & SymbolFlag.data) !== 0,
  };
}
