import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { packagePath } from "../../protocol/package.ts";
import { startNeovim } from "../support/neovim.ts";
import { lacks } from "../support/programs.ts";
import { scratchForTest } from "../support/scratch-for-test.ts";
import { agentsView, headlessNeovim, SHIPPING, withCommandOnPath } from "./real-editors.ts";

const options = (table) => ["--cmd", `lua vim.g.wavescope = ${table}`];
const health = async (neovim) => {
  await neovim.command("checkhealth wavescope");
  return (await neovim.lines()).join("\n");
};
const lensMarks = (neovim) =>
  neovim.lua(`local namespace = vim.api.nvim_create_namespace("wavescope.lenses")
    return vim.api.nvim_buf_get_extmarks(0, namespace, 0, -1, { details = true })`);

describe.skipIf(lacks("nvim"))("the Neovim plugin", () => {
  test("linked into pack/*/start, finds its package, has help and is healthy", async () => {
    const scratch = scratchForTest({ "shipping.py": SHIPPING });
    const start = join(scratch.home, ".local/share/nvim/site/pack/wavescope/start");
    mkdirSync(start, { recursive: true });
    symlinkSync(packagePath("clients", "nvim"), join(start, "wavescope"));
    const neovim = await headlessNeovim(scratch, ["shipping.py"], { startup: [] });

    const report = await health(neovim);
    expect(report).toContain(`${packagePath("dist", "wavescope.js")} lsp`);
    expect(report).toContain("Attached to 1 buffer");
    expect(report).not.toMatch(/ERROR|WARNING/);

    await neovim.command("help wavescope-options");
    expect(await neovim.lua("return vim.api.nvim_get_current_line()")).toContain("*wavescope-options*");
    cpSync(packagePath("clients", "nvim", "doc", "wavescope.txt"), scratch.path("doc/wavescope.txt"));
    await neovim.command("helptags doc");
    expect(readFileSync(packagePath("clients/nvim/doc/tags"), "utf8")).toBe(
      readFileSync(scratch.path("doc/tags"), "utf8"),
    );
  });

  test("copied out of its package, runs the command on PATH", async () => {
    const scratch = scratchForTest({ "a.txt": "text\n" });
    const copy = join(scratch.home, ".local/share/nvim/site/pack/copied/start/wavescope");
    cpSync(packagePath("clients", "nvim"), copy, { recursive: true });
    const neovim = await headlessNeovim(scratch, ["a.txt"], { startup: [], env: withCommandOnPath(scratch) });
    expect(await health(neovim)).toContain(`${join(scratch.top, "bin", "wavescope")} lsp`);
  });

  test("takes no key or option, and leaves special, binary and huge buffers alone", async () => {
    const files = {
      "a.txt": "text\n",
      "big.py": "x = 1\n".repeat(2000),
      "a.bin": "a\0b",
      ".git/COMMIT_EDITMSG": "m\n",
    };
    const neovim = await headlessNeovim(scratchForTest(files), [...options("{ max_bytes = 10000 }"), "a.txt"]);
    const taken = 'return { vim.api.nvim_buf_get_keymap(0, ""), vim.bo.omnifunc, vim.bo.tagfunc, vim.bo.formatexpr }';
    expect(await neovim.lua(taken)).toEqual([[], "", "", ""]);

    await neovim.command("autocmd BufNewFile *.private let b:wavescope = v:false");
    const others = ["big.py", "a.bin", ".git/COMMIT_EDITMSG", "my.private", "scheme://host/a.py"];
    for (const command of [...others.map((name) => `edit ${name}`), "enew", "help", "terminal", "new last.py"]) {
      await neovim.command(command);
    }
    await neovim.attached();
    const attached = "return vim.tbl_map(vim.fn.bufname, vim.tbl_keys(vim.lsp.get_clients()[1].attached_buffers))";
    expect((await neovim.lua(attached)).sort()).toEqual(["a.txt", "last.py"]);
    expect(await health(neovim)).toContain("big.py is left alone: it is larger than the option `max_bytes`");
  });

  test("jumps between peaks by count, as a motion, and gives an outline where no other server does", async () => {
    const neovim = await headlessNeovim(scratchForTest({ "shipping.py": SHIPPING }), ["shipping.py"]);
    await neovim.command("map ]w <Plug>(wavescope-next-peak)| map [w <Plug>(wavescope-previous-peak)");
    const after = (keys) => neovim.lua('vim.cmd.normal(vim.keycode(...)); return vim.fn.getline(".")', keys);
    expect(await after("]w")).toBe("class Parcel:");
    expect(await after("2]w")).toContain("def quote");
    expect(await after("99]w")).toContain("def label");
    expect(await after("[w")).toContain("def total");
    expect(await after("<C-o>")).toContain("def label");
    expect(await after("33GdV]w")).toContain('return f"');

    await neovim.keys("gO");
    await expect.poll(async () => (await neovim.lines()).join("\n")).toContain("[Class] Parcel");
  });

  test("follows its options, and names a faulty one", async () => {
    const given = options('{ lenses = "eol", min_bits = 1, heatmap = "yes", colour = 1 }');
    const neovim = await headlessNeovim(scratchForTest({ "shipping.py": SHIPPING }), [...given, "shipping.py"]);
    await expect.poll(async () => (await lensMarks(neovim)).map(([, row]) => row)).toEqual([13, 32]);
    expect((await lensMarks(neovim))[0][3]).toMatchObject({ virt_text_pos: "eol" });
    expect(neovim.messages()).toContain('there is no option `colour`; `heatmap` must be false or true, not "yes"');
  });

  test("has lenses on branchy functions and at the cursor, with the change since HEAD, and none in a diff", async () => {
    const scratch = scratchForTest({ "shipping.py": SHIPPING });
    const git = (...args) =>
      execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], { cwd: scratch.root });
    git("init", "-q");
    git("add", ".");
    git("commit", "-qm", "first");
    const neovim = await headlessNeovim(scratch, ["shipping.py"]);
    const lenses = () =>
      expect.poll(async () => (await lensMarks(neovim)).map(([, row, , mark]) => row + mark.virt_text[0][0]).join());
    await lenses().toMatch(/^13 \d+ bits tangled$/);
    await neovim.keys("38Goif parcel.a or parcel.b: pass<Esc>");
    await lenses().toMatch(/^13 \d+ bits tangled,37 (\d+) bits simple \(\+\1\)$/);
    await neovim.keys(":write<CR>:silent !git -c user.name=t -c user.email=t@example.com commit -qam second<CR>");
    await lenses().toMatch(/,37 \d+ bits simple$/);
    await neovim.keys("gg:diffthis | vnew | diffthis | wincmd p<CR>");
    await lenses().toBe("");
    await neovim.keys(":diffoff!<CR>");
    await lenses().toMatch(/^13 \d+ bits tangled$/);
  });

  test("offers folds only when asked to", async () => {
    const offers = 'return #vim.lsp.get_clients({ bufnr = 0, method = "textDocument/foldingRange" })';
    const scratch = scratchForTest({ "shipping.py": SHIPPING });
    expect(await (await headlessNeovim(scratch, ["shipping.py"])).lua(offers)).toBe(0);
    const neovim = await headlessNeovim(scratch, [...options("{ folds = true }"), "shipping.py"]);
    await neovim.command("set foldmethod=expr foldexpr=v:lua.vim.lsp.foldexpr()");
    await expect.poll(() => neovim.lua("return vim.tbl_map(vim.fn.foldlevel, { 1, 6, 11 })")).toEqual([0, 1, 2]);
  });

  test("stops and starts, and misses no edit made in between", async () => {
    const scratch = scratchForTest({ "shipping.py": SHIPPING });
    const [neovim, agent] = await Promise.all([headlessNeovim(scratch, ["shipping.py"]), scratch.agent()]);
    await expect.poll(() => lensMarks(neovim)).toHaveLength(1);
    await neovim.keys(":WaveScope stop<CR>O# one<Esc>:e other.py<CR>:b 1<CR>");
    await expect.poll(() => neovim.lua("return #vim.lsp.get_clients()")).toBe(0);
    expect(await lensMarks(neovim)).toEqual([]);
    expect((await agentsView(agent, "shipping.py")).document.source).toBe("disk");

    await neovim.command("WaveScope start");
    await neovim.attached();
    await neovim.keys("ggo# two<Esc>");
    expect((await agentsView(agent, "shipping.py")).text).toMatch(/^# one\n# two\nfrom/);
  });

  test("without its program stays silent until asked, then says why", async () => {
    const scratch = scratchForTest({ "shipping.py": SHIPPING });
    const args = [...options('{ cmd = { "no-such-program" } }'), "shipping.py"];
    const neovim = scratch.own(startNeovim(args, { cwd: scratch.root, env: scratch.env }));
    await expect.poll(() => neovim.lua('return require("wavescope.client").halted()')).toBeDefined();
    expect(neovim.messages()).toBe("");
    expect(await neovim.command("WaveScope peaks")).toContain(
      "`no-such-program`, from the option `cmd`, is not executable",
    );
    expect(await neovim.command("WaveScope peeks")).toContain("`peeks` is none of details, heatmap");
    expect(await health(neovim)).toMatch(/ERROR.*no-such-program/);
  });
});
