// The three bands of a wavelet context. Each takes the room that it may fill, in characters of JSON.

import type { Declaration } from "../syntax/facts.ts";
import { shorten, showLine } from "../text/shortening.ts";
import { findPeaks } from "../wavelet/peaks.ts";
import type { Analysis } from "./analysis.ts";
import { declaredIn, type LineRange } from "./outline.ts";
import { describeSection, sections } from "./sections.ts";
import { declarationWeight } from "./signal.ts";
import { indentFor, jsonCost, keepBest } from "./text.ts";

export interface Band {
  readonly range: LineRange;
  readonly content: string;
  readonly truncated?: true;
}

const MEDIUM_SCALES: readonly number[] = [4, 8, 16];
const MAX_SIGNATURE_LENGTH = 100;
/** Tried in turn until the coarse band fits. */
const NAMES_PER_SECTION: readonly number[] = [Infinity, 256, 64, 16, 4, 1];

/** The raw lines. Where they do not fit, the range narrows around `centre`. */
export function fineBand({ lines }: Analysis, range: LineRange, centre: number, room: number): Band {
  const rows = lines.slice(range[0], range[1] + 1).map((line) => showLine(line));
  const content = rows.join("\n");
  if (fits(content, room)) return { range, content };
  const nearness = (offset: number): number => -Math.abs(range[0] + offset - centre);
  const kept = keepBest([...rows.keys()], nearness, (offset) => jsonCost(rows[offset]!), room);
  const narrowed: LineRange = kept.length > 0 ? [range[0] + kept[0]!, range[0] + kept.at(-1)!] : [centre, centre];
  return { range: narrowed, content: kept.map((offset) => rows[offset]).join("\n"), truncated: true };
}

/** One row per declaration. Where they do not fit, the strongest at the medium scales stay. */
export function mediumBand(analysis: Analysis, range: LineRange, room: number): Band {
  const declarations = declaredIn(analysis.facts, range);
  const content = declarations.map(signatureRow).join("\n");
  if (fits(content, room)) return { range, content };
  const peaks = findPeaks(analysis.transform, range[0], range[1], MEDIUM_SCALES);
  const coefficients = new Map(peaks.map(({ position, coefficient }) => [position, coefficient]));
  const worth = (declaration: Declaration): number =>
    (coefficients.get(declaration.line) ?? 0) + declarationWeight(declaration);
  const kept = keepBest(declarations, worth, (declaration) => jsonCost(signatureRow(declaration)), room);
  return { range, content: kept.map(signatureRow).join("\n"), truncated: true };
}

/** One row per section. Where they do not fit, each names fewer declarations. */
export function coarseBand(analysis: Analysis, range: LineRange, room: number): Band {
  const parts = analysis.lines.length === 0 ? [] : sections(analysis, range);
  let content = "";
  for (const maxNames of NAMES_PER_SECTION) {
    content = parts.map((section) => sectionRow(analysis, section, maxNames)).join("\n");
    if (fits(content, room)) return maxNames === Infinity ? { range, content } : { range, content, truncated: true };
  }
  return { range, content: shorten(content, Math.floor(room / 2)), truncated: true };
}

export function signatureRow(declaration: Declaration): string {
  return `[${declaration.line}] ${indentFor(declaration.depth)}${briefSignature(declaration)}`;
}

function briefSignature({ signature, name, label }: Declaration): string {
  // A Lisp form without parameters says no more than its label.
  if (signature === `(${label})`) return shorten(label, MAX_SIGNATURE_LENGTH);
  const cut = shorten(signature, MAX_SIGNATURE_LENGTH);
  // Type parameters or a return type can fill the whole row before the name comes.
  return cut === signature || cut.includes(name) ? cut : shorten(`${label}: ${signature}`, MAX_SIGNATURE_LENGTH);
}

export function sectionRow(analysis: Analysis, section: LineRange, maxNames: number): string {
  return `[${section[0]}-${section[1]}] ${describeSection(analysis, section, maxNames)}`;
}

function fits(content: string, room: number): boolean {
  const longestEscape = "\\u0000".length;
  return content.length * longestEscape <= room || (content.length <= room && jsonCost(content) <= room);
}
