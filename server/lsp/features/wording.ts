// How figures read, the same in every feature.
import type { Peak } from "../../wavelet/peaks.ts";
import type { DeclarationEntropy } from "../../zoom/entropy.ts";
import { isFunction } from "../../zoom/outline.ts";

/** `412 bits ▁▃▇▂ tangled` */
export function entropyText({ bits, sparkline, level }: DeclarationEntropy): string {
  return `${bits} bits ${sparkline} ${level}`;
}

/** A class's bits are a sum and its level is one function's, so `412 bits simple` would seem to contradict itself. */
export function levelText({ declaration, bits, level }: DeclarationEntropy): string {
  if (isFunction(declaration) || bits === 0) return `${bits} bits ${level}`;
  return `${bits} bits in all, ${level === "flat" ? "none in its functions" : `worst function ${level}`}`;
}

export function peakText({ scale, coefficient }: Peak): string {
  return `scale ${scale}, strength ${coefficient.toFixed(2)}`;
}
