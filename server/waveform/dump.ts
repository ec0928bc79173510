import { UserError } from "../../protocol/errors.ts";
import type { Edges, Timing } from "./axis.ts";
import { CodeTable } from "./code-table.ts";
import { MemoryBudget } from "./columns.ts";
import { type Header, readHeader } from "./header.ts";
import { Journal, nearestFirst } from "./journal.ts";
import type { ValueOptions } from "./probe.ts";
import { Sampler, type Samples } from "./sampler.ts";
import { type ScanListener, Scanner, type ScanReport } from "./scanner.ts";
import { type Selection, SignalIndex } from "./signal-index.ts";
import type { ByteStream } from "./text-window.ts";

export interface SampleRequest extends Timing, ValueOptions {
  signal: string;
  clock: string;
}

interface DumpSource {
  /** For messages. */
  name: string;
  open(): ByteStream;
  warn(message: string): void;
  /** Called now and then; it throws to end the work. */
  checkpoint(): void;
}

interface Declarations {
  version: string;
  header: Header;
  signals: SignalIndex;
  wholeScan?: ScanReport;
}

/** A script that asks for more signals at once is not asking as it goes, and logging all scopes would halve its speed. */
const SMALL_BATCH = 2;

/** A VCD dump. It holds the declarations and the last pass's journal, and streams the file for what that lacks. */
export class Dump {
  readonly #source: DumpSource;
  readonly #journalBytes: number;
  #declarations: Declarations;
  #lastPass: { journal: Journal; report: ScanReport; edges: Map<string, Edges> } | undefined;

  constructor(source: DumpSource, journalBytes: number) {
    this.#source = source;
    this.#journalBytes = journalBytes;
    this.#declarations = this.#readDeclarations();
  }

  get name(): string {
    return this.#source.name;
  }

  get header(): Header {
    return this.#declarations.header;
  }

  get signals(): SignalIndex {
    return this.#declarations.signals;
  }

  /** Resolves a request's paths, and so fails for what `sample` would fail for. */
  select(request: Pick<SampleRequest, "signal" | "clock" | "edge">): { signal: Selection; clock: Selection } {
    const [signal, clock] = [this.signals.resolve(request.signal), this.signals.resolve(request.clock)];
    if (request.edge !== "change" && (clock.width !== 1 || clock.parts[0]!.variable.kind !== "bits")) {
      throw new UserError(`the clock ${clock.name} is not a single bit; name one of its bits, or another signal`);
    }
    return { signal, clock };
  }

  /** Samples any number of signals in at most one pass, and in at most `maxBytes` of memory. */
  sample(requests: SampleRequest[], maxBytes: number): Samples {
    const sampler = this.#withCurrentStream(
      (stream) => this.#sampleJournal(requests, maxBytes) ?? this.#sampleStream(stream, requests, maxBytes),
    );
    const silent = sampler.namesWithoutValue();
    if (silent.length > 0) this.warn(`it has no value for ${silent.slice(0, 5).join(", ")}, which read as x`);
    const end = this.#declarations.wholeScan?.lastTime ?? Infinity;
    if (requests.some(({ startsHeld, beginTime = 0 }) => startsHeld && beginTime > end)) {
      this.warn(`it ends at time ${end}, so later times have its last values`);
    }
    const samples = sampler.finish();
    if (this.#lastPass) this.#lastPass.edges = samples.edgesByKey;
    return samples;
  }

  /** The file's extent, which takes a whole pass, once. */
  survey(): ScanReport {
    const listener: ScanListener = { finishTime: () => {}, isSatisfied: () => false };
    return this.#withCurrentStream((stream) => {
      const known = this.#declarations.wholeScan;
      return known ? this.#heed(known) : this.#scan(stream, new CodeTable([], []), listener);
    });
  }

  /** Lends a pass that the borrower steps through, once it has chosen the codes from the current declarations. */
  withPass<T>(use: (start: (codes: CodeTable, listener: ScanListener) => Scanner) => T): T {
    return this.#withCurrentStream((stream) => use((codes, listener) => this.#scannerOf(stream, codes, listener)));
  }

  warn(message: string): void {
    this.#source.warn(`${this.name}: ${message}`);
  }

  dropJournal(): void {
    this.#lastPass = undefined;
  }

  #sampleJournal(requests: SampleRequest[], maxBytes: number): Sampler | undefined {
    if (!this.#lastPass) return undefined;
    const { journal, report, edges } = this.#lastPass;
    const sampler = this.#samplerOf(requests, maxBytes, edges);
    if (!journal.replay(sampler, report, this.#source.checkpoint)) return undefined;
    this.#heed(report);
    return sampler;
  }

  #sampleStream(stream: ByteStream, requests: SampleRequest[], maxBytes: number): Sampler {
    this.dropJournal();
    const sampler = this.#samplerOf(requests, maxBytes, new Map());
    const wanted = requests.flatMap((request) => Object.values(this.select(request))).flatMap(({ parts }) => parts);
    const variables = wanted.map(({ variable }) => variable);
    const candidates = nearestFirst(this.header.scopes, variables, requests.length <= SMALL_BATCH);
    const journal = new Journal(candidates, this.#journalBytes);
    const report = this.#scan(stream, new CodeTable(sampler.tracks(), journal.logs), sampler);
    if (report.isLogged) this.#lastPass = { journal, report, edges: new Map() };
    return sampler;
  }

  #samplerOf(requests: SampleRequest[], maxBytes: number, knownEdges: Map<string, Edges>): Sampler {
    const budget = new MemoryBudget(maxBytes, "samples", "load fewer signals, or a window of cycles");
    const sampler = new Sampler(budget, knownEdges);
    for (const request of requests) {
      const { signal, clock } = this.select(request);
      sampler.add(signal, request, clock, request);
    }
    return sampler;
  }

  #scan(stream: ByteStream, codes: CodeTable, listener: ScanListener): ScanReport {
    const report = this.#scannerOf(stream, codes, listener).run();
    if (report.isWhole) this.#declarations.wholeScan = report;
    return this.#heed(report);
  }

  #scannerOf(stream: ByteStream, codes: CodeTable, listener: ScanListener): Scanner {
    const startsLongerCode = (code: string): boolean => this.#startsLongerCode(code);
    return new Scanner(stream, { bodyOffset: this.header.bodyOffset, startsLongerCode }, codes, listener);
  }

  #heed(report: ScanReport): ScanReport {
    for (const warning of report.warnings) this.warn(warning);
    return report;
  }

  #withCurrentStream<T>(use: (stream: ByteStream) => T): T {
    return this.#withStream((stream) => {
      if (stream.version !== this.#declarations.version) {
        this.dropJournal();
        this.#declarations = this.#readDeclarations();
        this.warn("it has changed since it was last read; what was loaded before is from the old file");
      }
      return use(stream);
    });
  }

  #readDeclarations(): Declarations {
    return this.#withStream((stream) => {
      try {
        const header = readHeader(stream);
        return { version: stream.version, header, signals: new SignalIndex(header) };
      } catch (error) {
        if (error instanceof UserError) error.message = `cannot read ${this.name}: ${error.message}`;
        throw error;
      }
    });
  }

  #startsLongerCode(start: string): boolean {
    return this.header.scopes.some(({ variables }) =>
      variables.some(({ code }) => code !== start && code.startsWith(start)),
    );
  }

  #withStream<T>(use: (stream: ByteStream) => T): T {
    const stream = this.#source.open();
    try {
      return use(stream);
    } finally {
      stream.close();
    }
  }
}
