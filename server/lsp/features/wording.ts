// How figures read, the same in every feature.
import type { Peak } from "../../wavelet/peaks.ts";
import type { DeclarationEntropy } from "../../zoom/entropy.ts";

/** `412 bits ▁▃▇▂ tangled` */
export function entropyText({ bits, sparkline, level }: DeclarationEntropy): string {
  return `${bits} bits ${sparkline} ${level}`;
}

export function peakText({ scale, coefficient }: Peak): string {
  return `scale ${scale}, strength ${coefficient.toFixed(2)}`;
}
