// Compares replies with the truth. `ask(tool, arguments)` gives a reply's text.

import { detectLanguage } from "../../../../server/syntax/detect.ts";
import { parseText } from "../../../../server/syntax/parse.ts";
import { analyse } from "../../../../server/zoom/analysis.ts";
import { entropyOf } from "../../../../server/zoom/entropy.ts";

export class Share {
  total = 0;
  misses = [];

  count(holds, { source, lines }, line) {
    this.total++;
    if (!holds) this.misses.push(`${source}:${line + 1}: ${lines[line]?.trim().slice(0, 110)}`);
  }

  get value() {
    return this.total === 0 ? undefined : 1 - this.misses.length / this.total;
  }
}

const length = ({ line, endLine }) => endLine - line + 1;
const within = ([first, last], { line }) => first <= line && line <= last;
/** Judges differ from the source in spaces, letter case and how much of a qualified name they give. */
const plain = (text) => text.replace(/\s/g, "").toLowerCase();
const names = (row, { name }) => plain(row).includes(plain(name).split(/[.:]/).findLast(Boolean) ?? name);

export async function scorePositions(ask, file, { onTarget, longest }) {
  const { declarations, allowed } = file.truth;
  const { positions } = JSON.parse(await ask("get_important_positions", { file: file.path }));
  const right = new Set([...allowed, ...declarations.map(({ line }) => line)]);
  for (const { position } of positions) onTarget.count(right.has(position), file, position);
  if (declarations.length < 40) return;
  // One that ties with the sixth is no more among the five longest than the sixth is.
  const sixth = declarations.map(length).sort((a, b) => b - a)[5];
  for (const { line } of declarations.filter((declaration) => length(declaration) > sixth)) {
    longest.count(
      positions.some(({ position }) => position === line),
      file,
      line,
    );
  }
}

/** Scores the view at `center`, and gives its size as a share of the text that it covers. */
export async function scoreView(ask, file, center, { medium, coarse }) {
  const reply = await ask("query_wavelet_context", { file: file.path, center });
  const { bands } = JSON.parse(reply);
  const mediumRows = rowsOf(bands.medium);
  const coarseRows = rowsOf(bands.coarse);
  for (const declaration of file.truth.declarations) {
    const isIn = (rows) => rows.some((row) => within(row.range, declaration) && names(row.text, declaration));
    if (within(bands.medium.range, declaration)) medium.count(isIn(mediumRows), file, declaration.line);
    if (declaration.top && within(bands.coarse.range, declaration))
      coarse?.count(isIn(coarseRows), file, declaration.line);
  }
  const [first, last] = bands.coarse.range;
  return reply.length / file.lines.slice(first, last + 1).join("\n").length;
}

function rowsOf({ content }) {
  return [...content.matchAll(/^\[(\d+)(?:-(\d+))?\](.*)/gm)].map(([, first, last = first, text]) => ({
    range: [+first, +last],
    text,
  }));
}

/** Per function with a body: its complexity, lines and entropy. No reply lists every function, so this asks the library. */
export async function measureFunctions({ path, lines, truth }) {
  const functions = truth.declarations.filter(({ complexity }) => complexity);
  if (functions.length === 0) return [];
  const analysis = analyse(lines, await parseText(detectLanguage(path), lines));
  return functions.map((known) => {
    const found = analysis.facts.declarations.find(({ line, name }) => line === known.line && names(name, known));
    return { complexity: known.complexity, lines: length(known), bits: found ? entropyOf(analysis, found).bits : 0 };
  });
}

/** Spearman's coefficient, with tied values at their mean rank. */
export function rankCorrelation(rows, first, second) {
  const [a, b] = [first, second].map((key) => centredRanks(rows.map((row) => row[key])));
  const dot = (x, y) => x.reduce((sum, value, at) => sum + value * y[at], 0);
  return dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
}

function centredRanks(values) {
  const sorted = values.toSorted((a, b) => a - b);
  const rank = new Map(
    [...new Set(sorted)].map((value) => [value, (sorted.indexOf(value) + sorted.lastIndexOf(value)) / 2]),
  );
  return values.map((value) => rank.get(value) - (values.length - 1) / 2);
}
