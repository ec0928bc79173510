import type { Facts } from "../syntax/facts.ts";
import { Transform } from "../wavelet/transform.ts";
import { buildSignal } from "./signal.ts";

/** One version of a file. Every answer is a pure function of it, and it stays valid after later versions are made. */
export interface Analysis {
  readonly lines: readonly string[];
  readonly facts: Facts;
  /** Holds the signal, and computes coefficients only where they are asked for. */
  readonly transform: Transform;
}

/** `previous`, an earlier version of the same file, only saves work: the answers are the same without it. */
export function analyse(lines: readonly string[], facts: Facts, previous?: Analysis): Analysis {
  return { lines, facts, transform: new Transform(buildSignal(facts), previous?.transform) };
}

export interface Remembered<T> {
  (analysis: Analysis): T;
  /** A result that was computed elsewhere may be put here. */
  readonly results: WeakMap<Analysis, T>;
}

/** Makes `compute` run once for each analysis. */
export function oncePerAnalysis<T>(compute: (analysis: Analysis) => T): Remembered<T> {
  const results = new WeakMap<Analysis, T>();
  const recall = (analysis: Analysis): T => {
    if (!results.has(analysis)) results.set(analysis, compute(analysis));
    return results.get(analysis)!;
  };
  return Object.assign(recall, { results });
}
