import { SCALES } from "./ricker.ts";
import type { Transform } from "./transform.ts";

export interface Peak {
  readonly position: number;
  readonly coefficient: number;
  readonly scale: number;
}

/** A line must score more than this to hold a peak. Branches alone stay below it. */
export const LANDMARK_FLOOR = 0.1;
/** The share of the strongest line in reach that a nearer line needs to take a peak from it. */
export const FAIR_SHARE = 0.85;

/** A line that scores this much, as a declaration of about ten lines does, is a peak whatever its neighbours. */
export const PROMINENT = 0.7;

/** How far a maximum may move to reach a line of the signal. */
export function snapReach(scale: number): number {
  return scale + 1;
}

/**
 * The positive maxima of `scales` that snap to lines `first` to `last`: the strongest of each line, strongest first.
 * A range gives exactly the peaks that the whole signal has there.
 */
export function findPeaks(transform: Transform, first: number, last: number, scales = SCALES): Peak[] {
  const { signal } = transform;
  const strongest = new Map<number, Peak>();
  for (const scale of scales) {
    const reach = snapReach(scale);
    const from = Math.max(0, first - reach - 1);
    const values = transform.coefficients(scale, from, Math.min(signal.length - 1, last + reach + 1));
    // A false maximum at either end of `values` is too far away to snap into the range.
    for (let index = 0; index < values.length; index++) {
      const coefficient = values[index]!;
      if (coefficient <= 0 || !isLocalMaximum(values, index)) continue;
      const position = snap(signal, from + index, reach);
      if (position < first || position > last) continue;
      if (coefficient > (strongest.get(position)?.coefficient ?? 0)) {
        strongest.set(position, { position, coefficient, scale });
      }
    }
  }
  if (scales.includes(1)) restoreOvershadowed(signal, first, last, strongest);
  return [...strongest.values()].sort((a, b) => b.coefficient - a.coefficient || a.position - b.position);
}

/**
 * A class on the line after its module is no maximum, and a method two lines below its class sits in the kernel's
 * trough. Where that costs a prominent line its due, it gets the coefficient that it would have alone at scale 1.
 */
function restoreOvershadowed(signal: Float32Array, first: number, last: number, peaks: Map<number, Peak>): void {
  for (let position = first; position <= last; position++) {
    const score = signal[position]!;
    if (score >= PROMINENT && (peaks.get(position)?.coefficient ?? 0) < FAIR_SHARE * score) {
      peaks.set(position, { position, coefficient: score, scale: 1 });
    }
  }
}

/** A plateau counts once, at its first value. */
function isLocalMaximum(values: Float32Array | Float64Array, index: number): boolean {
  const value = values[index]!;
  return (index === 0 || value > values[index - 1]!) && (index === values.length - 1 || value >= values[index + 1]!);
}

/** The nearest local maximum of the signal that is a fair share of the strongest in reach, or −1. */
function snap(signal: Float32Array, centre: number, reach: number): number {
  const from = Math.max(0, centre - reach);
  const to = Math.min(signal.length - 1, centre + reach);
  let strongest = 0;
  for (let line = from; line <= to; line++) {
    if (signal[line]! > strongest && isLocalMaximum(signal, line)) strongest = signal[line]!;
  }
  if (strongest <= LANDMARK_FLOOR) return -1;
  const needed = Math.max(LANDMARK_FLOOR, strongest * FAIR_SHARE);
  let nearest = -1;
  for (let line = from; line <= to; line++) {
    if (signal[line]! <= needed || !isLocalMaximum(signal, line)) continue;
    if (nearest < 0 || Math.abs(line - centre) < Math.abs(nearest - centre)) nearest = line;
  }
  return nearest;
}
