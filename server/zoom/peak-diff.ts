import type { Analysis } from "./analysis.ts";
import { importantPositions, type Position } from "./positions.ts";
import { keepBest } from "./text.ts";

type ChangeKind = "added" | "removed" | "shifted" | "magnitudeChanged" | "unchanged";

interface PeakChange {
  readonly kind: ChangeKind;
  readonly before: Position | null;
  readonly after: Position | null;
}

interface PeakDiff {
  readonly changes: readonly PeakChange[];
  readonly summary: Readonly<Record<ChangeKind, number>>;
}

interface PeakDiffOptions {
  readonly minCoefficient: number;
  /** How many of each side's strongest peaks are reported. */
  readonly limit: number;
  /** How many lines a peak may move and still be the same peak. */
  readonly window: number;
}

/** Coefficients closer than this share count as equal: a distant edit changes the last digits of many. */
const MAGNITUDE_TOLERANCE = 0.001;

const NEWS_VALUE: Readonly<Record<ChangeKind, number>> = {
  added: 3,
  removed: 3,
  magnitudeChanged: 2,
  shifted: 1,
  unchanged: 0,
};

/** How the peaks of two versions differ, in line order. */
export function diffPeaks(
  before: Analysis,
  after: Analysis,
  { minCoefficient, limit, window }: PeakDiffOptions,
): PeakDiff {
  const old = importantPositions(before, minCoefficient);
  const current = importantPositions(after, minCoefficient);
  // Pairing comes before the limit, or a peak that merely slipped a rank would count as removed.
  const partners = pairUp(old, current, window);
  const reported = new Set([...old.slice(0, limit), ...current.slice(0, limit)]);
  const changes = [
    ...old.map((peak) => changeOf(peak, partners.get(peak) ?? null)),
    ...current.filter((peak) => !partners.has(peak)).map((peak) => changeOf(null, peak)),
  ]
    .filter((change) => [change.before, change.after].some((peak) => peak && reported.has(peak)))
    .sort((a, b) => (a.after ?? a.before)!.position - (b.after ?? b.before)!.position);
  const summary = { added: 0, removed: 0, shifted: 0, magnitudeChanged: 0, unchanged: 0 };
  for (const { kind } of changes) summary[kind]++;
  return { changes, summary };
}

/** The changes that fit in `room` characters of JSON: those that say most, and among them the strongest. */
export function changesWithin(changes: readonly PeakChange[], room: number): PeakChange[] {
  const worth = ({ kind, before, after }: PeakChange): number =>
    NEWS_VALUE[kind] - 1 / (1 + (after ?? before)!.coefficient);
  return keepBest(changes, worth, (change) => JSON.stringify(change).length + 1, room);
}

/** Each paired peak's partner, in both directions. The closest pairs are made first. */
function pairUp(old: readonly Position[], current: readonly Position[], window: number): Map<Position, Position> {
  const byLine = new Map(current.map((peak) => [peak.position, peak]));
  const partners = new Map<Position, Position>();
  for (let distance = 0; distance <= window; distance++) {
    for (const peak of old) {
      if (partners.has(peak)) continue;
      const partner = [byLine.get(peak.position + distance), byLine.get(peak.position - distance)].find(
        (other) => other?.label === peak.label && !partners.has(other),
      );
      if (partner) partners.set(peak, partner).set(partner, peak);
    }
  }
  return partners;
}

function changeOf(before: Position | null, after: Position | null): PeakChange {
  return { kind: kindOf(before, after), before, after };
}

function kindOf(before: Position | null, after: Position | null): ChangeKind {
  if (!before) return "added";
  if (!after) return "removed";
  if (before.position !== after.position) return "shifted";
  const drift = Math.abs(before.coefficient - after.coefficient);
  return drift > MAGNITUDE_TOLERANCE * before.coefficient ? "magnitudeChanged" : "unchanged";
}
