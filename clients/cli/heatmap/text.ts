// The heatmap for a terminal. Heights carry what colours do, so it reads the same in a pipe.
import {
  type DirectoryHeat,
  type FileHeat,
  type FunctionHeat,
  type Heat,
  resample,
} from "../../../protocol/heatmap.ts";
import { type Cell, counted, grouped, oneLine, outputWidth, paint, shortPath, table } from "../terminal.ts";
import { heatStep, hotspotsOf, type LocatedHotspot, ticks, totalsOf } from "./scale.ts";

const BARS: string = " ▁▂▃▄▅▆▇█";
const STEPS_PER_ROW: number = BARS.length - 1;
const CHART_ROWS: number = 4;
const WIDEST_CHART: number = 160;
const LISTED_FILES: number = 15;
/** Cool to hot, each legible on a dark background and on a light one. */
const RAMP: readonly number[] = [67, 67, 73, 107, 178, 208, 202, 196, 161];
const LEVEL_COLOURS: Record<FunctionHeat["level"], number> = { flat: 67, simple: 73, branchy: 178, tangled: 202 };

export function heatText(heat: Heat): string[] {
  const heading = `${paint("bold", shortPath(heat.path))}  ${paint("dim", totalsOf(heat))}`;
  if (heat.kind === "file") return [heading, "", ...fileText(heat)];
  return [heading, "", ...directoryText(heat), ...(heat.note ? ["", `note: ${oneLine(heat.note)}`] : [])];
}

function fileText(file: FileHeat): string[] {
  if (file.lineCount === 0) return ["The file is empty."];
  const width = Math.min(outputWidth(), WIDEST_CHART);
  const columnOf = (line: number): number => Math.floor(((line - 1) * width) / file.lineCount);
  const cells = resample(file.scores, width);
  const rows = Array.from({ length: CHART_ROWS }, (_, row) => strip(cells, CHART_ROWS - 1 - row, CHART_ROWS));
  const ranks = file.hotspots.map(({ line, endLine }, index) => ({
    column: columnOf((line + endLine) / 2 + 0.5),
    text: `#${index + 1}`,
  }));
  const numbers = ticks(file.lineCount, width / 10).map((line) => ({ column: columnOf(line), text: String(line) }));
  const axis = Array.from(cells, (_, at) => (numbers.some(({ column }) => column === at) ? "┬" : "─")).join("");
  return [
    ...(ranks.length > 0 ? [paint("bold", labelRow(ranks, width))] : []),
    ...rows.filter(({ text }) => text.trim() !== "").map(({ painted }) => painted),
    paint("dim", axis),
    paint("dim", labelRow(numbers, width)),
    "",
    ...hotspotTable(file.hotspots, "lines", ({ line, endLine }) => `${line}-${endLine}`),
  ];
}

function directoryText(directory: DirectoryHeat): string[] {
  if (directory.files.length === 0) return ["It holds no source file in a language that WaveScope parses."];
  const width = Math.min(48, Math.floor(outputWidth() * 0.35));
  const rows = directory.files
    .slice(0, LISTED_FILES)
    .map(({ path, bits, lineCount, scores }) => [
      number(bits),
      { ...number(lineCount), style: "dim" as const },
      strip(resample(scores, width), 0, 1),
      shortPath(path),
    ]);
  const rest = directory.files.length - rows.length;
  return [
    ...table([headings(["bits", "lines"], ["first line to last", "file"]), ...rows]),
    ...(rest > 0 ? [paint("dim", `and ${counted(rest, "cooler file")}`)] : []),
    "",
    ...hotspotTable(hotspotsOf(directory), "place", ({ path, line }: LocatedHotspot) => `${shortPath(path)}:${line}`),
  ];
}

function hotspotTable<Spot extends FunctionHeat>(
  spots: Spot[],
  place: string,
  placeOf: (spot: Spot) => string,
): string[] {
  if (spots.length === 0) return ["No hotspots: no function has a branch."];
  const rows = spots.map((spot, index) => [
    { ...number(index + 1), style: "bold" as const },
    number(spot.bits),
    { text: spot.level, style: LEVEL_COLOURS[spot.level] },
    { text: spot.sparkline, style: "dim" as const },
    { text: placeOf(spot), style: "cyan" as const },
    oneLine(spot.label),
  ]);
  return table([headings(["#", "bits"], ["level", "shape", place, "function"]), ...rows]);
}

/** One row of a bar chart `rows` high, counted from the bottom. */
function strip(scores: number[], row: number, rows: number): { text: string; painted: string } {
  const bars = scores.map((score) => {
    const height = heatStep(score, rows * STEPS_PER_ROW) - row * STEPS_PER_ROW;
    return BARS[Math.max(0, Math.min(STEPS_PER_ROW, height))]!;
  });
  const colour = (index: number): number => RAMP[heatStep(scores[index]!, RAMP.length - 1)]!;
  return {
    text: bars.join(""),
    painted: bars.map((bar, index) => (bar === " " ? bar : paint(colour(index), bar))).join(""),
  };
}

/** Where labels would touch, the earlier one stays. */
function labelRow(labels: { column: number; text: string }[], width: number): string {
  let row = " ".repeat(width);
  for (const { column, text } of labels) {
    const start = Math.max(0, Math.min(width - text.length, column - (text.length >> 1)));
    const isFree = row.slice(Math.max(0, start - 1), start + text.length + 1).trim() === "";
    if (isFree) row = row.slice(0, start) + text + row.slice(start + text.length);
  }
  return row.trimEnd();
}

function number(value: number): Cell {
  return { text: grouped(value), alignRight: true };
}

function headings(ofNumbers: string[], others: string[]): Cell[] {
  return [...ofNumbers, ...others].map((text, index) => ({ text, style: "dim", alignRight: index < ofNumbers.length }));
}
