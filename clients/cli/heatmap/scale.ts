// What the terminal and the page have in common.
import { type DirectoryHeat, type FileHeat, type FunctionHeat, HOTSPOT_COUNT } from "../../../protocol/heatmap.ts";
import { counted } from "../terminal.ts";

/** The score drawn at full heat. It is the same for every file, so that pictures compare. */
const HOTTEST_SCORE: number = 1.4;

export interface LocatedHotspot extends FunctionHeat {
  path: string;
}

/** 0 to `steps`. Any heat at all is at least 1. */
export function heatStep(score: number, steps: number): number {
  return Math.ceil(steps * Math.min(1, score / HOTTEST_SCORE));
}

/** Round line numbers, at most `most` of them, for an axis. */
export function ticks(lineCount: number, most: number): number[] {
  const rough = Math.max(1, lineCount / most);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough)!;
  const multiples = Array.from({ length: Math.floor(lineCount / step) }, (_, index) => (index + 1) * step);
  return step === 1 ? multiples : [1, ...multiples];
}

export function hotspotsOf({ files }: DirectoryHeat): LocatedHotspot[] {
  const all = files.flatMap(({ path, hotspots }) => hotspots.map((hotspot) => ({ ...hotspot, path })));
  return all.sort((one, other) => other.bits - one.bits).slice(0, HOTSPOT_COUNT);
}

export function totalsOf(heat: FileHeat | DirectoryHeat): string {
  const files = heat.kind === "file" ? [heat] : heat.files;
  const sum = (key: "lineCount" | "functionCount" | "bits"): number => files.reduce((all, file) => all + file[key], 0);
  const totals = [
    counted(sum("lineCount"), "line"),
    counted(sum("functionCount"), "function"),
    counted(sum("bits"), "bit"),
  ];
  if (heat.kind === "file") return [...totals, ...(heat.unsaved ? ["unsaved"] : [])].join(" · ");
  return [`${heat.truncated ? "the first " : ""}${counted(files.length, "file")}`, ...totals].join(" · ");
}
