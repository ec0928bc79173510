// What makes a declaration tangled, and where, in plain words.
import { type Declaration, type Facts, LineFlag } from "../../syntax/facts.ts";
import type { Analysis } from "../../zoom/analysis.ts";
import { type DeclarationEntropy, entropies } from "../../zoom/entropy.ts";
import { isFunction } from "../../zoom/outline.ts";
import { counted } from "../../zoom/text.ts";

/** The lines within which branches count as crowded together. */
const CROWD_LINES: number = 10;

export function explain(
  analysis: Analysis,
  { declaration }: DeclarationEntropy,
  code: (text: string) => string,
): string {
  if (isFunction(declaration)) return explainBranches(analysis.facts, declaration);
  const members = entropies(analysis).filter(
    ({ declaration: own }) =>
      isFunction(own) &&
      own.depth > declaration.depth &&
      own.line >= declaration.line &&
      own.line <= declaration.endLine,
  );
  const [worst] = members.toSorted((a, b) => b.bits - a.bits);
  if (!worst?.bits) return explainBranches(analysis.facts, declaration);
  const { name, line } = worst.declaration;
  return `Of its ${counted(members.length, "function")}, ${code(name)} on line ${line + 1} has the most: ${worst.bits} bits.`;
}

function explainBranches({ branches, indents, lineFlags }: Facts, { line: first, endLine }: Declaration): string {
  const branching: number[] = [];
  for (let line = first; line <= endLine; line++) {
    if (branches[line]! > 0 && (lineFlags[line]! & LineFlag.code) !== 0) branching.push(line);
  }
  if (branching.length === 0) return "It has no branch or loop.";
  const sum = (lines: readonly number[]): number => lines.reduce((count, line) => count + branches[line]!, 0);
  const total = sum(branching);
  if (total === 1) return `It has one branch or loop, on line ${branching[0]! + 1}.`;
  const sentences = [`It has ${total} branches, loops and conditions in ${counted(endLine - first + 1, "line")}.`];

  const crowd = branching
    .map((start, index) => branching.slice(index, index + CROWD_LINES).filter((line) => line < start + CROWD_LINES))
    .reduce((most, lines) => (sum(lines) > sum(most) ? lines : most));
  if (sum(crowd) > 2) {
    const place = crowd.length === 1 ? `line ${crowd[0]! + 1}` : `lines ${crowd[0]! + 1}-${crowd.at(-1)! + 1}`;
    sentences.push(`${sum(crowd) === total ? "All" : sum(crowd)} of them crowd into ${place}.`);
  }
  const deepest = branching.reduce((most, line) => (indents[line]! > indents[most]! ? line : most));
  const depth = indents[deepest]! - indents[first]!;
  if (depth > 1) sentences.push(`The deepest is ${depth} levels in, on line ${deepest + 1}.`);
  return sentences.join("\n");
}
