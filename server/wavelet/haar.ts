/**
 * The detail bands of the orthonormal Haar transform, finest first: band i compares blocks of 2^i values.
 * An odd end is paired with a zero, so no value is dropped, and a single value still has one band.
 */
export function haarDetails(values: ArrayLike<number>, maxLevels: number): Float64Array[] {
  const bands: Float64Array[] = [];
  const sums = Float64Array.from(values);
  let count = sums.length;
  while (bands.length < maxLevels && count > (bands.length === 0 ? 0 : 1)) {
    const details = new Float64Array(Math.ceil(count / 2));
    for (let pair = 0; pair < details.length; pair++) {
      const left = sums[2 * pair]!;
      const right = 2 * pair + 1 < count ? sums[2 * pair + 1]! : 0;
      details[pair] = (left - right) * Math.SQRT1_2;
      sums[pair] = (left + right) * Math.SQRT1_2;
    }
    bands.push(details);
    count = details.length;
  }
  return bands;
}

/** One level of the undecimated Haar transform. No grid is involved, so moving the values moves the result with them. */
interface UndecimatedLevel {
  /** At each index, the `half` values before it less the `half` from it on. */
  readonly details: Float64Array;
  /** Their sum instead: what is left once this level's details and all finer ones are taken out. */
  readonly smooth: Float64Array;
}

/** The level for indices `first` to `last`. Beyond the ends of `values` is 0. */
export function undecimatedLevel(values: Uint8Array, half: number, first: number, last: number): UndecimatedLevel {
  const at = (index: number): number => values[index] ?? 0;
  let before = 0;
  let after = 0;
  for (let offset = 0; offset < half; offset++) {
    before += at(first - 1 - offset);
    after += at(first + offset);
  }
  const details = new Float64Array(Math.max(0, last - first + 1));
  const smooth = new Float64Array(details.length);
  const norm = Math.sqrt(2 * half);
  for (let index = first; index <= last; index++) {
    details[index - first] = (before - after) / norm;
    smooth[index - first] = (before + after) / norm;
    before += at(index) - at(index - half);
    after += at(index + half) - at(index);
  }
  return { details, smooth };
}
