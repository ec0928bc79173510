// Everything that Python can ask for.
import { type DiffRequest, diffDumps } from "../../waveform/diff/diff.ts";
import { Dump, type SampleRequest } from "../../waveform/dump.ts";
import { type Header, splitRange, type Variable } from "../../waveform/header.ts";
import { withScopes } from "../../waveform/lineage.ts";
import { type MatchTable, tabulate } from "../../waveform/match-table.ts";
import { type MatchHooks, matchPattern, type Pattern } from "../../waveform/pattern.ts";
import type { Selection } from "../../waveform/signal-index.ts";
import type { ByteStream } from "../../waveform/text-window.ts";
import type { FileMode } from "../messages.ts";
import { askHost } from "./pipe.ts";

/**
 * Negative if the function raised an exception. `captured` is a list of numbers with commas, since text crosses into
 * Python faster than an array.
 */
export type PatternCallback = (fn: number, index: number, instance: number, captured: string) => number;

export interface Surroundings {
  maxSampleBytes: number;
  warn(message: string): void;
  /** Throws if the run was told to stop. */
  checkpoint(): void;
}

export type Operations = Record<string, (args: never, callback: PatternCallback) => unknown>;

interface MatchRequest {
  pattern: Pattern;
  cycles: Uint8Array;
  times: Uint8Array;
  plainCaptures: number[];
}

interface SignalFacts {
  name: string;
  width: number | null;
  range: [number, number] | null;
}

class FunctionFailed extends Error {}

const CHUNK_BYTES = 1 << 20;
const JOURNAL_BYTES = 64 << 20;

export function createOperations(surroundings: Surroundings): Operations {
  return {
    ...dumpOperations(surroundings),
    match: (request: MatchRequest, callback) => match(request, callback, surroundings),
    openFile: (request: { path: string; mode: FileMode }) => askHost("openFile", request),
    read: (request: { handle: number; length: number }) => new Uint8Array(askHost("read", request)),
    write: ({ handle, bytes }: { handle: number; bytes: Uint8Array }) => askHost("write", { handle }, bytes),
    close: (request: { handle: number }) => askHost("close", request),
    callTool: (request: { name: string; arguments: object }) => askHost("callTool", request),
    warn: ({ message }: { message: string }) => surroundings.warn(message),
    listTools: () => askHost("listTools", {}),
  };
}

/** Gives nothing if a function failed. Python knows how. */
function match(request: MatchRequest, callback: PatternCallback, surroundings: Surroundings): MatchTable | undefined {
  const { checkpoint, maxSampleBytes } = surroundings;
  const { pattern, cycles, times, plainCaptures } = request;
  const call: MatchHooks["call"] = (fn, index, instance, captured) => {
    const result = callback(fn, index, instance, captured.join());
    if (result < 0) throw new FunctionFailed();
    return result;
  };
  try {
    const matches = matchPattern(pattern, { call, checkpoint }, maxSampleBytes);
    const axis = { cycles: new Int32Array(cycles.buffer), times: new Int32Array(times.buffer) };
    return tabulate(matches, axis, plainCaptures);
  } catch (error) {
    if (error instanceof FunctionFailed) return undefined;
    throw error;
  }
}

function dumpOperations({ maxSampleBytes, warn, checkpoint }: Surroundings): Operations {
  const dumps = new Map<number, Dump>();
  let lastId = 0;
  /** An operation on the dump that its arguments name. */
  const onDump =
    <Args>(operate: (dump: Dump, args: Args & { dump: number }) => unknown) =>
    (args: Args & { dump: number }): unknown =>
      operate(dumps.get(args.dump)!, args);

  return {
    openDump({ path }: { path: string }) {
      try {
        const source = { name: path, warn, checkpoint, open: () => streamOf(path, checkpoint) };
        dumps.set(++lastId, new Dump(source, JOURNAL_BYTES));
      } catch (error) {
        askHost("releaseDump", { path });
        throw error;
      }
      return lastId;
    },
    releaseDump: onDump((dump) => {
      dump.dropJournal();
      askHost("releaseDump", { path: dump.name });
    }),
    closeDump: onDump(({ name }, { dump }) => {
      dumps.delete(dump);
      if (![...dumps.values()].some((other) => other.name === name)) askHost("releaseDump", { path: name });
    }),
    listScopes: onDump<{ scope: number }>(({ header }, { scope }) => [...(header.scopes[scope]?.children ?? [])]),
    listSignals: onDump<{ scope: number }>(({ header }, { scope }) =>
      (header.scopes[scope]?.variables ?? []).map((each) => factsOf(each.name + each.suffix, each.width, each)),
    ),
    findSignal: onDump<{ path: string }>(({ signals }, { path }) => {
      const found = signals.find(path);
      return found && factsOf(found.name, found.width, found.parts[0]!.variable);
    }),
    search: onDump<{ text: string }>(({ signals, header }, { text }) => {
      const { found, isNear } = signals.search(text);
      return { isNear, found: found.map((each) => factsWithScope(each, header)) };
    }),
    checkRequest: onDump<{ request: SampleRequest }>((dump, { request }) => {
      const { signal, clock } = dump.select(request);
      const { variable, from } = clock.parts[0]!;
      return { ...factsWithScope(signal, dump.header), clock: clock.name, net: `${variable.code} ${from}` };
    }),
    source: onDump<{ paths: string[] }>((dump, { paths }) => {
      const variables = paths.map((path) => dump.signals.resolve(path).parts[0]!.variable);
      const { sources, caveats } = askHost("findSources", { path: dump.name, ...withScopes(dump.header, variables) });
      caveats.forEach(warn);
      return sources;
    }),
    timescale: onDump(({ header }) => header.timescale),
    diff: onDump<{ other: number; request: DiffRequest }>((dump, { other, request }) =>
      diffDumps(dump, dumps.get(other)!, request),
    ),
    sample: onDump<{ requests: SampleRequest[]; heldAxes: number[] }>((dump, { requests, heldAxes }) => {
      const { axes, signals } = dump.sample(requests, maxSampleBytes);
      return { signals, axes: axes.map((axis) => (heldAxes.includes(axis.id) ? { id: axis.id } : axis)) };
    }),
    survey: onDump((dump) => {
      const { changes, firstTime = 0, lastTime } = dump.survey();
      const { scopes, timescale = null } = dump.header;
      const variables = scopes.reduce((count, scope) => count + scope.variables.length, 0);
      // As text, since a time may be too large for JSON's numbers.
      return { variables, changes, timescale, begin_time: String(firstTime), end_time: String(lastTime) };
    }),
  };
}

function factsOf(name: string, width: number, { kind }: Variable): SignalFacts {
  const range = splitRange(name);
  const isRange = range && Math.abs(range.left - range.right) + 1 === width;
  return { name, width: kind === "bits" ? width : null, range: isRange ? [range.left, range.right] : null };
}

function factsWithScope({ name, width, parts }: Selection, { scopes }: Header): SignalFacts & { scope: string } {
  const { variable } = parts[0]!;
  return { ...factsOf(name, width, variable), scope: scopes[variable.scope]!.path };
}

function streamOf(path: string, checkpoint: () => void): ByteStream {
  const { handle, version } = askHost("openDump", { path });
  return {
    version,
    next() {
      checkpoint();
      return askHost("read", { handle, length: CHUNK_BYTES });
    },
    close: () => askHost("close", { handle }),
  };
}
