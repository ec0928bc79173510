// What the start of a dump tells: its scopes, its time range and its likely clocks.
import { UserError } from "../../protocol/errors.ts";
import { CodeTable } from "./code-table.ts";
import { type Header, type HeaderScope, pathOf, readHeader, type Variable } from "./header.ts";
import { Scanner } from "./scanner.ts";
import type { ByteStream } from "./text-window.ts";
import { LEVELS, ONE, type Recorder, ZERO } from "./track.ts";

export interface Glimpse {
  start: Buffer;
  /** Whether `start` is all of the dump. */
  isWhole: boolean;
  lastTime: string | undefined;
}

const CHUNK_BYTES = 1 << 18;
/** Of the value changes, for telling clocks. */
const MAX_BODY_BYTES = 2 << 20;
const MAX_CLOCKS = 4;
const MIN_PERIODS = 2;
/** The share of a clock's periods that are like the one before. */
const MIN_REGULARITY = 0.9;
const CLOCK_NAME = /cl(?:oc)?k|(?:^|_)[st]?ck/i;

/** Counts how regularly a bit rises. */
class Rises implements Recorder {
  readonly isEvent = false;
  periods = 0;
  repeats = 0;
  period = 0;
  #lastPeriod = 0;
  #lastRise: number | undefined;
  #level = -1;

  constructor(
    readonly code: string,
    private readonly now: () => number,
  ) {}

  record(_kind: string, bytes: Buffer, _start: number, end: number): void {
    const [before, level] = [this.#level, LEVELS[bytes[end - 1]!]!];
    this.#level = level;
    if (before !== ZERO || level !== ONE) return;
    if (this.#lastRise !== undefined) {
      const period = this.now() - this.#lastRise;
      if (this.periods++ === 0 || period === this.#lastPeriod) [this.repeats, this.period] = [this.repeats + 1, period];
      this.#lastPeriod = period;
    }
    this.#lastRise = this.now();
  }
}

export function describeDump({ start, isWhole, lastTime }: Glimpse, maxChars: number): string {
  let header: Header;
  try {
    header = readHeader(streamOf(start));
  } catch (error) {
    if (isWhole || !(error instanceof UserError) || !error.message.includes("truncated")) throw error;
    return `Its declarations alone pass ${start.length >> 20} MB, which is more than zoom reads.`;
  }
  const variables = header.scopes.flatMap((scope) => scope.variables);
  const bits = variables.filter(({ kind, width, type }) => kind === "bits" && width === 1 && type !== "event");
  const rises = new Map(bits.map(({ code }) => [code, new Rises(code, () => Number(scanner.time))]));
  const listener = { finishTime: () => {}, isSatisfied: () => false };
  const body = streamOf(start.subarray(0, header.bodyOffset + MAX_BODY_BYTES));
  const from = { bodyOffset: header.bodyOffset, startsLongerCode: () => true };
  const scanner: Scanner = new Scanner(body, from, new CodeTable([...rises.values()], []), listener);
  const { firstTime = 0 } = scanner.run();
  const unit = header.timescale ? `, in ticks of ${header.timescale}` : "";
  const lines = [
    `Time ${firstTime} to ${lastTime ?? "an end that r.end_time gives"}${unit}. ${variables.length} signals.`,
    `Likely clocks: ${likelyClocks(header, bits, rises).join(", ") || "none near the start"}.`,
    "Scopes, with their own signals:",
  ];
  return [...lines, ...scopeTree(header.scopes, maxChars - lines.join("\n").length)].join("\n");
}

function streamOf(bytes: Buffer): ByteStream {
  let at = 0;
  const next = (): Buffer => {
    at += CHUNK_BYTES;
    return bytes.subarray(at - CHUNK_BYTES, at);
  };
  return { version: "", next, close: () => {} };
}

/** Bits that are named like clocks and toggle, or failing those, the most regular. Each has its name nearest the top. */
function likelyClocks(header: Header, bits: Variable[], rises: Map<string, Rises>): string[] {
  const depthOf = (variable: Variable): number => pathOf(header, variable).split(".").length;
  const toggling = bits
    .map((variable) => ({ variable, seen: rises.get(variable.code)!, isNamed: CLOCK_NAME.test(variable.name) }))
    .filter(({ seen }) => seen.periods >= MIN_PERIODS)
    .sort((a, b) => b.seen.repeats - a.seen.repeats || depthOf(a.variable) - depthOf(b.variable));
  const isRegular = ({ seen }: { seen: Rises }): boolean => seen.repeats >= MIN_REGULARITY * seen.periods;
  const named = toggling.filter(({ isNamed }) => isNamed);
  const likely =
    named.length > 0
      ? named.filter((each) => each === named[0] || isRegular(each))
      : toggling.filter(isRegular).slice(0, 1);
  // A simulator may give a clock another code in each module that it enters.
  return likely
    .filter(
      (each, at) =>
        likely.findIndex(({ seen }) => seen.period === each.seen.period && seen.periods === each.seen.periods) === at,
    )
    .slice(0, MAX_CLOCKS)
    .map(({ variable, seen }) => `${pathOf(header, variable)}${variable.suffix} (period ${seen.period})`);
}

/** The shallowest scopes that fit, each under its parent. */
function scopeTree(scopes: HeaderScope[], maxChars: number): string[] {
  const lineOf = (index: number, depth: number): string =>
    `${"  ".repeat(depth)}${scopes[index]!.name || "(no name)"} ${scopes[index]!.variables.length}`;
  const shown = new Set<number>();
  const queue = [...scopes[0]!.children.values()].map((index) => ({ index, depth: 0 }));
  const note = (left: number): string => `… ${left} more scopes; r.get_matched_scopes("**") lists all`;
  let room = maxChars - note(scopes.length).length - 4;
  for (const { index, depth } of queue) {
    room -= lineOf(index, depth).length + 1;
    if (room < 0) break;
    shown.add(index);
    for (const child of scopes[index]!.children.values()) queue.push({ index: child, depth: depth + 1 });
  }
  const below = (parent: number, depth: number): string[] =>
    [...scopes[parent]!.children.values()].flatMap((index) =>
      shown.has(index) ? [lineOf(index, depth), ...below(index, depth + 1)] : [],
    );
  const loose = scopes[0]!.variables.length;
  const left = scopes.length - 1 - shown.size;
  return [...(loose > 0 ? [`(outside every scope) ${loose}`] : []), ...below(0, 0), ...(left > 0 ? [note(left)] : [])];
}
