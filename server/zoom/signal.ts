import { type Declaration, type DeclarationKind, type Facts, LineFlag } from "../syntax/facts.ts";

const MAX_SIGNAL = 2;

const TYPE = 1;
const FUNCTION = 0.95;
const VALUE = 0.9;
const KIND_WEIGHTS: Readonly<Record<DeclarationKind, number>> = {
  class: TYPE,
  struct: TYPE,
  interface: TYPE,
  trait: TYPE,
  type: TYPE,
  enum: TYPE,
  impl: TYPE,
  module: TYPE,
  namespace: TYPE,
  heading: TYPE,
  function: FUNCTION,
  method: FUNCTION,
  constructor: FUNCTION,
  macro: FUNCTION,
  constant: VALUE,
  variable: VALUE,
};

/** A one-line declaration scores this, and each doubling of its length adds the step. */
const SHORTEST = 0.38;
const STEP_PER_DOUBLING = 0.15;

/** By the lines since the previous one-liner. */
const CROWDING_BY_GAP: readonly number[] = [0.35, 0.35, 0.6];

const PREAMBLE_FLAGS = LineFlag.import | LineFlag.export | LineFlag.decorator;
const PREAMBLE_WEIGHT = 0.12;
const BRANCH_WEIGHT = 0.02;
const MAX_BRANCHES = 4;

const MAX_DEPTH = 8;
const ATTENUATION = Float64Array.from({ length: 256 }, (_, depth) => 1 / (1 + 0.15 * Math.min(depth, MAX_DEPTH)));

/** One value per line, 0 to 2, for how much structure starts there. */
export function buildSignal(facts: Facts): Float32Array {
  const { lineFlags, branches, indents, lineCount } = facts;
  const signal = new Float32Array(lineCount);
  for (let line = 0; line < lineCount; line++) {
    const isPreamble = (lineFlags[line]! & PREAMBLE_FLAGS) !== 0;
    if (!isPreamble && branches[line] === 0) continue;
    const weight = isPreamble ? PREAMBLE_WEIGHT : BRANCH_WEIGHT * Math.min(branches[line]!, MAX_BRANCHES);
    signal[line] = weight * ATTENUATION[indents[line]!]!;
  }
  let previous: Declaration | undefined;
  for (const declaration of facts.declarations) {
    const { line } = declaration;
    const weight = declarationWeight(declaration) * crowding(declaration, previous);
    signal[line] = Math.max(signal[line]!, weight * ATTENUATION[indents[line]!]!);
    previous = declaration;
  }
  return signal;
}

/** One-liners in a row would add up, at the coarse scales, to more than the longest class. All but the first count less. */
function crowding({ line, startLine, endLine, depth }: Declaration, previous: Declaration | undefined): number {
  if (startLine !== endLine || previous?.depth !== depth || previous.startLine !== previous.endLine) return 1;
  return CROWDING_BY_GAP[line - previous.line] ?? 1;
}

/** What a declaration scores before indentation attenuates it. */
export function declarationWeight({ kind, startLine, endLine }: Declaration): number {
  const lengthFactor = SHORTEST + STEP_PER_DOUBLING * Math.log2(endLine - startLine + 1);
  return Math.min(MAX_SIGNAL, KIND_WEIGHTS[kind] * lengthFactor);
}
