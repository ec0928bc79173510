import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { afterAll, describe, expect, test } from "vitest";
import { rickerBands } from "../../server/zoom/heatmap.ts";
import { analysed } from "../support/analysed.ts";
import { createScratch } from "../support/scratch.ts";
import { SHOP } from "../support/shop.ts";

const LONG = Array.from(
  { length: 10_000 },
  (_, at) => `def step_${at}(x):\n    if x:\n        x += 1\n    return x\n`,
).join("\n");

const git = (...args) =>
  execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.invalid", ...args], {
    cwd: scratch.root,
    env: scratch.env,
  });
const labels = (positions) => positions.map(({ label }) => label);
const DISK = { source: "disk", dirty: false };

const scratch = createScratch({
  "shop.py": SHOP,
  "long.py": LONG,
  "pkg/a.py": "class Alpha:\n    pass\n",
  "blob.bin": "\0\0",
});
git("init", "--quiet");
const agent = await scratch.agent();
afterAll(() => scratch.close());

describe("query_wavelet_context", () => {
  test("gives the three bands, the scope and the peaks, 0-indexed", async () => {
    const reply = await agent.call("query_wavelet_context", { file: "shop.py", center: 11, radius: 40 });
    expect(reply).toMatchObject({ center: 11, clamped: false, scope: ["class Cart", "def add"], document: DISK });
    expect(reply.bands.fine).toEqual({ range: [1, 21], content: SHOP.split("\n").slice(1, 22).join("\n") });
    expect(reply.bands.medium.range).toEqual([0, 31]);
    expect(reply.bands.medium.content.split("\n").slice(0, 3)).toEqual([
      "[4] class Cart",
      "[7]   def __init__(self)",
      "[10]   def add(self, item)",
    ]);
    expect(reply.bands.coarse.content).toMatch(/^\[0-\d+\] .*class Cart.*quote, base_price, checkout/s);
    expect(reply.waveletPeaks[0]).toEqual({
      position: 4,
      label: "class Cart",
      scale: expect.any(Number),
      coefficient: expect.any(Number),
    });
  });

  test("clamps a centre outside the file", async () => {
    const ask = (center) => agent.call("query_wavelet_context", { file: "pkg/a.py", center });
    expect(await ask(99)).toMatchObject({ center: 1, clamped: true, clampedFrom: 99 });
    expect(await ask(-3)).toMatchObject({ center: 0, clamped: true, clampedFrom: -3 });
  });

  test("lists every declaration in the middle of 50,000 lines", async () => {
    const { bands, truncated } = await agent.call("query_wavelet_context", { file: "long.py", center: 25_000 });
    expect(bands.medium.content.split("\n")).toHaveLength(61);
    expect(bands.medium.content).toContain("[25000] def step_5000(x)");
    expect(bands.coarse.content.match(/step_\d+/g)).toHaveLength(121);
    expect(truncated).toBeUndefined();
  });

  test("cuts the widest view around its centre, and says so", async () => {
    scratch.write("wide.py", LONG.slice(0, 60_000).replaceAll("x += 1", `x += 1  # ${'"'.repeat(200)}`));
    const text = await agent.text("query_wavelet_context", { file: "wide.py", center: 2500, radius: 2000 });
    const { bands, truncated, hint } = JSON.parse(text);
    expect(text.length).toBeLessThanOrEqual(40_000);
    expect([truncated, hint]).toEqual([true, expect.stringContaining("smaller radius")]);
    expect(bands.fine.content.split("\n")[2500 - bands.fine.range[0]]).toBe("def step_500(x):");
    expect(bands.fine.content.split("\n")).toHaveLength(bands.fine.range[1] - bands.fine.range[0] + 1);
  });
});

describe("get_important_positions", () => {
  test("ranks a file's declarations, and keeps to the threshold and limit", async () => {
    const ask = async (args) => (await agent.call("get_important_positions", { file: "shop.py", ...args })).positions;
    const all = await ask({});
    expect(labels(all.slice(0, 2)).sort()).toEqual(["class Cart", "def quote"]);
    expect(all.map(({ coefficient }) => coefficient)).toEqual(
      all.map(({ coefficient }) => coefficient).sort((a, b) => b - a),
    );
    expect(await ask({ limit: 2 })).toEqual(all.slice(0, 2));
    expect(await ask({ min_coefficient: 20 })).toEqual([]);
  });

  test("names the files of a directory", async () => {
    expect(await agent.call("get_important_positions", { directory: "pkg" })).toMatchObject({
      positions: [{ filename: "a.py", position: 0, label: "class Alpha" }],
      truncated: false,
    });
  });
});

describe("get_wavelet_coefficients", () => {
  const ask = (args) => agent.call("get_wavelet_coefficients", { file: "pkg/a.py", ...args });

  test("uses the nearest scale and clamps the range", async () => {
    expect(await ask({ start: 0, end: 1, scale: 3 })).toMatchObject({ scale: 2, requestedScale: 3, clamped: false });
    const clamped = await ask({ start: -2, end: 9, scale: 1 });
    expect(clamped).toMatchObject({ clamped: true, clampedFrom: { start: -2, end: 9 } });
    expect(clamped.coefficients).toEqual([expect.toSatisfy((value) => value > 0.3), expect.closeTo(0, 3)]);
    expect(await ask({ start: 5, end: 9, scale: 1 })).toMatchObject({ coefficients: [], clamped: true });
  });

  test("pages through 50,000 lines", async () => {
    const page = await ask({ file: "long.py", start: 0, end: 49_998, scale: 8 });
    const next = page.coefficients.length;
    expect(page).toMatchObject({
      truncated: true,
      clamped: false,
      range: [0, next - 1],
      hint: expect.stringContaining(`start=${next}`),
    });
    const seam = await ask({ file: "long.py", start: next - 1, end: next, scale: 8 });
    expect(seam.coefficients[0]).toBe(page.coefficients.at(-1));
  });
});

describe("get_summary_at_scale", () => {
  const ask = (args) => agent.text("get_summary_at_scale", { file: "shop.py", start: 0, end: 999, ...args });

  test("gets shorter as the scale grows", async () => {
    const texts = await Promise.all([1, 2, 4, 8, 16, 32, 64, 128].map((scale) => ask({ scale })));
    const lengths = texts.map(({ length }) => length);
    expect(lengths).toEqual(lengths.toSorted((a, b) => b - a));
    expect(texts[0]).toContain("[11]         self.items.append(item)");
    expect(texts[2]).toMatch(/^\[0\] import math\n/);
    expect(texts[3]).toContain("[10]   def add(self, item)");
    expect(texts[7]).toMatch(/^\[0-\d+\] class Cart/);
  });

  test.each([
    [50, 2],
    [51, 8],
    [200, 8],
    [201, 32],
    [800, 32],
    [801, 128],
  ])("takes for %i lines scale %i", async (count, scale) => {
    const range = { file: "long.py", start: 0, end: count - 1 };
    expect(await ask(range)).toBe(await ask({ ...range, scale }));
  });

  test("says so when a long range declares nothing", async () => {
    scratch.write("plain.py", "work()\n".repeat(3000));
    expect(await ask({ file: "plain.py", end: 2999, scale: 8 })).toBe("[0-2999] no declarations");
  });

  test("says where to go on when it is cut", async () => {
    const rows = (await ask({ file: "long.py", end: 49_000, scale: 1 })).split("\n");
    expect(rows.at(-1)).toContain(`start=${rows.length - 1}`);
  });
});

describe("diff_wavelet_context", () => {
  const diff = (file, args) => agent.call("diff_wavelet_context", { file, baseRef: "HEAD", ...args });
  const commit = (file, text) => {
    scratch.write(file, text);
    git("add", file);
    git("commit", "--quiet", "--message=step");
  };

  test("three comment lines at the top shift peaks and change no declaration", async () => {
    commit("shifted.py", SHOP);
    scratch.write("shifted.py", `# a\n# b\n# c\n${SHOP}`);
    const reply = await diff("shifted.py", { window: 3 });
    expect(reply.afterLineCount - reply.beforeLineCount).toBe(3);
    expect(reply.declarations).toEqual({ added: [], removed: [], modified: [] });
    expect(reply.diff.summary).toEqual({
      added: 0,
      removed: 0,
      shifted: reply.diff.changes.length,
      magnitudeChanged: 0,
      unchanged: 0,
    });
    expect((await diff("shifted.py")).diff.summary).toMatchObject({ shifted: 0, added: reply.diff.changes.length });
  });

  test("a class renamed in place is one removed and one added, between two refs too", async () => {
    commit("renamed.py", SHOP);
    commit("renamed.py", SHOP.replace("class Cart", "class Basket"));
    const reply = await diff("renamed.py", { baseRef: "HEAD~1", targetRef: "HEAD" });
    expect(reply.declarations).toEqual({ added: ["Basket"], removed: ["Cart"], modified: [] });
    expect(reply.diff.changes.filter(({ kind }) => kind !== "unchanged")).toMatchObject([
      { kind: "removed", before: { label: "class Cart" }, after: null },
      { kind: "added", before: null, after: { label: "class Basket" } },
    ]);
  });

  test("cut to the reply limit, keeps the real changes and counts the rest", async () => {
    const text = LONG.slice(0, LONG.indexOf("def step_450("));
    commit("many.py", text);
    scratch.write("many.py", text.replace("step_440", "renamed"));
    const { diff: peaks, truncated } = await diff("many.py", { limit: 500 });
    expect([truncated, peaks.summary]).toMatchObject([true, { added: 1, removed: 1, unchanged: 449 }]);
    expect(peaks.changes.map(({ kind }) => kind).filter((kind) => kind !== "unchanged")).toEqual(["removed", "added"]);
  });

  test("sees an unsaved buffer", async () => {
    commit("edited.py", SHOP);
    const editor = await scratch.editor();
    await editor.open("edited.py");
    await editor.edit("edited.py", [11, 0], "        print(item)\n");
    expect(await diff("edited.py")).toMatchObject({
      declarations: { modified: ["Cart.add"] },
      document: { dirty: true },
    });
    await editor.close();
  });

  test("a file absent on one side is empty there", async () => {
    commit("gone.py", "def old():\n    pass\n");
    rmSync(scratch.path("gone.py"));
    expect(await diff("gone.py")).toMatchObject({ afterLineCount: 0, declarations: { removed: ["old"] } });
    expect(await diff("pkg/a.py")).toMatchObject({ beforeLineCount: 0, declarations: { added: ["Alpha"] } });
  });

  test("absent on both sides, an unknown ref and no repository are errors", async () => {
    commit("known.py", "x = 1\n");
    const error = (file, baseRef) => agent.error("diff_wavelet_context", { file, baseRef });
    expect(await error("nowhere.py", "HEAD")).toMatch(/nowhere\.py exists neither at HEAD/);
    expect(await error("known.py", "no-such-ref")).toContain("no-such-ref");
    expect(await error(scratch.write("../outside.py", "x = 1\n"), "HEAD")).toMatch(/repository/);
  });
});

describe("the cursor tools", () => {
  test("without a cursor fail, and say how to set one", async () => {
    const fresh = await scratch.agent();
    for (const tool of ["get_cursor_context", "get_cursor_important_positions"]) {
      expect(await fresh.error(tool, { file: "shop.py" })).toContain("update_cursor_position");
    }
  });

  test("follow a cursor moved 500 lines, one at a time", async () => {
    for (let line = 1000; line <= 1500; line++) {
      expect(await agent.call("update_cursor_position", { file: "long.py", line, column: 2 })).toEqual({
        acknowledged: true,
      });
    }
    const { file, cursor, ...view } = await agent.call("get_cursor_context");
    expect([file, cursor]).toMatchObject([scratch.path("long.py"), { line: 1500, column: 2, source: "agent" }]);
    expect(view).toEqual(await agent.call("query_wavelet_context", { file, center: 1500 }));
  });

  test("do not reuse a view once the file has changed", async () => {
    scratch.write("moving.py", "def before():\n    pass\n");
    await agent.call("update_cursor_position", { file: "moving.py", line: 1, column: 0 });
    scratch.write("moving.py", "def after():\n    pass\n");
    expect((await agent.call("get_cursor_context")).scope).toEqual(["def after"]);
  });

  test("list positions nearest first, always with the enclosing declaration", async () => {
    await agent.call("update_cursor_position", { file: "shop.py", line: 11, column: 0 });
    expect(labels(await agent.call("get_cursor_important_positions", { limit: 1 }))).toEqual(["def add"]);
    const distances = (await agent.call("get_cursor_important_positions")).map(({ position }) =>
      Math.abs(position - 11),
    );
    expect(distances.length).toBeGreaterThan(4);
    expect(distances).toEqual(distances.toSorted((a, b) => a - b));
  });
});

test("get_entropy_bands costs each scale, and less with lossy bits", async () => {
  const { bands, totalBitCost, meanBitCost } = await agent.call("get_entropy_bands", { file: "shop.py" });
  expect(bands.map(({ scale }) => scale)).toEqual([1, 2, 4, 8, 16, 32, 64, 128]);
  expect(Object.keys(bands[0]).sort()).toEqual(["bitCost", "numGroups", "predictor", "riceK", "scale", "sparseFlag"]);
  expect(totalBitCost).toBe(bands.reduce((sum, { bitCost }) => sum + bitCost, 0));
  expect(meanBitCost).toBeCloseTo(totalBitCost / 8, 0);
  expect((await agent.call("get_entropy_bands", { file: "shop.py", lossy_bits: 1 })).totalBitCost).toBeLessThan(
    totalBitCost,
  );
});

describe("get_complexity_heatmap", () => {
  test("scores each line of the range and names the hotspots", async () => {
    const whole = await agent.call("get_complexity_heatmap", { file: "shop.py" });
    expect(whole.perLineIrregularity).toHaveLength(SHOP.split("\n").length - 1);
    expect(whole.hotspots[0]).toEqual({ label: "def quote", line: 20, endLine: 33, bits: expect.any(Number) });
    expect(Object.keys(whole.bands[0]).sort()).toEqual([
      "bitCost",
      "level",
      "predictor",
      "riceK",
      "span",
      "sparseFlag",
    ]);
    expect(whole.totalEntropy).toBe(whole.bands.reduce((sum, { bitCost }) => sum + bitCost, 0));
    const part = await agent.call("get_complexity_heatmap", { file: "shop.py", start: 22, end: 25 });
    expect(part).toMatchObject({ range: [22, 25], perLineIrregularity: whole.perLineIrregularity.slice(22, 26) });
  });

  test("pages through 50,000 lines", async () => {
    const { range, perLineIrregularity, hint } = await agent.call("get_complexity_heatmap", { file: "long.py" });
    expect(perLineIrregularity).toHaveLength(range[1] + 1);
    expect(hint).toContain(`start=${range[1] + 1}`);
  });
});

test.each([
  ["query_wavelet_context", { file: "absent.py", center: 0 }, /absent\.py does not exist/],
  ["query_wavelet_context", { file: "pkg", center: 0 }, /pkg is a directory/],
  ["query_wavelet_context", { file: "blob.bin", center: 0 }, /blob\.bin is a binary/],
  ["query_wavelet_context", { file: "shop.py", center: 0, radius: 9 }, /radius .* 10 to 2000/],
  ["query_wavelet_context", { file: "shop.py" }, /center is required/],
  ["get_important_positions", {}, /exactly one of file and directory/],
  ["get_important_positions", { file: "shop.py", directory: "." }, /exactly one of file and directory/],
  ["get_important_positions", { file: "shop.py", min_coefficient: 21 }, /0 to 20/],
  ["get_important_positions", { file: "shop.py", limit: 101 }, /1 to 100/],
  ["get_wavelet_coefficients", { file: "shop.py", start: 3, end: 2, scale: 1 }, /start \(3\) is after end \(2\)/],
  ["get_wavelet_coefficients", { file: "shop.py", start: 0, end: 2, scale: 129 }, /1 to 128/],
  ["get_summary_at_scale", { file: "shop.py", start: 3, end: 2 }, /after end/],
  ["get_summary_at_scale", { file: "pkg/a.py", start: 30, end: 40 }, /outside the file, whose lines are 0 to 1/],
  ["diff_wavelet_context", { file: "shop.py", baseRef: "HEAD", window: 51 }, /1 to 50/],
  ["update_cursor_position", { file: "absent.py", line: 0, column: 0 }, /does not exist/],
  ["update_cursor_position", { file: "shop.py", line: -1, column: 0 }, /line .* at least 0/],
  ["get_cursor_important_positions", { limit: 51 }, /1 to 50/],
  ["get_entropy_bands", { file: "shop.py", lossy_bits: 9 }, /0 to 8/],
  ["get_complexity_heatmap", { file: "pkg/a.py", start: 30 }, /outside the file/],
  ["zoom", { path: "shop.py", budget: 199 }, /200 to 10000/],
  ["zoom", { path: "pkg/a.py", line: 3 }, /line 3 is past the end .* 2 lines/],
  ["zoom", { path: "pkg", line: 1 }, /line needs a file/],
  ["zoom", { path: "absent.py" }, /does not exist/],
])("%s refuses %j", async (tool, args, message) => {
  expect(await agent.error(tool, args)).toMatch(message);
});

describe("a file of over 100,000 lines", () => {
  const text = `class Head:\n${"    x = 1\n".repeat(30)}${"\n".repeat(120_000)}def tail():\n    pass\n`;
  const file = scratch.write("vast.py", text);

  test("gets from a worker the positions and bands that the loop would give", async () => {
    const analysis = await analysed(text);
    const { positions } = await agent.call("get_important_positions", { file });
    expect(labels(positions)).toEqual(["class Head", "def tail"]);
    expect((await agent.call("get_entropy_bands", { file })).bands).toEqual(rickerBands(analysis.transform, 0));
  });

  test("is summarised a part at a time", async () => {
    const summary = (start) => agent.text("get_summary_at_scale", { file, start, end: 200_000, scale: 8 });
    expect(await summary(0)).toMatch(/^\[0\] class Head\n… truncated: continue with start=100000/);
    expect(await summary(100_000)).toBe("[120031] def tail()");
  });
});
