import { UserError } from "../../protocol/errors.ts";
import { MemoryBudget } from "./columns.ts";
import { type Header, readHeader } from "./header.ts";
import type { ValueOptions } from "./probe.ts";
import { Sampler, type Samples, type Timing } from "./sampler.ts";
import { type ScanListener, Scanner, type ScanReport } from "./scanner.ts";
import { type Selection, SignalIndex } from "./signal-index.ts";
import type { ByteStream } from "./text-window.ts";
import type { Track } from "./track.ts";

export interface SampleRequest extends Timing, ValueOptions {
  signal: string;
  clock: string;
}

export interface DumpSource {
  /** For messages. */
  name: string;
  open(): ByteStream;
  warn(message: string): void;
}

interface Declarations {
  version: string;
  header: Header;
  signals: SignalIndex;
}

/** A VCD dump. It holds the declarations only, and streams the file again for each batch of signals. */
export class Dump {
  readonly #source: DumpSource;
  #declarations: Declarations;

  constructor(source: DumpSource) {
    this.#source = source;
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
  select(request: SampleRequest): { signal: Selection; clock: Selection } {
    const [signal, clock] = [this.signals.resolve(request.signal), this.signals.resolve(request.clock)];
    if (request.edge !== "change" && (clock.width !== 1 || clock.parts[0]!.variable.kind !== "bits")) {
      throw new UserError(`the clock ${clock.name} is not a single bit; name one of its bits, or another signal`);
    }
    return { signal, clock };
  }

  /** Samples any number of signals in one pass, in at most `maxBytes` of memory. */
  sample(requests: SampleRequest[], maxBytes: number): Samples {
    const sampler = new Sampler(new MemoryBudget(maxBytes));
    this.#scan(sampler, () => {
      for (const request of requests) {
        const { signal, clock } = this.select(request);
        sampler.add(signal, request, clock, request);
      }
      return sampler.tracks();
    });
    const silent = sampler.namesWithoutValue();
    if (silent.length > 0) this.#warn(`it has no value for ${silent.slice(0, 5).join(", ")}, which read as x`);
    return sampler.finish();
  }

  /** Reads the whole file for its extent. */
  survey(): ScanReport {
    return this.#scan({ finishTime: () => {}, isSatisfied: () => false }, () => []);
  }

  #scan(listener: ScanListener, chooseTracks: () => Iterable<Track>): ScanReport {
    return this.#withStream((stream) => {
      if (stream.version !== this.#declarations.version) {
        this.#declarations = this.#readDeclarations();
        this.#warn("it has changed since it was last read; what was loaded before is from the old file");
      }
      const scanner = new Scanner(stream, chooseTracks(), listener);
      const report = scanner.run(this.header.bodyOffset, (code) => this.#startsLongerCode(code));
      for (const warning of report.warnings) this.#warn(warning);
      return report;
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

  #warn(message: string): void {
    this.#source.warn(`${this.name}: ${message}`);
  }
}
