import { diffArrays } from "diff";
import fc from "fast-check";
import { expect, test } from "vitest";
import { hunksBetween, trimmed } from "../../../server/text/line-diff.ts";

const text = fc.array(fc.constantFrom("a", "b", "c", ""), { maxLength: 30, size: "max" });

test("the hunks are those of the diff package", () => {
  const isAlike = (before, after) => {
    const whole = trimmed(before, after, { start: 0, end: before.length, newStart: 0, newEnd: after.length });
    const changes = whole
      ? diffArrays(before.slice(whole.start, whole.end), after.slice(whole.newStart, whole.newEnd), {
          comparator: Object.is,
        })
      : [];
    const expected = [];
    let [line, newLine] = [whole?.start, whole?.newStart];
    for (const { added, removed, count } of changes) {
      if ((added || removed) && expected.at(-1)?.end !== line) expected.push({ start: line, newStart: newLine });
      [line, newLine] = [line + (added ? 0 : count), newLine + (removed ? 0 : count)];
      if (added || removed) Object.assign(expected.at(-1), { end: line, newEnd: newLine });
    }
    expect(hunksBetween(before, after)).toEqual(expected);
  };
  fc.assert(fc.property(text, text, isAlike), { numRuns: 2000 });
});
