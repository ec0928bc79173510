// The size of what the libwce codec would write for a band of integers. docs/how-it-works.md has the rules.

export interface BitCost {
  readonly bitCost: number;
  readonly riceK: number;
  readonly predictor: "running" | "zero";
  readonly sparseFlag: boolean;
  readonly numGroups: number;
}

type Coding = Omit<BitCost, "numGroups">;

const GROUP_SIZE = 4;
const GROUPS_PER_BLOCK = 8;
const MAX_RICE_K = 6;

/** In the order that settles ties. */
const MODES = [
  { predictor: "running", sparseFlag: false },
  { predictor: "running", sparseFlag: true },
  { predictor: "zero", sparseFlag: false },
  { predictor: "zero", sparseFlag: true },
] as const;

/** Rounds halves away from zero, so that a band and its negative cost the same. */
export function quantise(values: Float64Array, factor: number): Int32Array {
  const integers = new Int32Array(values.length);
  for (let index = 0; index < values.length; index++) {
    const value = values[index]! * factor;
    integers[index] = value < 0 ? value - 0.5 : value + 0.5;
  }
  return integers;
}

/** How many bits of an integer's magnitude are left once the lowest `lossyBits` are dropped. */
function significantBits(value: number, lossyBits: number): number {
  return 32 - Math.clz32(Math.abs(value) >>> lossyBits);
}

export function bitCost(band: Int32Array, lossyBits: number): BitCost {
  const widths = new Uint8Array(Math.ceil(band.length / GROUP_SIZE));
  let valueBits = 0;
  for (let index = 0; index < band.length; index++) {
    const width = significantBits(band[index]!, lossyBits);
    if (width === 0) continue;
    const group = Math.floor(index / GROUP_SIZE);
    valueBits += 1 + GROUP_SIZE * Math.max(0, width - widths[group]!);
    widths[group] = Math.max(width, widths[group]!);
  }
  const { bitCost: widthBits, riceK, predictor, sparseFlag } = cheapestCoding(widths);
  return { bitCost: widthBits + valueBits, riceK, predictor, sparseFlag, numGroups: widths.length };
}

function cheapestCoding(widths: Uint8Array): Coding {
  let best: Coding | undefined;
  for (const { predictor, sparseFlag } of MODES) {
    const symbols = symbolsOf(widths, predictor, sparseFlag);
    const flagBits = sparseFlag ? Math.ceil(widths.length / GROUPS_PER_BLOCK) : 0;
    for (let riceK = 0; riceK <= MAX_RICE_K; riceK++) {
      let bitCost = flagBits + symbols.length * (1 + riceK);
      for (const symbol of symbols) bitCost += symbol >> riceK;
      if (!best || bitCost < best.bitCost) best = { bitCost, riceK, predictor, sparseFlag };
    }
  }
  return best!;
}

/** The numbers that one mode Rice-codes for the groups' widths. */
function symbolsOf(widths: Uint8Array, predictor: Coding["predictor"], sparseFlag: boolean): number[] {
  const symbols: number[] = [];
  let previous = 0;
  for (let start = 0; start < widths.length; start += GROUPS_PER_BLOCK) {
    const end = Math.min(widths.length, start + GROUPS_PER_BLOCK);
    const countBefore = symbols.length;
    let empty = true;
    for (let group = start; group < end; group++) {
      const width = widths[group]!;
      const step = width - previous;
      symbols.push(predictor === "zero" ? width : step >= 0 ? 2 * step : -2 * step - 1);
      empty &&= width === 0;
      previous = width;
    }
    if (sparseFlag && empty) symbols.length = countBefore;
  }
  return symbols;
}
