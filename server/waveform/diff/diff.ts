// Compares two dumps in one pass over each. Only the present value of each signal is kept.
import { UserError } from "../../../protocol/errors.ts";
import type { Dump } from "../dump.ts";
import type { EdgeKind } from "../edge-counter.ts";
import { type Header, pathOf, type Variable } from "../header.ts";
import { nearestPaths } from "../path-search.ts";
import type { Time } from "../scanner.ts";
import { normalise } from "../signal-index.ts";
import { tickRatio } from "../timescale.ts";
import type { HeldValue, Pair } from "./cell.ts";
import { Side } from "./side.ts";

export interface DiffRequest {
  /** With one, the dumps are compared cycle by cycle, and otherwise at every time. */
  clock?: string;
  edge: EdgeKind;
  scope?: string;
}

interface Difference {
  signal: string;
  /** In the first dump's ticks, as text, since it may be too large for JSON's numbers. */
  time: string;
  cycle?: number;
  a: HeldValue;
  b: HeldValue;
}

export interface Diff {
  /** Where each signal first differs, earliest first. */
  differences: Difference[];
  onlyInA: string[];
  onlyInB: string[];
}

export function diffDumps(first: Dump, second: Dump, { clock, edge, scope = "" }: DiffRequest): Diff {
  return first.withPass((startA) =>
    second.withPass((startB) => {
      const [a, b] = [new Side(first), new Side(second)];
      const unpaired = pairSignals(a, b, normalise(scope));
      if (clock !== undefined) for (const side of [a, b]) side.followClock(clock, edge);
      a.start(startA);
      b.start(startB);
      const differences = clock === undefined ? compareTimes(a, b) : compareCycles(a, b);
      for (const side of [a, b]) side.passOnWarnings();
      return { differences, ...unpaired };
    }),
  );
}

function pairSignals(a: Side, b: Side, scope: string): Omit<Diff, "differences"> {
  const [inA, inB] = [variablesByName(a.dump.header, scope), variablesByName(b.dump.header, scope)];
  const nameIn = ({ dump }: Side, variable: Variable): string => pathOf(dump.header, variable) + variable.suffix;
  const pairs = new Map<string, Pair>();
  const onlyInA: string[] = [];
  for (const [key, variable] of inA) {
    const partner = inB.get(key);
    inB.delete(key);
    if (!partner) {
      onlyInA.push(nameIn(a, variable));
      continue;
    }
    const codes = `${variable.code} ${partner.code}`;
    if (!pairs.has(codes)) {
      const pair = { a: a.cellOf(variable), b: b.cellOf(partner), names: [], hasDiffered: false };
      pairs.set(codes, pair);
      for (const cell of [pair.a, pair.b]) cell.pairs.push(pair);
    }
    pairs.get(codes)!.names.push(nameIn(a, variable));
  }
  const onlyInB = Array.from(inB.values(), (variable) => nameIn(b, variable));
  if (pairs.size > 0) return { onlyInA, onlyInB };
  const scopes = a.dump.header.scopes.map(({ path }) => path).filter(Boolean);
  if (inA.size === 0)
    throw new UserError(`no signal lies in "${scope}". Nearest scopes: ${nearestPaths(scope, scopes).join(", ")}`);
  throw new UserError(
    `the dumps share no signal's path: one has ${onlyInA[0]}, the other ${onlyInB[0] ?? "none there"}`,
  );
}

/** A range is part of the key only for a bus in pieces, so that a signal whose width was changed is still compared. */
function variablesByName(header: Header, scope: string): Map<string, Variable> {
  const named = header.scopes
    .flatMap(({ variables }) => variables)
    .map((variable) => ({ variable, path: normalise(pathOf(header, variable)) }))
    .filter(({ path }) => scope === "" || `${path}.`.startsWith(`${scope}.`));
  const suffixes = new Map(named.map(({ path, variable }) => [path, variable.suffix]));
  const inPieces = new Set(named.flatMap(({ path, variable }) => (suffixes.get(path) === variable.suffix ? [] : path)));
  return new Map(named.map(({ path, variable }) => [inPieces.has(path) ? path + variable.suffix : path, variable]));
}

function compareTimes(a: Side, b: Side): Difference[] {
  const [times, over] = tickRatio(b.dump.header.timescale, a.dump.header.timescale) ?? [1, 1];
  const inTicksOfA = (time: Time): Time => (times === over ? time : (Number(time) * times) / over);
  const differences: Difference[] = [];
  while (!a.hasEnded && !b.hasEnded) {
    const nextOfB = inTicksOfA(b.nextTime);
    const isDueInA = a.nextTime <= nextOfB;
    if (nextOfB <= a.nextTime) b.readTime();
    if (isDueInA) a.readTime();
    const time = isDueInA ? a.time : nextOfB;
    const areDumping = a.hasBegun && b.hasBegun && !a.isOff && !b.isOff;
    if (areDumping && !a.isCutHere && !b.isCutHere) compare(a, b, time, undefined, differences);
  }
  if (a.hasEnded !== b.hasEnded) warnOfEnd(a.hasEnded ? a : b);
  return differences;
}

function compareCycles(a: Side, b: Side): Difference[] {
  const differences: Difference[] = [];
  for (let cycle = 0; ; cycle++) {
    const isInA = a.readCycle();
    const isInB = b.readCycle();
    if (isInA !== isInB) warnOfEnd(isInA ? b : a);
    else if (!isInA && cycle === 0) a.dump.warn("the clock has no edge, so nothing was compared");
    if (!isInA || !isInB || a.isCutHere || b.isCutHere) return differences;
    if (!a.isOff && !b.isOff) compare(a, b, a.time, cycle, differences);
  }
}

function warnOfEnd({ dump, time }: Side): void {
  dump.warn(`it ends at time ${time}, before the other dump; they were compared up to there`);
}

/** Looks only at what has changed on either side. */
function compare(a: Side, b: Side, time: Time, cycle: number | undefined, differences: Difference[]): void {
  const found: Pair[] = [];
  for (let at = 0; at < a.changes.count; at++) collect(a.changes.cells[at]!.pairs, false, found);
  for (let at = 0; at < b.changes.count; at++) collect(b.changes.cells[at]!.pairs, true, found);
  if (found.length > 0) {
    const earliness = (pair: Pair): number => Math.min(a.earliness(pair.a), b.earliness(pair.b));
    for (const pair of found.sort((one, other) => earliness(one) - earliness(other))) {
      const fields = {
        time: String(time),
        ...(cycle !== undefined && { cycle }),
        a: pair.a.value(),
        b: pair.b.value(),
      };
      for (const signal of pair.names) differences.push({ signal, ...fields });
    }
  }
  a.forgetChanges();
  b.forgetChanges();
}

function collect(pairs: Pair[], skipsChangedInA: boolean, found: Pair[]): void {
  for (let at = 0; at < pairs.length; at++) {
    const pair = pairs[at]!;
    if (pair.hasDiffered || (skipsChangedInA && pair.a.place >= 0) || pair.a.equals(pair.b)) continue;
    pair.hasDiffered = true;
    found.push(pair);
  }
}
