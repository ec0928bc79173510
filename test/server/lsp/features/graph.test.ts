import { describe, expect, test } from "vitest";
import { SymbolKind } from "vscode-languageserver";
import { scratchForTest } from "../../../support/scratch-for-test.ts";
import { rangeOf } from "../../../support/scripted-editor.ts";

const FILES = {
  "cart.ts": "class Cart {\n  total() {}\n}\n\nexport function tax() {}\n",
  "pay.ts": 'import { tax } from "./cart";\n\nfunction pay() {\n  return tax();\n}\n',
};
const REPOSITORY = { ".git/HEAD": "ref: refs/heads/main\n" };
const ON_TAX = { position: { line: 4, character: 17 } };

const hoverText = async (editor, file) => (await editor.ask("textDocument/hover", file, ON_TAX)).contents.value;

describe("with the symbol graph", () => {
  test("workspace/symbol finds symbols in files that are not open, and in unsaved text", async () => {
    const editor = await scratchForTest(FILES).editor();
    const search = (query) => editor.request("workspace/symbol", { query });
    await expect
      .poll(async () => (await search("total"))[0])
      .toEqual({
        name: "total",
        kind: SymbolKind.Method,
        containerName: "Cart",
        location: { uri: editor.uri("cart.ts"), range: rangeOf([1, 0]) },
      });
    await editor.open("pay.ts");
    await editor.edit("pay.ts", [1, 0], "function refund() {}\n");
    expect((await search("refund"))[0]).toMatchObject({ name: "refund", location: { uri: editor.uri("pay.ts") } });
  });

  test("hover lists the callers, from the repository that the file is in", async () => {
    const nested = Object.entries({ ...FILES, ...REPOSITORY }).map(([name, text]) => [`shop/${name}`, text]);
    const editor = await scratchForTest(Object.fromEntries(nested)).editor();
    await editor.open("shop/cart.ts");
    await expect.poll(() => hoverText(editor, "shop/cart.ts")).toContain("Callers: pay (pay.ts:4)");
  });

  test("a folder that is no repository is indexed only once it is searched", async () => {
    const editor = await scratchForTest(FILES).editor();
    await editor.open("cart.ts");
    expect(await hoverText(editor, "cart.ts")).not.toContain("Callers");
    await editor.request("workspace/symbol", { query: "" });
    await expect.poll(() => hoverText(editor, "cart.ts")).toContain("Callers: pay");
  });

  test("opening a repository indexes it unasked, and the editor sees the progress end", async () => {
    const source = "def f(x):\n    return g(x) if x else 0\n".repeat(60);
    const many = Array.from({ length: 300 }, (_, index) => [`m${index}.py`, `${source}# ${index}\n`]);
    const scratch = scratchForTest({ ...REPOSITORY, ...Object.fromEntries(many) });
    const editor = await scratch.editor({ capabilities: { window: { workDoneProgress: true } } });
    const values = [];
    editor.connection.onUnhandledProgress(({ value }) => values.push(value));
    await expect.poll(() => values.at(-1)?.kind).toBe("end");
    expect(values[0]).toMatchObject({ kind: "begin", title: "WaveScope: indexing" });
    expect(values[1]).toMatchObject({ kind: "report", message: expect.stringMatching(/^\d+\/\d+$/) });
  });
});
