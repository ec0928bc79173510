import { readFileSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { SymbolKind } from "vscode-languageserver";
import { packagePath } from "../../../../protocol/package.ts";
import { createScratch } from "../../../support/scratch.ts";
import { rangeOf } from "../../../support/scripted-editor.ts";

const FILE = "shipping.py";
const FIGURE = /^\d+ bits [▁-█]+ (flat|simple|branchy|tangled)$/;
const WHOLE = { range: rangeOf([0, 0, 99, 0]) };
const scratch = createScratch({ [FILE]: readFileSync(packagePath("test/fixtures/editors", FILE)) });
afterAll(() => scratch.close());

async function opened(options) {
  const editor = await scratch.editor(options);
  await editor.open(FILE);
  return editor;
}
const linesOf = (lenses) => lenses.map(({ range }) => range.start.line);
const at = (line, character) => ({ position: { line, character } });

let editor: Awaited<ReturnType<typeof opened>>;
beforeAll(async () => {
  editor = await opened();
});

describe("documentSymbol", () => {
  test("nests declarations, with full ranges, and says which are peaks", async () => {
    const symbols = await editor.ask("textDocument/documentSymbol", FILE);
    expect(symbols.map(({ name }) => name)).toEqual(["Parcel", "quote", "total", "label"]);
    expect(symbols[0]).toMatchObject({
      kind: SymbolKind.Class,
      range: rangeOf([3, 0, 10, 31]),
      selectionRange: rangeOf([4, 6, 4, 12]),
      detail: expect.stringMatching(/^scale \d+, strength \d\.\d\d$/),
      children: [{ name: "is_heavy", kind: SymbolKind.Method, range: rangeOf([9, 4, 10, 31]) }],
    });
  });

  test("is flat for a client that cannot nest, and carries entropy for Helix", async () => {
    const member = async (options) => (await (await opened(options)).ask("textDocument/documentSymbol", FILE))[1];
    expect(await member({ capabilities: {} })).toEqual({
      name: "is_heavy",
      kind: SymbolKind.Method,
      containerName: "Parcel",
      location: { uri: editor.uri(FILE), range: rangeOf([9, 4, 10, 31]) },
    });
    expect((await member({ name: "helix" })).containerName).toBe("0 bits ▁ flat · Parcel");
  });

  test("keeps only peaks and their parents when asked", async () => {
    const text = `class A {\n${"  m() {}\n".repeat(12)}  big() {\n${"    step();\n".repeat(60)}  }\n}\n`;
    const choosy = await scratch.editor({ initializationOptions: { symbols: "peaks" } });
    const membersIn = async (client) => {
      await client.open("a.ts", text);
      return (await client.ask("textDocument/documentSymbol", "a.ts"))[0].children;
    };
    const [all, kept] = [await membersIn(editor), await membersIn(choosy)];
    expect(kept).toEqual(all.filter(({ detail }) => detail));
    expect(kept.at(-1).name).toBe("big");
    expect(kept.length).toBeLessThan(all.length);
  });

  test("comes from each editor's own text, in UTF-16 units", async () => {
    const other = await opened();
    await other.edit(FILE, [0, 0], 's = "é🚀"\nclass Größe: pass\n');
    await other.edit(FILE, [1, 11], "2");
    expect((await other.ask("textDocument/documentSymbol", FILE))[0]).toMatchObject({
      name: "Größe2",
      selectionRange: rangeOf([1, 6, 1, 12]),
    });
    expect((await editor.ask("textDocument/documentSymbol", FILE))[0].name).toBe("Parcel");
  });
});

describe("codeLens and inlayHint", () => {
  test("each class and function has a lens, which follows an edit, and whose command gives details", async () => {
    const typist = await opened();
    const before = await typist.ask("textDocument/codeLens", FILE);
    expect(linesOf(before)).toEqual([4, 9, 13, 32, 37]);
    for (const { command } of before) expect(command.title).toMatch(FIGURE);
    expect(before[4].command.title).toBe("0 bits ▁ flat");

    await typist.edit(FILE, [38, 0], "    if parcel.a or parcel.b:\n        return None\n");
    const { command } = (await typist.ask("textDocument/codeLens", FILE))[4];
    expect(Number.parseInt(command.title, 10)).toBeGreaterThan(0);
    await typist.request("workspace/executeCommand", command);
    expect(typist.received.at(-1).params.message).toContain(`def label: ${command.title}`);
  });

  test("types and signatures have none, and a line has at most one", async () => {
    await editor.open("b.ts", "type A = 1;\ninterface B {\n  m(): void;\n}\nfunction c() {} function d() {}\n");
    expect(linesOf(await editor.ask("textDocument/codeLens", "b.ts"))).toEqual([4]);
  });

  test("minBits hides the plain ones, and a faulty option costs only itself", async () => {
    const choosy = await opened({ initializationOptions: { minBits: 1, symbols: "most" } });
    expect(linesOf(await choosy.ask("textDocument/codeLens", FILE))).toEqual([13, 32]);
    expect(choosy.received[0].params.message).toMatch(/ignored an option: symbols: .*"peaks"/);
  });

  test("hints go to clients without lenses, unless the option says otherwise", async () => {
    const hintsFor = async (options) => {
      const client = await opened(options);
      return [client.capabilities.inlayHintProvider, (await client.ask("textDocument/inlayHint", FILE, WHOLE)).length];
    };
    expect(await hintsFor({})).toEqual([undefined, 0]);
    expect(await hintsFor({ initializationOptions: { inlayHints: true } })).toEqual([true, 5]);
    expect(await hintsFor({ capabilities: {}, initializationOptions: { inlayHints: false } })).toEqual([undefined, 0]);

    const plain = await opened({ capabilities: {} });
    expect(await plain.ask("textDocument/inlayHint", FILE, { range: rangeOf([35, 0, 39, 0]) })).toEqual([
      { ...at(37, 18), label: "0 bits ▁ flat", paddingLeft: true },
    ]);
  });
});

describe("hover", () => {
  test("gives entropy by scale and rank, on a declaration's name only", async () => {
    const { contents, range } = await editor.ask("textDocument/hover", FILE, at(13, 4));
    expect(range).toEqual(rangeOf([13, 4, 13, 9]));
    expect(contents.kind).toBe("plaintext");
    expect(contents.value).toMatch(/^def quote: \d+ bits.*Bits by scale: \d+ at 2 lines.*Rank: 1 of 4/s);
    for (const elsewhere of [at(13, 3), at(13, 9), at(33, 15), at(500, 0)]) {
      expect(await editor.ask("textDocument/hover", FILE, elsewhere)).toBeNull();
    }
  });

  test("says what makes a function tangled, and never calls a class's sum by one function's word", async () => {
    await editor.open("why.py", "class A:\n  def f(x):\n    for y in x:\n      if y and x:\n        pass\n");
    const hover = async (...place) => (await editor.ask("textDocument/hover", "why.py", at(...place))).contents.value;
    expect(await hover(1, 6)).toContain(
      "It has 3 branches, loops and conditions in 4 lines.\nAll of them crowd into lines 3-4.\nThe deepest is 2 levels in, on line 4.",
    );
    expect(await hover(0, 6)).toMatch(
      /^class A: \d+ bits in all, worst function simple\n\n.* f on line 2 has the most/,
    );
  });

  test("wavescope/details gives the same from anywhere in the declaration", async () => {
    const onName = await editor.ask("textDocument/hover", FILE, at(9, 8));
    expect(await editor.ask("wavescope/details", FILE, at(10, 0))).toEqual(onName);
    expect(await editor.ask("wavescope/details", FILE, at(0, 0))).toBeNull();
  });
});

test("foldingRange has every declaration and the coarse sections, and no two cross", async () => {
  const method = (n) => `    def m${n}(self):\n${"        pass\n".repeat(1 + ((n * 7) % 23))}\n`;
  const type = (size, n) =>
    `# about C${n}\nclass C${n}:\n${Array.from({ length: size }, (_, m) => method(m)).join("")}`;
  await editor.open("long.py", [1, 1, 2, 30, 1, 1, 1, 45, 2, 1].map(type).join("\n"));
  const folds = await editor.ask("textDocument/foldingRange", "long.py");
  expect(folds.filter(({ kind }) => kind === undefined)).toHaveLength(10 + 85);
  expect(folds.filter(({ kind }) => kind === "region").length).toBeGreaterThan(1);
  const crosses = (a, b) => a.startLine < b.startLine && b.startLine <= a.endLine && a.endLine < b.endLine;
  expect(folds.filter((a) => folds.some((b) => crosses(a, b)))).toEqual([]);
});

test("wavescope/peaks and wavescope/heatmap agree with what agents are told", async () => {
  const agent = await scratch.agent();
  const file = scratch.write("same.py", readFileSync(scratch.path(FILE)));
  await editor.open(file);
  const { peaks } = await editor.ask("wavescope/peaks", file, { limit: 3 });
  const { positions } = await agent.call("get_important_positions", { file, limit: 3 });
  expect(peaks.map(({ position, detail, ...rest }) => ({ ...rest, position: position.line }))).toEqual(positions);

  const { scores, shades, hotspots } = await editor.ask("wavescope/heatmap", file);
  const heatmap = await agent.call("get_complexity_heatmap", { file });
  expect(scores).toEqual(heatmap.perLineIrregularity);
  expect(hotspots.map(({ label, bits }) => ({ label, bits }))).toEqual(
    heatmap.hotspots.map(({ label, bits }) => ({ label, bits })),
  );
  expect([shades.length, shades[0], shades[16] > 1]).toEqual([39, 0, true]);

  await editor.open("warm.py", "if a or b:\n\n  # why\n  x = c and d or e\n");
  const warm = await editor.ask("wavescope/heatmap", "warm.py");
  expect(Math.min(...warm.scores)).toBeGreaterThan(0.4);
  expect(warm.shades.map(Boolean)).toEqual([true, false, false, true]);
});

describe("commands", () => {
  const run = (client, name, ...args) =>
    client.request("workspace/executeCommand", { command: `wavescope.${name}`, arguments: args });

  test("nextPeak and previousPeak walk from a given place, or from the known cursor", async () => {
    const walker = await opened();
    expect(await run(walker, "nextPeak", FILE, "10", "1")).toMatchObject({ label: "def quote" });
    expect(walker.received.at(-1)).toEqual({
      method: "window/showDocument",
      params: { uri: walker.uri(FILE), selection: rangeOf([13, 4]), takeFocus: true },
    });
    expect(await run(walker, "nextPeak")).toMatchObject({ label: "def total" });
    expect(await run(walker, "previousPeak")).toMatchObject({ label: "def quote" });
    expect(await run(walker, "previousPeak", walker.uri(FILE), 1)).toBeNull();
    expect(walker.received.at(-1).params.message).toBe("No peak above the cursor");
  });

  test("hotspot goes to the most tangled function, then round the others", async () => {
    const walker = await opened();
    const labels = [];
    for (let step = 0; step < 3; step++) labels.push((await run(walker, "hotspot")).label);
    expect(labels).toEqual(["def quote", "def total", "def quote"]);
  });

  test("a wrong call is told what is wrong", async () => {
    await expect(run(editor, "nextPeek")).rejects.toThrow("wavescope.nextPeek is none of");
    await expect(run(editor, "cursor", "absent.py", 1, 1)).rejects.toThrow("absent.py is not open");
    await expect(run(editor, "cursor", FILE, 0, 1)).rejects.toThrow("arguments.1");
    await expect(run(editor, "cursor")).rejects.toThrow("takes a path, a line and a column");
  });
});

describe("awkward input", () => {
  const LISTS = ["documentSymbol", "codeLens", "foldingRange"].map((name) => `textDocument/${name}`);

  test("an empty file gives empty answers, one that is not open null, and malformed parameters an error", async () => {
    await editor.open("empty.py", "");
    for (const method of LISTS) {
      expect(await editor.ask(method, "empty.py")).toEqual([]);
      expect(await editor.ask(method, "absent.py")).toBeNull();
      await expect(editor.request(method, {})).rejects.toThrow("textDocument");
    }
    expect(await editor.ask("wavescope/heatmap", "empty.py")).toEqual({ scores: [], shades: [], hotspots: [] });
    await expect(editor.ask("textDocument/hover", FILE, at(-1, 0))).rejects.toThrow("position.line");
  });

  test("symbols nested 300 deep stay within what editors can decode", async () => {
    await editor.open("deep.js", `${"function f() {\n".repeat(300)}${"}\n".repeat(300)}`);
    const depthOf = (symbols = []) => Math.max(0, ...symbols.map(({ children }) => 1 + depthOf(children)));
    const depth = depthOf(await editor.ask("textDocument/documentSymbol", "deep.js"));
    expect(depth).toBeGreaterThan(10);
    expect(depth).toBeLessThan(60);
  });

  test("a buffer that is no file is analysed by its language id", async () => {
    await editor.open("untitled:1", "def f():\n    pass\n", "python");
    expect(await editor.ask("textDocument/documentSymbol", "untitled:1")).toMatchObject([{ name: "f" }]);
  });
});
