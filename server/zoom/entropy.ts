// How tangled a declaration is: the bits that the Haar details of its branches cost.
import { HOTSPOT_COUNT } from "../../protocol/heatmap.ts";
import { type Declaration, type Facts, LineFlag } from "../syntax/facts.ts";
import { bitCost, quantise } from "../wavelet/bit-cost.ts";
import { haarDetails } from "../wavelet/haar.ts";
import { type Analysis, oncePerAnalysis } from "./analysis.ts";
import { isFunction, isValue } from "./outline.ts";

type EntropyLevel = "flat" | "simple" | "branchy" | "tangled";

interface Entropy {
  readonly bits: number;
  /** Where the branches lie, from the first line to the last, as in `▁▃▇▂`. */
  readonly sparkline: string;
  /** The bits of each Haar level, finest first; `span` is the lines that one detail covers. */
  readonly byScale: readonly { readonly span: number; readonly bits: number }[];
}

export interface DeclarationEntropy extends Entropy {
  readonly declaration: Declaration;
  /** A class takes the level of its most tangled function: many simple methods do not make it tangled. */
  readonly level: EntropyLevel;
  /** 1 for the most bits. Functions are ranked among the file's functions, classes among its classes. */
  readonly rank: number;
  readonly rankedAmong: number;
}

export interface Hotspot {
  readonly label: string;
  readonly line: number;
  readonly endLine: number;
  readonly bits: number;
}

const LEVELS = 4;
/** Longer runs of lines without a branch count as this long, so that length alone costs nothing. */
const MAX_GAP = 2;
const MAX_NESTING = 7;
const MAX_BRANCHES = 31;
const BRANCHY_BITS = 40;
const TANGLED_BITS = 70;
const SPARKS = "▁▂▃▄▅▆▇█";
const MAX_SPARKLINE_LENGTH = 8;

export function entropyOf({ facts }: Pick<Analysis, "facts">, declaration: Declaration): Entropy {
  return recall(branchProfile(facts, declaration));
}

/** The entropy of every class and function, in the order of their declarations. */
export const entropies: (analysis: Analysis) => readonly DeclarationEntropy[] = oncePerAnalysis((analysis) => {
  const entries = analysis.facts.declarations
    .filter((declaration) => !isValue(declaration) && declaration.kind !== "heading")
    .map((declaration) => {
      const { bits, sparkline, byScale } = entropyOf(analysis, declaration);
      return { declaration, bits, sparkline, byScale, level: levelOf(bits), rank: 0, rankedAmong: 0 };
    });
  for (const functions of [true, false]) {
    const group = entries.filter(({ declaration }) => isFunction(declaration) === functions);
    for (const [index, entry] of group.sort((a, b) => b.bits - a.bits).entries()) {
      entry.rank = index + 1;
      entry.rankedAmong = group.length;
    }
  }
  for (const [index, entry] of entries.entries()) {
    if (!isFunction(entry.declaration)) entry.level = levelOf(worstMemberBits(entries, index));
  }
  return entries;
});

/** The functions of highest entropy, highest first. One without a branch is never among them. */
export function hotspots(analysis: Analysis): Hotspot[] {
  return entropies(analysis)
    .filter(({ declaration, bits, rank }) => isFunction(declaration) && bits > 0 && rank <= HOTSPOT_COUNT)
    .sort((a, b) => a.rank - b.rank)
    .map(({ declaration: { label, line, endLine }, bits }) => ({ label, line, endLine, bits }));
}

export function levelOf(bits: number): EntropyLevel {
  if (bits === 0) return "flat";
  if (bits < BRANCHY_BITS) return "simple";
  return bits < TANGLED_BITS ? "branchy" : "tangled";
}

function worstMemberBits(entries: readonly DeclarationEntropy[], parent: number): number {
  const { depth, endLine } = entries[parent]!.declaration;
  let worst = 0;
  for (let index = parent + 1; index < entries.length; index++) {
    const { declaration, bits } = entries[index]!;
    if (declaration.depth <= depth || declaration.startLine > endLine) break;
    if (isFunction(declaration)) worst = Math.max(worst, bits);
  }
  return worst;
}

let scratch = Buffer.alloc(1024);

/**
 * One character for each line of code, which packs its branches and their nesting within the declaration.
 * Comments and blank lines are left out, so they are free.
 */
function branchProfile({ branches, lineFlags, indents }: Facts, { line: first, endLine }: Declaration): string {
  if (scratch.length <= endLine - first) scratch = Buffer.alloc(2 * (endLine - first + 1));
  let count = 0;
  for (let line = first; line <= endLine; line++) {
    if ((lineFlags[line]! & LineFlag.code) === 0) continue;
    const nesting = Math.max(1, Math.min(MAX_NESTING, indents[line]! - indents[first]!));
    scratch[count++] = branches[line] === 0 ? 0 : pack(Math.min(MAX_BRANCHES, branches[line]!), nesting);
  }
  return scratch.toString("latin1", 0, count);
}

const pack = (branches: number, nesting: number): number => (branches << 3) | nesting;
const branchesOf = (packed: number): number => packed >> 3;
const nestingOf = (packed: number): number => packed & MAX_NESTING;

// Entropy depends on the profile alone, so after an edit only the declarations that it touched are costed again.
const MAX_REMEMBERED_SIZE = 1_000_000;
const ENTRY_OVERHEAD = 100;
const remembered = new Map<string, Entropy>();
let rememberedSize = 0;

function recall(profile: string): Entropy {
  let entropy = remembered.get(profile);
  if (!entropy) {
    if (rememberedSize > MAX_REMEMBERED_SIZE) {
      remembered.clear();
      rememberedSize = 0;
    }
    entropy = measure(Buffer.from(profile, "latin1"));
    remembered.set(profile, entropy);
    rememberedSize += profile.length + ENTRY_OVERHEAD;
  }
  return entropy;
}

function measure(profile: Uint8Array): Entropy {
  const scores: number[] = [];
  let gap = 0;
  for (const packed of profile) {
    gap = packed === 0 ? gap + 1 : 0;
    if (gap <= MAX_GAP) scores.push(branchesOf(packed) * nestingOf(packed));
  }
  const bands = scores.some((score) => score > 0) ? haarDetails(scores, LEVELS) : [];
  const byScale = bands.map((details, level) => ({ span: 2 << level, bits: bitCost(quantise(details, 1), 0).bitCost }));
  return {
    bits: byScale.reduce((sum, { bits }) => sum + bits, 0),
    sparkline: sparklineOf(profile.map(branchesOf)),
    byScale,
  };
}

/** Heights are absolute, so that two sparklines compare: the tallest is a branch on every line. */
function sparklineOf(branches: Uint8Array): string {
  const cells = Math.min(MAX_SPARKLINE_LENGTH, Math.ceil(branches.length / 2));
  const edge = (cell: number): number => Math.floor((cell * branches.length) / cells);
  const tallest = SPARKS.length - 1;
  let sparkline = "";
  for (let cell = 0; cell < cells; cell++) {
    const part = branches.subarray(edge(cell), edge(cell + 1));
    const density = part.reduce((sum, count) => sum + count, 0) / part.length;
    sparkline += SPARKS[Math.min(tallest, Math.ceil(density * tallest))];
  }
  return sparkline || SPARKS[0]!;
}
