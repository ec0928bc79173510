import { describe, expect, test } from "vitest";
import { entropies, hotspots } from "../../../server/zoom/entropy.ts";
import { lineScores } from "../../../server/zoom/heatmap.ts";
import { analysed } from "../../support/analysed.ts";
import { SHOP } from "../../support/shop.ts";

const byName = async (text) =>
  Object.fromEntries(entropies(await analysed(text)).map((entry) => [entry.declaration.name, entry]));
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

describe("a function's entropy", () => {
  test("tells tangled from merely long", async () => {
    const long = `def long(x):\n${`${"    a = b\n".repeat(60)}    if x: y()\n`.repeat(3)}`;
    const found = await byName(`${SHOP}${long}def straight():\n${"    a = b\n".repeat(300)}`);
    expect(found.quote).toMatchObject({ level: "tangled", rank: 1 });
    expect(found.long.level).toBe("simple");
    expect(found.straight).toMatchObject({ bits: 0, level: "flat", sparkline: "▁▁▁▁▁▁▁▁" });
    expect(found.quote.bits).toBe(found.quote.byScale.reduce((sum, { bits }) => sum + bits, 0));
  });

  test("stays the same when it moves, is indented or gains comments", async () => {
    const { quote } = await byName(SHOP);
    const source = SHOP.slice(SHOP.indexOf("def quote"), SHOP.indexOf("# Rounded"));
    const twins = [
      `\n${SHOP}`,
      `class Outer:\n${source.replace(/^(?=.)/gm, "    ")}`,
      source.replace("    if item.fragile", "\n    # Glass.\n$&"),
    ];
    for (const text of twins)
      expect((await byName(text)).quote).toMatchObject({ bits: quote.bits, sparkline: quote.sparkline });
  });

  test("counts the branches of a one-line function", async () => {
    expect((await byName("def pick(a, b): return a if a and b else b\n")).pick.bits).toBeGreaterThan(0);
  });

  test("does not make a class tangled for having many simple methods", async () => {
    const methods = Array.from(
      { length: 40 },
      (_, at) => `    def m${at}(self):\n        if self.x:\n            return 1\n`,
    );
    const { Wide, m0 } = await byName(`class Wide:\n${methods.join("")}`);
    expect(Wide.bits).toBeGreaterThan(10 * m0.bits);
    expect([Wide.level, Wide.rankedAmong, m0.rankedAmong]).toEqual(["simple", 1, 40]);
  });
});

test("hotspots are the functions that branch, the most tangled first", async () => {
  expect(hotspots(await analysed(SHOP)).map(({ label }) => label)).toEqual(["def quote", "def total"]);
});

describe("line scores", () => {
  test("are high all through a tangle, and 0 in a run of small declarations", async () => {
    const run = Array.from({ length: 20 }, (_, at) => `def f${at}():\n    return 1\n`).join("");
    const scores = lineScores(await analysed(SHOP + run));
    expect(Math.min(...scores.slice(23, 32))).toBeGreaterThan(1.4);
    expect(mean(scores.slice(-40))).toBe(0);
  });

  test("stay as they were when a line is inserted at the top", async () => {
    const scores = lineScores(await analysed(`if x: y()\n${SHOP}`));
    expect(lineScores(await analysed(`# new\nif x: y()\n${SHOP}`)).slice(1)).toEqual(scores);
  });

  test("lose their faintest with lossy bits", async () => {
    const analysis = await analysed(SHOP);
    expect(lineScores(analysis)[14]).toBeGreaterThan(0);
    expect(lineScores(analysis, undefined, 6)[14]).toBe(0);
    expect(lineScores(analysis, undefined, 6)[27]).toBeGreaterThan(1);
  });
});
