// From a draft to the summary that the graph reads.
import { type FileSummary, SECTIONS, type Section } from "../usage/summary.ts";
import { Op } from "../usage/terms.ts";
import { type Draft, KINDS, offsetsWith, symbolsById } from "./draft.ts";
import { TERM_WIDTH } from "./pool.ts";

const NAMES = Object.keys(SECTIONS) as Section[];

const drafts = new WeakMap<FileSummary["data"], Draft>();

/** The draft that a summary was made from, if it is a version of a followed buffer. */
export function draftOf({ data }: FileSummary): Draft | undefined {
  return drafts.get(data);
}

export function emit(language: string, draft: Draft): FileSummary {
  const { pool } = draft;
  const cellsOf = (name: Section): Uint32Array =>
    name === "strings" ? pool.stringEnds.used : name === "terms" ? pool.terms.used : draft[name];
  const bounds = [NAMES.length + 1];
  for (const name of NAMES) bounds.push(bounds.at(-1)! + cellsOf(name).length);
  const data = new Uint32Array(bounds.at(-1)!);
  data.set(bounds);
  const numbers = symbolsById(draft);
  for (const [index, name] of NAMES.entries()) {
    const cells = data.subarray(bounds[index], bounds[index + 1]);
    cells.set(cellsOf(name));
    if (name === "terms") numberOperands(cells, pool.symbolCells.used, numbers);
    else if (name !== "strings")
      for (const offset of offsetsWith(name, "symbol?")) numberColumn(cells, offset, KINDS[name].length, numbers);
  }
  drafts.set(data, draft);
  return { language, text: pool.text, data };
}

function numberColumn(cells: Uint32Array, offset: number, width: number, numbers: Uint32Array): void {
  for (let at = offset; at < cells.length; at += width)
    cells[at] = cells[at]! < numbers.length ? numbers[cells[at]!]! : 0;
}

/** The term of a symbol that this version lacks becomes unknown. */
function numberOperands(terms: Uint32Array, symbolCells: Uint32Array, numbers: Uint32Array): void {
  for (const at of symbolCells) {
    const number = terms[at]! < numbers.length ? numbers[terms[at]!]! : 0;
    const start = at - (at % TERM_WIDTH);
    if (number > 0) terms[at] = number - 1;
    else terms.fill(0, start, start + TERM_WIDTH)[start] = Op.unknown;
  }
}
