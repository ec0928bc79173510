import fc from "fast-check";
import { expect, test } from "vitest";
import { keepBest, keepTop } from "../../../server/zoom/text.ts";

test("keepTop keeps what keepBest does of items that cost one each, ties too", () => {
  const agree = (values, count) => {
    const [items, worth] = [[...values.keys()], (item) => values[item]];
    expect(keepTop(items, worth, count)).toEqual(keepBest(items, worth, () => 1, count));
  };
  fc.assert(fc.property(fc.array(fc.nat(4), { maxLength: 20 }), fc.nat(5), agree));
});
