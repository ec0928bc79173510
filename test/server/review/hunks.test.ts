import { expect, test } from "vitest";
import { reviewOf } from "../../support/reviewed.ts";

const hunksOf = async (before, after) =>
  (await reviewOf({ "a.py": before }, { "a.py": after })).text.split("a.py\n").at(-1);

test("edits that lie close together are one hunk, with the lines between and one above", async () => {
  const source = (a, b) => `def f(x):\n    if x:\n        a = ${a}\n\n        keep()\n    return ${b}\n`;
  expect((await hunksOf(source(1, 2), source(3, 4))).split("\n")).toEqual([
    "@2",
    " if x:",
    "-    a = 1",
    "+    a = 3",
    "     keep()",
    "-return 2",
    "+return 4",
  ]);
});

test("a long addition is shown whole if the budget allows", async () => {
  const added = Array.from({ length: 100 }, (_, n) => `call(${n})\n`).join("");
  expect((await hunksOf("", added)).match(/^\+call/gm)).toHaveLength(100);
});

test("a removed function is said to have no use left only if it has none", async () => {
  const files = {
    "a.py": "def used():\n    pass\n\n\ndef unused():\n    return 1\n",
    "b.py": "from a import used\nused()\n",
  };
  const { text } = await reviewOf(files, { "a.py": "x = 1\n" });
  expect(text).toContain("removed unused: no use is left");
  expect(text).toContain("removed used: def used()");
});
