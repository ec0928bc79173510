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
  const end = Math.min(signal.length, first + output.length + reach);
  let waiting = 0;
  for (let line = Math.max(0, first - reach); line < end; line++) {
    if (signal[line] === 0) continue;
    weights[waiting] = signal[line]!;
    starts[waiting] = line - reach - first;
    if (++waiting < BATCH) continue;
    addBatch(output, kernel);
    waiting = 0;
  }
  for (let slot = 0; slot < waiting; slot++) addKernel(output, kernel, slot, 0, output.length);
}

// The lines that wait to be added: the value of each, and the index of `output` at which its kernel starts.
const BATCH = 4;
const weights = new Float64Array(BATCH);
const starts = new Int32Array(BATCH);

/** Where four kernels overlap, one pass adds them all, which saves most of the loads and stores. */
function addBatch(output: Float64Array, kernel: Float64Array): void {
  const s0 = starts[0]!;
  const s1 = starts[1]!;
  const s2 = starts[2]!;
  const s3 = starts[3]!;
  const from = Math.max(0, s3);
  const to = Math.max(from, Math.min(output.length, s0 + kernel.length));
  for (let slot = 0; slot < BATCH; slot++) {
    addKernel(output, kernel, slot, 0, Math.min(from, output.length));
    addKernel(output, kernel, slot, to, output.length);
  }
  const w0 = weights[0]!;
  const w1 = weights[1]!;
  const w2 = weights[2]!;
  const w3 = weights[3]!;
  for (let at = from; at < to; at++) {
    output[at] =
      output[at]! + w0 * kernel[at - s0]! + w1 * kernel[at - s1]! + w2 * kernel[at - s2]! + w3 * kernel[at - s3]!;
  }
}

function addKernel(output: Float64Array, kernel: Float64Array, slot: number, from: number, to: number): void {
  const weight = weights[slot]!;
  const start = starts[slot]!;
  const stop = Math.min(to, start + kernel.length);
  for (let at = Math.max(from, start); at < stop; at++) output[at]! += weight * kernel[at - start]!;
}
