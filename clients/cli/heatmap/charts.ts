// The page's pictures, as SVG whose colours come from the style sheet.
import { type HeatSource, resample } from "../../../protocol/heatmap.ts";
import { html, type Markup } from "./markup.ts";
import { heatStep } from "./scale.ts";

export const HEAT_STEPS: number = 8;
const BAR_STEPS: number = 40;
const SHADES: number = 12;

export function heatChart(scores: number[], mostBars: number): Markup {
  const cells = resample(scores, Math.min(scores.length, mostBars));
  const bars = cells.map((score, column) => {
    const height = heatStep(score, BAR_STEPS);
    return { shade: heatStep(score, HEAT_STEPS), outline: `M${column} ${BAR_STEPS}h1v-${height}h-1z` };
  });
  const paths = [...byShade(bars)].map(([shade, outline]) => html`<path class="h${shade}" d="${outline}"/>`);
  return picture("heat", "Heat by line", cells.length, BAR_STEPS, paths);
}

/** Each scale is shaded against its own strongest coefficients, or the coarse scales would drown the fine ones. */
export function scalogramChart(scalogram: HeatSource["scalogram"]): Markup {
  const cells = scalogram.flatMap(({ coefficients }, row) => {
    const sizes = coefficients.map(Math.abs).sort((one, other) => one - other);
    const strong = sizes[Math.floor(sizes.length * 0.98)] || sizes.at(-1) || 1;
    return coefficients.map((value, column) => ({
      shade: Math.round(SHADES * Math.max(-1, Math.min(1, value / strong))),
      outline: `M${column} ${row}h1v1h-1z`,
    }));
  });
  const paths = [...byShade(cells)].map(([shade, outline]) => {
    const opacity = (Math.abs(shade) / SHADES).toFixed(2);
    return html`<path class="${shade > 0 ? "peak" : "trough"}" opacity="${opacity}" d="${outline}"/>`;
  });
  const columns = scalogram[0]?.coefficients.length ?? 0;
  return picture("scalogram", "Wavelet coefficients by line and scale", columns, scalogram.length, paths);
}

/** One path for each shade keeps the page small. Shade 0 is not drawn. */
function byShade(cells: { shade: number; outline: string }[]): Map<number, string> {
  const outlines = new Map<number, string>();
  for (const { shade, outline } of cells) if (shade !== 0) outlines.set(shade, (outlines.get(shade) ?? "") + outline);
  return outlines;
}

function picture(kind: string, title: string, width: number, height: number, paths: Markup[]): Markup {
  return html`<svg class="${kind}" role="img" aria-label="${title}" viewBox="0 0 ${Math.max(1, width)} ${height}" preserveAspectRatio="none">${paths}</svg>`;
}
