import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { MAX_REPEATED, patientAsker } from "../support/patient-asker.ts";
import { lacks } from "../support/programs.ts";
import { scratchForTest } from "../support/scratch-for-test.ts";
import { activeState, agentsView, headlessNeovim, SHIPPING, whenSynced } from "./real-editors.ts";

async function opened(files = { "shipping.py": SHIPPING }) {
  const scratch = scratchForTest(files);
  const [neovim, agent] = await Promise.all([headlessNeovim(scratch, [Object.keys(files)[0]]), scratch.agent()]);
  return { scratch, neovim, agent };
}

const EDITS = [
  ...["dd", "3dd", "yyp", "yjP", "J", "gJ", "x", "D", "~", ">j", "<<", "dap", "u", "uu", "<C-r>", ".", "ddp"],
  ...["oif é🚀 and x:<Esc>", "Odef 名前():<CR>pass<Esc>", "A # z<CR><CR><Esc>", "I<BS>q<Esc>", "cwword<Esc>", "r<CR>"],
  ...["<C-v>jjI# <Esc>", "Vjd", "vjcé<Esc>", ":m0<CR>", ":t$<CR>", ":sil! %s/price/cost\\r/<CR>", ":sil! g/^$/d<CR>"],
  ...[":sort<CR>", "ggdG", "ggdGu", "ggdGp", ":e!<CR>", ":earlier 5<CR>", "ggO1<Esc>Go2<Esc>"],
];
const MOVES = ["j", "k", "3j", "w", "$", "0", "gg", "G", "}", "{", "12G", "b"];

describe.skipIf(lacks("nvim"))("an agent beside real Neovim", () => {
  test("gets text that was typed and never saved, around the cursor", async () => {
    const { scratch, neovim, agent } = await opened();
    await neovim.keys("15Godiscount = loyalty(customer)");
    const view = await whenSynced(agent, "get_cursor_context");
    expect(view.bands.fine.content).toContain("    discount = loyalty(customer)");
    expect(view).toMatchObject({
      file: scratch.path("shipping.py"),
      scope: ["def quote"],
      cursor: { line: 15, column: 32, source: "editor" },
      document: { source: "buffer", dirty: true },
    });
    expect(readFileSync(scratch.path("shipping.py"), "utf8")).toBe(SHIPPING);
    expect(neovim.messages()).not.toMatch(/wavescope|error/i);
  });

  test("gets no stale answer when it asks at once after each of 1,000 edits and moves", async ({ annotate }) => {
    const ask = patientAsker();
    const { neovim, agent } = await opened();
    const steps = fc.sample(fc.oneof(fc.constantFrom(...EDITS), fc.constantFrom(...MOVES)), { seed: 7, numRuns: 1000 });
    for (const [index, keys] of steps.entries()) {
      await neovim.keys(`<Esc>${keys}`);
      const [context, zoomed] = await Promise.all([ask(agent, "get_cursor_context"), ask(agent, "zoom")]);
      const { bands, cursor, document } = JSON.parse(context);
      const truth = await neovim.lua(`return {
        lines = vim.api.nvim_buf_get_lines(0, 0, -1, true),
        before = vim.api.nvim_get_current_line():sub(1, vim.fn.col(".") - 1),
        line = vim.fn.line(".") - 1,
        dirty = vim.bo.modified,
      }`);
      const [first, last] = [Math.max(0, truth.line - 60), truth.line + 60];
      expect(
        { text: bands.fine.content, line: cursor.line, column: cursor.column, dirty: document.dirty },
        `step ${index}: ${keys}`,
      ).toEqual({
        text: truth.lines.slice(first, last + 1).join("\n"),
        line: truth.line,
        column: truth.before.length,
        dirty: truth.dirty,
      });
      const rows = [...zoomed.matchAll(/^(\d+)\t(.*)$/gm)].filter(([, , text]) => !text.includes("…"));
      expect(
        rows.map(([, , text]) => text),
        `zoom at step ${index}`,
      ).toEqual(rows.map(([, line]) => truth.lines[line - 1]));
      expect(zoomed).toContain(`cursor ${truth.line + 1}:${truth.before.length + 1} `);
      if (truth.lines[truth.line].trim()) expect(zoomed).toContain(`\n${truth.line + 1}\t`);
    }
    await annotate(`${ask.repeated} of 2,000 questions had to be asked again`);
    expect(ask.repeated).toBeLessThan(MAX_REPEATED);
  });

  test("counts columns as the editor does after é🚀, in both directions", async () => {
    const { neovim, agent } = await opened({ "a.ts": 'const s = "é🚀"; function after() {}\n' });
    await neovim.keys("fuft;ciwlater<Esc>viw");
    expect((await activeState(agent)).selection).toEqual({
      range: { start: { line: 1, column: 27 }, end: { line: 1, column: 31 } },
      text: "later",
    });
    await neovim.keys("<Esc>");
    await whenSynced(agent, "edit_buffer", { file: "a.ts", old: "later()", new: "last(é)" });
    expect(await neovim.lines()).toEqual(['const s = "é🚀"; function last(é) {}']);
    await neovim.command("WaveScope peaks");
    expect(await neovim.lua("return vim.fn.getloclist(0)[1].col")).toBe(
      Buffer.byteLength('const s = "é🚀"; function l'),
    );
  });

  test("keeps a selection that was made and dropped at once, until an edit or a move away", async () => {
    const { neovim, agent } = await opened({ "a.py": "one é🚀\ntwo\nthree\nfour\n" });
    const selected = async (keys) => {
      await neovim.keys(keys);
      return (await activeState(agent)).selection?.text;
    };
    expect(await selected("ggVjj<Esc>")).toBe("one é🚀\ntwo\nthree");
    expect(await selected("k:w<CR>")).toBe("one é🚀\ntwo\nthree");
    expect(await selected("Ggg")).toBeUndefined();
    expect(await selected("$vh<Esc>")).toBe("é🚀");
    expect(await selected("2G0vjy")).toBe("two\nt");
    expect(await selected("x")).toBeUndefined();
    expect(await selected("Vd")).toBeUndefined();
    expect(await selected("gg0v$")).toBe("one é🚀");
  });

  test("learns nothing of a .env that is open and selected", async () => {
    const { neovim, agent } = await opened({ "shipping.py": SHIPPING, ".env": "TOKEN=hunter2\n" });
    await neovim.command("edit .env");
    await neovim.attached();
    await neovim.keys("oKEY=hunter2<Esc>ggVG");
    const calls = [["get_editor_state"], ["get_cursor_context"], ["zoom"], ["zoom", { path: ".env" }]];
    for (const [tool, args] of calls) expect((await agent.raw(tool, args)).text).not.toContain("hunter2");
    expect(await agent.error("get_cursor_context", { file: ".env" })).toContain("denied");
  });

  test("still sees unsaved text after the daemon is killed, and after the relay is", async () => {
    const { scratch, neovim, agent } = await opened();
    await neovim.keys("O# first<Esc>");
    await agentsView(agent, "shipping.py");
    process.kill((await scratch.status()).pid, "SIGKILL");
    await neovim.keys("o# second<Esc>");
    expect((await agentsView(agent, "shipping.py")).text).toMatch(/^# first\n# second\nfrom/);

    await neovim.lua('vim.uv.kill(vim.api.nvim_get_proc_children(vim.fn.getpid())[1], "sigkill")');
    await neovim.keys("o# third<Esc>");
    await expect
      .poll(async () => (await agentsView(agent, "shipping.py")).text)
      .toMatch(/^# first\n# second\n# third\n/);
    await neovim.keys("o# fourth<Esc>");
    expect((await agentsView(agent, "shipping.py")).text).toContain("# third\n# fourth\n");
  });

  test("follows saving, renaming, reloading and closing", async () => {
    const { scratch, neovim, agent } = await opened({ "a.py": "a = 1\n", "b.py": "b = 1\n" });
    const open = async (keys) => {
      await neovim.keys(keys);
      const { editors } = await whenSynced(agent, "get_editor_state");
      return editors[0].open.map(({ file, dirty }) => file.slice(scratch.root.length + 1) + (dirty ? "+" : ""));
    };
    expect(await open("A0<Esc>:w copy.py<CR>")).toEqual(["a.py+"]);
    expect(await open(":saveas c.py<CR>")).toEqual(["c.py"]);
    expect(await open(":file d.py<CR>A0<Esc>")).toEqual(["d.py+"]);
    expect((await agentsView(agent, "d.py")).text).toBe("a = 100");
    expect(await open(":e b.py<CR>")).toEqual(["b.py", "d.py+"]);
    expect(await open(":bdelete! d.py<CR>")).toEqual(["b.py"]);

    scratch.write("b.py", "b = 2\nrewritten = True\n");
    expect((await agentsView(agent, "b.py")).document).toMatchObject({ source: "buffer", dirty: false });
    await neovim.keys("Go# mine<Esc>");
    const merged = await agentsView(agent, "b.py");
    expect(merged.text).toBe("b = 2\nrewritten = True\n# mine");
    expect(merged.document.conflict).toBeUndefined();
    scratch.write("b.py", "b = 3\n");
    expect((await agentsView(agent, "b.py")).document).toMatchObject({ dirty: true, conflict: true });
  });

  test("does not lose the file or the cursor while other plugins make a reload slow", async () => {
    const { neovim, agent } = await opened();
    await neovim.command("autocmd FileType,LspAttach * lua vim.uv.sleep(300)");
    await neovim.keys("15G");
    await activeState(agent);
    await neovim.keys(":edit!<CR>");
    let view: { cursor: object; document: { synced: boolean } };
    do {
      view = await agent.call("get_cursor_context");
      expect(view.cursor).toMatchObject({ line: 14 });
    } while (!view.document.synced);
  });

  test.each([
    ["CRLF", "def a():\r\n    pass\r\n"],
    ["mixed line ends", "def a():\r\n    pass\n"],
    ["a byte order mark and no final newline", "\ufeffdef a():\n    pass"],
    ["Latin-1", Buffer.from("def a(): # é\n    pass\n", "latin1")],
    ["UTF-16", Buffer.from("\ufeffdef a():\n    pass\n", "utf16le")],
  ])("reads and edits a file with %s", async (_, content) => {
    const { neovim, agent } = await opened({ "a.py": content });
    expect((await agentsView(agent, "a.py")).document).toMatchObject({ source: "buffer", dirty: false });
    await neovim.keys("ggO# top<Esc>");
    await whenSynced(agent, "edit_buffer", { file: "a.py", old: "pass", new: "x = 1\n    return x" });
    expect((await agentsView(agent, "a.py")).text).toMatch(/^# top\ndef a\(\):( # é)?\n {4}x = 1\n {4}return x$/);
  });

  test("has an edit refused, and nothing changed, where the buffer cannot take it", async () => {
    const { neovim, agent } = await opened();
    const edit = { file: "shipping.py", old: "4.90", new: "5.90" };
    await neovim.command("set nomodifiable");
    await expect(whenSynced(agent, "edit_buffer", edit)).rejects.toThrow("not modifiable");
    await neovim.command("set modifiable");
    await neovim.lua(`
      local handlers = vim.lsp.get_clients()[1].handlers
      local apply = handlers["workspace/applyEdit"]
      handlers["workspace/applyEdit"] = function(...)
        vim.fn.append(0, "# typed in between")
        return apply(...)
      end`);
    await expect(whenSynced(agent, "edit_buffer", edit)).rejects.toThrow(/typed in between|changed meanwhile/);
    expect((await neovim.lines()).join("\n")).toBe(`# typed in between\n${SHIPPING.trimEnd()}`);
  });
});
