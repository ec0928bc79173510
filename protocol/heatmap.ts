// What `wavescope heatmap` draws. Lines are 1-based.

export interface FunctionHeat {
  /** Its qualified name. */
  label: string;
  line: number;
  endLine: number;
  bits: number;
  level: "flat" | "simple" | "branchy" | "tangled";
  sparkline: string;
}

export interface FileSummary {
  path: string;
  lineCount: number;
  functionCount: number;
  /** The sum over its outermost functions. */
  bits: number;
  /** Scores from the first line to the last: one for each line of a `FileHeat`, otherwise fewer. */
  scores: number[];
  /** Highest entropy first. */
  hotspots: FunctionHeat[];
}

export interface FileHeat extends FileSummary {
  kind: "file";
  unsaved: boolean;
  source?: HeatSource;
}

export interface HeatSource {
  lines: readonly string[];
  functions: FunctionHeat[];
  /** The lines without code: comments, and the inside of long strings. */
  proseLines: number[];
  /** The Ricker coefficients from the first line to the last, in a bounded number of columns. */
  scalogram: { scale: number; coefficients: number[] }[];
}

export interface DirectoryHeat {
  kind: "directory";
  path: string;
  /** Most bits first. */
  files: FileSummary[];
  truncated: boolean;
}

export type Heat = FileHeat | DirectoryHeat;

export const HOTSPOT_COUNT: number = 10;

/** Exactly `count` values. Each is the mean of its share, or repeats a value where there are too few. */
export function resample(values: ArrayLike<number>, count: number): number[] {
  return Array.from({ length: values.length === 0 ? 0 : count }, (_, cell) => {
    const first = Math.floor((cell * values.length) / count);
    const end = Math.max(first + 1, Math.floor(((cell + 1) * values.length) / count));
    let sum = 0;
    for (let index = first; index < end; index++) sum += values[index]!;
    return Math.round((1000 * sum) / (end - first)) / 1000;
  });
}
