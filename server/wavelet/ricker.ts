export const SCALES: readonly number[] = [1, 2, 4, 8, 16, 32, 64, 128];

/** How many lines either side of its centre a scale's kernel covers. */
export function kernelReach(scale: number): number {
  return 5 * scale;
}

/** The stored scale nearest to `requested`, the lower on a tie. */
export function nearestScale(requested: number): number {
  return SCALES.reduce((best, scale) => (Math.abs(scale - requested) < Math.abs(best - requested) ? scale : best));
}

const kernels = new Map<number, Float64Array>();

/** The Ricker taps from −reach to +reach, adjusted to sum to zero so that a constant signal has no response. */
export function rickerKernel(scale: number): Float64Array {
  let kernel = kernels.get(scale);
  if (!kernel) {
    const reach = kernelReach(scale);
    const taps = Float64Array.from({ length: 2 * reach + 1 }, (_, index) => {
      const square = ((index - reach) / scale) ** 2;
      return ((1 - square) * Math.exp(-square / 2)) / Math.sqrt(scale);
    });
    const mean = taps.reduce((sum, tap) => sum + tap) / taps.length;
    kernel = taps.map((tap) => tap - mean);
    kernels.set(scale, kernel);
  }
  return kernel;
}

/**
 * Adds the coefficients from line `first` on to `output`, at a cost that follows the signal's non-zero lines.
 * Each coefficient sums its terms in line order, so it is the same to the last bit whichever range it was asked in.
 */
export function convolve(signal: Float32Array, scale: number, first: number, output: Float64Array): void {
  const kernel = rickerKernel(scale);
  const reach = kernelReach(scale);
  const count = output.length;
  const end = Math.min(signal.length, first + count + reach);
  for (let line = Math.max(0, first - reach); line < end; line++) {
    const value = signal[line]!;
    if (value === 0) continue;
    const kernelStart = line - reach - first;
    const stop = Math.min(count, kernelStart + kernel.length);
    for (let index = Math.max(0, kernelStart); index < stop; index++) {
      output[index]! += value * kernel[index - kernelStart]!;
    }
  }
}
