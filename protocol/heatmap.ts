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

export interface HeatSummary {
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

export interface FileHeat extends HeatSummary {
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
  files: HeatSummary[];
  truncated: boolean;
  /** Sentences on what the figures may lack. */
  note?: string | undefined;
}

export type Heat = FileHeat | DirectoryHeat;

export const HOTSPOT_COUNT: number = 10;

/** Exactly `count` values. Each stands for its share, or repeats a value where there are too few. */
export function resample(
  values: readonly number[],
  count: number,
  combine: (share: number[]) => number = mean,
): number[] {
  return Array.from({ length: values.length === 0 ? 0 : count }, (_, cell) => {
    const first = Math.floor((cell * values.length) / count);
    const end = Math.max(first + 1, Math.floor(((cell + 1) * values.length) / count));
    return Math.round(1000 * combine(values.slice(first, end))) / 1000;
  });
}

function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}
