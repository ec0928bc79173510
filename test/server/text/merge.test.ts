import fc from "fast-check";
import { expect, test } from "vitest";
import { describeChangedLines, hunksBetween, lineAfter } from "../../../server/text/line-diff.ts";
import { mergeLines, withEdits } from "../../../server/text/merge.ts";

const merged = (base, buffer, disk) => withEdits(buffer, mergeLines(base, buffer, disk).edits);
const words = (text) => text?.split(" ").filter(Boolean);
const CONFLICT = /^<{7} buffer$|^={7}$|^>{7} disk$/;

test.each([
  ["a b c", "A b c", "a b C", "A b C"],
  ["a b c", "A b c", "a B c", "A B c"],
  ["a b c", "a B c", "a B c d", "a B c d"],
  ["a b c", "a b x c", "b c", "b x c"],
  ["a b c", "a X c", "a Y c", "a <<<<<<< buffer X ======= Y >>>>>>> disk c"],
  ["a b c", "a c", "a Y c", "a <<<<<<< buffer ======= Y >>>>>>> disk c"],
  ["a", "a x", "a y", "a <<<<<<< buffer x ======= y >>>>>>> disk"],
  [undefined, "a x c", "a c", "a <<<<<<< buffer x ======= >>>>>>> disk c"],
])("from %s, %s and %s merge to %s", (base, buffer, disk, expected) => {
  expect(merged(words(base), words(buffer), words(disk)).join(" ")).toBe(expected);
});

test("a merge keeps every line that a side added, and brings back none that a side removed but in a conflict", () => {
  const base = [..."abcdefghijkl"];
  const changes = fc.array(fc.tuple(fc.nat(12), fc.nat(2), fc.nat(2)), { maxLength: 4 });
  const changed = (side, steps) =>
    steps.reduce(
      (lines, [at, removed, added], step) =>
        lines.toSpliced(at, removed, ...Array.from({ length: added }, (_, index) => `${side}${step}.${index}`)),
      base,
    );
  const holds = fc.property(changes, changes, (mine, theirs) => {
    const [buffer, disk] = [changed("mine", mine), changed("theirs", theirs)];
    const { edits, conflicts } = mergeLines(base, buffer, disk);
    const result = withEdits(buffer, edits);
    const kept = [...buffer, ...disk].filter(
      (line) => !base.includes(line) || (buffer.includes(line) && disk.includes(line)),
    );
    expect(result).toEqual(expect.arrayContaining(kept));
    if (conflicts.length === 0) expect(result.toSorted()).toEqual([...new Set(kept)].sort());
    expect(conflicts.map((line) => result[line])).toEqual(conflicts.map(() => "<<<<<<< buffer"));
    expect(result.filter((line) => CONFLICT.test(line))).toHaveLength(3 * conflicts.length);
    expect(merged(base, base, disk)).toEqual(disk);
  });
  fc.assert(holds, { seed: 3, numRuns: 2000 });
});

test("a line is followed through a change too large for the shortest edit", () => {
  const before = Array.from({ length: 3000 }, (_, line) => `line ${line}`);
  const after = before.flatMap((line, index) => (index % 3 === 0 ? [`new ${index}`, line] : line));
  const hunks = hunksBetween(before, after);
  expect(before.map((_, line) => after[lineAfter(hunks, line)])).toEqual(before);
  expect(describeChangedLines(before, after)).toBe("lines 1, 5, 9, 13, 17, 21 and 994 more places");
});
