// Facts for a change that does not parse: the last good ones, shifted, and a best guess for the changed lines alone.
import type { Lines } from "../../../protocol/lines.ts";
import type { Declaration } from "../facts.ts";
import { updateIndents } from "../indents.ts";
import { byStart } from "../line-flags.ts";
import { moved, renest, shifted } from "../nesting.ts";
import { type Change, carryOver } from "./change.ts";
import type { Layout } from "./layout.ts";
import { reachOf, type Skeleton } from "./skeleton.ts";
import { shiftAt } from "./splice.ts";
import type { Version } from "./version.ts";

/** `part` is what recovery made of the skeleton. */
export function patch(old: Version, lines: Lines, change: Change, skeleton: Skeleton, part: Version): Version {
  const { start, oldEnd, newEnd } = change;
  const { first, last } = reachOf(old, change);
  const withGuess = (key: "lineFlags" | "branches"): Uint8Array => {
    const values = carryOver(old.facts[key], change);
    values.set(part.facts[key].subarray(skeleton.changeAt, skeleton.changeAt + newEnd - start), start);
    return values;
  };
  const lineFlags = withGuess("lineFlags");
  const { rows } = skeleton;
  const guesses = part.facts.declarations.map((one) =>
    moved(one, rows[one.startLine]!, rows[one.line]!, rows[one.endLine]!),
  );
  const damaged = carryOver(old.damaged, change).fill(1, first, last + newEnd - oldEnd + 1);
  const facts = {
    ...old.facts,
    clean: false,
    lineCount: lines.length,
    declarations: patchDeclarations(old.facts.declarations, lines, change, first, guesses, damaged),
    lineFlags,
    branches: withGuess("branches"),
    indents: updateIndents(old.lines, old.facts.indents, lines, lineFlags, change),
  };
  const exported = old.exported.map(({ name, line }) => ({ name, line: line + shiftAt(line, change) }));
  return { ...old, lines, facts, layout: patchLayout(old.layout, change, skeleton, first, last), damaged, exported };
}

function patchDeclarations(
  old: readonly Declaration[],
  lines: Lines,
  change: Change,
  codeBefore: number,
  guesses: readonly Declaration[],
  damaged: Uint8Array,
): Declaration[] {
  const { start, oldEnd, newEnd } = change;
  const found = guesses.filter(({ line }) => line >= start && line < newEnd);
  const above: Declaration[] = [];
  const below: Declaration[] = [];
  for (const one of old) {
    if (one.startLine >= oldEnd) below.push(shifted(one, newEnd - oldEnd));
    else if (one.endLine < codeBefore) above.push(one);
    else {
      const survivor = survive(one, lines, change, guesses);
      const twin = survivor && found.findIndex(({ line }) => line === survivor.line);
      // A half-typed header misleads recovery about where the body ends, which the last good parse knows.
      if (survivor && twin! >= 0 && one.endLine >= oldEnd) {
        found[twin!] = { ...found[twin!]!, endLine: survivor.endLine, endColumn: survivor.endColumn };
      } else if (survivor && twin! < 0 && lines[survivor.line]!.includes(survivor.name.split(" ").at(-1)!)) {
        found.push(survivor);
      }
    }
  }
  for (const { startLine } of found) if (startLine >= codeBefore) damaged[startLine] = 1;
  return renest([...above, ...found, ...below].sort(byStart));
}

/** A declaration that the change touches or lies in, on the new lines. */
function survive(
  one: Declaration,
  lines: Lines,
  change: Change,
  guesses: readonly Declaration[],
): Declaration | undefined {
  const { start, oldEnd, newEnd } = change;
  const place = (line: number): number =>
    line < oldEnd ? Math.min(line, Math.max(start, newEnd - 1)) : line + newEnd - oldEnd;
  if (one.line >= newEnd && one.line < oldEnd) return undefined;
  const placed = moved(one, place(one.startLine), place(one.line), place(one.endLine));
  if (one.endLine >= oldEnd) return placed;
  const guess = guesses.find(({ line, name }) => line === placed.line && name === one.name);
  const endLine = Math.max(placed.line, Math.min(guess?.endLine ?? placed.endLine, newEnd - 1));
  return { ...placed, endLine, endColumn: lines[endLine]!.length };
}

/** Units around the change grow with it; those that start or end within its reach can no longer be left out. */
function patchLayout(old: Layout, change: Change, { rows }: Skeleton, first: number, last: number): Layout {
  const lengths = carryOver(old.lengths, change);
  const spans = carryOver(old.spans, change);
  const shift = change.newEnd - change.oldEnd;
  for (const row of rows) {
    const after = row + spans[row]!;
    if (row < change.start && after > change.start)
      spans[row] = (after >= change.oldEnd ? after + shift : change.start) - row;
    const end = row + lengths[row]!;
    if (row > last + shift || end === row || end <= first) continue;
    lengths[row] = row < first && end > last ? end - row + shift : 0;
  }
  return { lengths, spans, contexts: carryOver(old.contexts, change) };
}
