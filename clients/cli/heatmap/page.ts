// The heatmap as one HTML page that loads nothing. It reads without its script, which only adds moving by the charts.
import { createHash } from "node:crypto";
import { basename, relative } from "node:path";
import type {
  DirectoryHeat,
  FileHeat,
  FunctionHeat,
  Heat,
  HeatSource,
  HeatSummary,
} from "../../../protocol/heatmap.ts";
import { counted, grouped } from "../terminal.ts";
import { HEAT_STEPS, heatChart, scalogramChart } from "./charts.ts";
import { html, Markup } from "./markup.ts";
import { SCRIPT } from "./page-script.ts";
import { STYLE } from "./page-style.ts";
import { heatStep, hotspotsOf, ticks, totalsOf } from "./scale.ts";

export const GENERATOR = '<meta name="generator" content="WaveScope">';
const LISTED_FILES: number = 300;
const LINES_PER_BLOCK: number = 100;

/** `sources` are the files shown in full: the one file, or a directory's hottest. */
export function heatPage(heat: Heat, sources: FileHeat[]): string {
  const scriptHash = createHash("sha256").update(SCRIPT).digest("base64");
  const views =
    heat.kind === "file"
      ? [fileView(heat, "f0", basename(heat.path))]
      : [
          directoryView(heat, sources),
          ...sources.map((file, index) =>
            fileView(file, `f${index}`, relative(heat.path, file.path), basename(heat.path)),
          ),
        ];
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
${Markup.trusted(GENERATOR)}
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${scriptHash}'">
<title>${basename(heat.path)} · WaveScope</title>
<style>${Markup.trusted(STYLE)}</style>
<body>${views}
<script>${Markup.trusted(SCRIPT)}</script>
</html>
`.text;
}

function fileView(file: FileHeat, id: string, name: string, folder?: string): Markup {
  const hotspots = hotspotList(file.hotspots, ({ line, endLine }) => ({
    href: `#${id}-${line}`,
    place: `${line}–${endLine}`,
  }));
  return html`<section class="view" id="${id}" data-lines="${file.lineCount}">
<header><h1>${folder === undefined ? "" : html`<a href="#files">${folder}</a> / `}${name}</h1><p>${totalsOf(file)}</p></header>
${overview(file, id)}
<aside>${hotspots}${legend()}</aside>
<main class="source" tabindex="0">${sourceBlocks(file, file.source!, id)}</main>
</section>`;
}

function overview({ lineCount, scores, hotspots, source }: FileHeat, id: string): Markup {
  const at = (line: number): string => `left:${((100 * (line - 0.5)) / lineCount).toFixed(2)}%`;
  // The hottest comes last, so that it lies on top.
  const pins = hotspots
    .map(({ line, endLine, level, label }, index) => {
      return html`<a class="rank ${level}" href="#${id}-${line}" title="${label}" style="${at((line + endLine) / 2)}">${index + 1}</a>`;
    })
    .reverse();
  return html`<nav>
<div class="labels"><span>heat</span>${source!.scalogram.map(({ scale }) => html`<i>${scale === 1 ? "scale " : ""}${scale}</i>`)}</div>
<div class="charts">
<div class="pins">${pins}</div>
<div class="track">${heatChart(scores, 600)}${scalogramChart(source!.scalogram)}<div class="window"></div></div>
<div class="axis">${ticks(lineCount, 10).map((line) => html`<span style="${at(line)}">${grouped(line)}</span>`)}</div>
</div>
</nav>`;
}

function sourceBlocks({ scores }: FileHeat, { lines, functions, proseLines }: HeatSource, id: string): Markup[] {
  const declared = new Map(functions.toReversed().map((entry) => [entry.line, entry]));
  const prose = new Set(proseLines);
  const row = (text: string, line: number): Markup => {
    const entry = declared.get(line);
    const kind = `h${heatStep(scores[line - 1]!, HEAT_STEPS)}${prose.has(line) ? " prose" : ""}`;
    if (!entry) return html`<div class="${kind}" data-line="${line}">${text}\n</div>`;
    const badge =
      entry.bits > 0 ? html`<small class="${entry.level}">${grouped(entry.bits)} bits · ${entry.level}</small>` : "";
    return html`<div class="${kind}" data-line="${line}" id="${id}-${line}"><b>${text}</b>${badge}\n</div>`;
  };
  return Array.from({ length: Math.ceil(lines.length / LINES_PER_BLOCK) }, (_, block) => {
    const first = block * LINES_PER_BLOCK;
    const rows = lines.slice(first, first + LINES_PER_BLOCK).map((text, index) => row(text, first + index + 1));
    return html`<div class="block" style="--rows:${rows.length}">${rows}</div>`;
  });
}

function directoryView(directory: DirectoryHeat, sources: FileHeat[]): Markup {
  const viewOf = (path: string): number => sources.findIndex((file) => file.path === path);
  const hotspots = hotspotList(hotspotsOf(directory), ({ path, line }) => ({
    href: `#f${viewOf(path)}-${line}`,
    place: `${basename(path)}:${line}`,
  }));
  const row = ({ path, bits, lineCount, scores }: HeatSummary): Markup => {
    const name = relative(directory.path, path);
    const link = viewOf(path) < 0 ? name : html`<a href="#f${viewOf(path)}">${name}</a>`;
    return html`<tr><td>${link}<td>${grouped(bits)}<td>${grouped(lineCount)}<td>${heatChart(scores, scores.length)}`;
  };
  const rest = directory.files.length - LISTED_FILES;
  return html`<section class="view" id="files">
<header><h1>${basename(directory.path)}</h1><p>${totalsOf(directory)}</p></header>
<aside>${hotspots}${legend()}</aside>
<main><table><tr><th>File<th>Bits<th>Lines<th>Heat, first line to last${directory.files.slice(0, LISTED_FILES).map(row)}</table>
${rest > 0 ? html`<p>and ${counted(rest, "cooler file")}</p>` : ""}${directory.note ? html`<p>${directory.note}</p>` : ""}</main>
</section>`;
}

function hotspotList<Spot extends FunctionHeat>(
  spots: Spot[],
  locate: (spot: Spot) => { href: string; place: string },
): Markup {
  const items = spots.map((spot, index) => {
    const { href, place } = locate(spot);
    const share = `--share:${Math.round((100 * spot.bits) / spots[0]!.bits)}%`;
    return html`<a class="hotspot ${spot.level}" href="${href}" title="${spot.label}" style="${share}"><span class="rank">${index + 1}</span><code>${spot.label}</code><small>${grouped(spot.bits)} bits · ${place}</small></a>`;
  });
  return html`<h2>Hotspots</h2>${items.length > 0 ? items : html`<p>None: no function has a branch.</p>`}`;
}

function legend(): Markup {
  const swatches = Array.from({ length: HEAT_STEPS }, (_, step) => html`<i class="h${step + 1}"></i>`);
  return html`<h2>Reading it</h2>
<p><span class="ramp">${swatches}</span><b>Heat</b> is how irregular the branching is around a line. <b>Bits</b> are what a function's branching costs to encode.</p>
<p><span class="ramp"><i class="trough"></i><i></i><i class="peak"></i></span>The <b>scalogram</b> shows where declarations are sparse or dense, from single lines (scale 1) to whole sections (128).</p>`;
}
