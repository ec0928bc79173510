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

/**
 * The undecimated Haar details of indices `first` to `last`: at each, the `half` values before it less the `half`
 * from it on. No grid is involved, so moving the values moves the details with them. Beyond the ends is 0.
 */
export function undecimatedDetails(values: Uint8Array, half: number, first: number, last: number): Float64Array {
  const at = (index: number): number => values[index] ?? 0;
  let difference = 0;
  for (let offset = 0; offset < half; offset++) difference += at(first - 1 - offset) - at(first + offset);
  const details = new Float64Array(Math.max(0, last - first + 1));
  const norm = Math.sqrt(2 * half);
  for (let index = first; index <= last; index++) {
    details[index - first] = difference / norm;
    difference += 2 * at(index) - at(index - half) - at(index + half);
  }
  return details;
}
