import { expect, test } from "vitest";
import { diffDeclarations } from "../../../server/zoom/declaration-diff.ts";
import { diffPeaks } from "../../../server/zoom/peak-diff.ts";
import { analysed } from "../../support/analysed.ts";
import { SHOP } from "../../support/shop.ts";

const NONE = { added: [], removed: [], modified: [] };
const F = "def f():\n    return 1\n";
const G = "def g():\n    return 2\n";

test.each([
  ["a moved function", F + G, `${G}\n\n${F}`, {}],
  [
    "a changed method, and not its class",
    SHOP,
    SHOP.replace("self.items = []", "self.items = set()"),
    { modified: ["Cart.__init__"] },
  ],
  ["a changed base class", SHOP, SHOP.replace("class Cart:", "class Cart(Base):"), { modified: ["Cart"] }],
  ["a new decorator", F, `@cache\n${F}`, { modified: ["f"] }],
  ["a new class with its members", F, `${F}class A:\n    def m(self): pass\n`, { added: ["A", "A.m"] }],
  [
    "a changed method of a renamed class",
    SHOP,
    SHOP.replace("class Cart", "class Bag").replace("self.add(other)", "pass"),
    { added: ["Bag"], removed: ["Cart"], modified: ["Bag.append"] },
  ],
])("declarations: %s", async (_, before, after, expected) => {
  expect(diffDeclarations(await analysed(before), await analysed(after))).toEqual({ ...NONE, ...expected });
});

test("declarations on one line are told apart, and Go's methods are named by their receiver", async () => {
  const diff = async (path, before, after) =>
    diffDeclarations(await analysed(before, path), await analysed(after, path));
  expect(await diff("a.js", "function a(){1}function b(){2}", "function a(){1}function b(){3}")).toEqual({
    ...NONE,
    modified: ["b"],
  });
  const go = "package p\nfunc (a A) Run() { x() }\nfunc (b B) Run() { y() }\n";
  expect(await diff("a.go", go, go.replace("y()", "z()"))).toEqual({ ...NONE, modified: ["B.Run"] });
});

test("a peak that only slips out of the limit has not been removed", async () => {
  const sized = (f, g) =>
    analysed(`def f():\n${"    x\n".repeat(f)}${"\n".repeat(40 - f)}def g():\n${"    x\n".repeat(g)}`);
  const { changes, summary } = diffPeaks(await sized(20, 10), await sized(10, 20), {
    minCoefficient: 0.3,
    limit: 1,
    window: 2,
  });
  expect(changes.map(({ kind, after }) => [kind, after.label])).toEqual([
    ["magnitudeChanged", "def f"],
    ["magnitudeChanged", "def g"],
  ]);
  expect(summary).toEqual({ added: 0, removed: 0, shifted: 0, magnitudeChanged: 2, unchanged: 0 });
});
