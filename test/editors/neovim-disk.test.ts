import { readFileSync, renameSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { lacks } from "../support/programs.ts";
import { scratchForTest } from "../support/scratch-for-test.ts";
import { agentsView, headlessNeovim, SHIPPING, whenSynced } from "./real-editors.ts";

async function opened(text = SHIPPING, args = []) {
  const scratch = scratchForTest({ "a.py": text });
  const [neovim, agent] = await Promise.all([headlessNeovim(scratch, [...args, "a.py"]), scratch.agent()]);
  await agentsView(agent, "a.py");
  const buffer = async () => `${(await neovim.lines()).join("\n")}\n`;
  const onDisk = () => readFileSync(scratch.path("a.py"), "utf8");
  const warnings = () => neovim.messages().split("changed on disk under unsaved edits").length - 1;
  return { scratch, neovim, agent, buffer, onDisk, warnings };
}

const HEADER = "# one\n# two\n# three\n";

describe.skipIf(lacks("nvim"))("when the disk changes under a buffer of Neovim", () => {
  test("a clean one reloads by itself as one undo step, with view, cursor and marks on their code", async () => {
    const { scratch, neovim, agent, buffer } = await opened();
    await neovim.keys("33Gma14Gzt17Gw");
    const place = `local text = vim.fn.getline
      return { text("w0"), text("."), vim.fn.col("."), text("'a"), vim.bo.modified }`;
    const before = await neovim.lua(place);
    scratch.write("a.py", HEADER + SHIPPING);
    await expect.poll(buffer).toBe(HEADER + SHIPPING);
    expect(await neovim.lua(place)).toEqual(before);
    expect(await whenSynced(agent, "get_cursor_context")).toMatchObject({
      scope: ["def quote"],
      document: { source: "buffer", dirty: false },
    });
    await neovim.keys("u");
    expect(await buffer()).toBe(SHIPPING);
  });

  test.each(["set noautoread", "lua vim.g.wavescope = { reload = false }"])("`%s` stops that", async (command) => {
    const { scratch, neovim, agent, buffer } = await opened(SHIPPING, ["--cmd", command]);
    await neovim.keys("33G");
    scratch.write("a.py", HEADER + SHIPPING);
    expect(await whenSynced(agent, "get_cursor_context")).toMatchObject({
      scope: ["def total"],
      document: { source: "disk", editorOutdated: true },
    });
    expect(await buffer()).toBe(SHIPPING);
  });

  test("an unsaved one is merged as one undo step, and then saves without a question", async () => {
    const { scratch, neovim, buffer, onDisk, warnings } = await opened();
    await neovim.keys("15GA  # mine<Esc>");
    const mine = await buffer();
    scratch.write("a.py", HEADER + SHIPPING);
    await expect.poll(warnings).toBe(1);
    await neovim.command("WaveScope merge");
    expect(await buffer()).toBe(HEADER + mine);
    expect(await neovim.lua('return vim.fn.getline(".")')).toContain("# mine");
    await neovim.keys("u");
    expect(await buffer()).toBe(mine);
    await neovim.keys("<C-r>:write<CR>");
    await expect.poll(onDisk).toBe(HEADER + mine);
    expect(warnings()).toBe(1);
  });

  test("the buffer of a renamed file, and an unnamed one, are served; a special one is said to be untracked", async () => {
    const { scratch, neovim, agent } = await opened();
    const zoom = () => expect.poll(() => agent.text("zoom"));
    await neovim.keys("15G");
    renameSync(scratch.path("a.py"), scratch.path("b.py"));
    await zoom().toMatch(/the file is gone.*def quote/s);

    await neovim.keys(":new<CR>");
    await zoom().toMatch(/empty and has no name.*not tracked; this is the last file.*def quote/s);
    await neovim.keys("idef draft():<CR>  pass<Esc>:setfiletype python<CR>");
    await zoom().toMatch(/^untitled:[\d-]+ · unsaved.*def draft/s);
    const { file } = (await whenSynced(agent, "get_editor_state")).editors[0].active;
    await whenSynced(agent, "edit_buffer", { file, old: "pass", new: "return 1" });
    expect(await neovim.lines()).toEqual(["def draft():", "  return 1"]);
    const stranger = await scratch.agent({ cwd: scratch.write("../other/x", "").slice(0, -2) });
    expect(await stranger.error("zoom", { path: file })).toContain("no open buffer in this workspace");

    await neovim.keys(":write c.py<CR>:help<CR>");
    await zoom().toMatch(/c\.py.* a help buffer, which is not tracked/);
    await neovim.keys(":quit<CR>:edit .env<CR>");
    await zoom().toMatch(/c\.py.* a denied buffer, which is not tracked/);
  });

  test("typing, writes on disk, edit_buffer, merges and saves in any order lose no change in silence", async () => {
    const { scratch, neovim, agent, buffer, onDisk, warnings } = await opened(
      Array.from({ length: 12 }, (_, line) => `line${line}\n`).join(""),
    );
    const tokensOf = (text) => text.match(/\w+_\d+_/g) ?? [];
    const made = [];
    let merges = 0;
    let warned = 0;
    const lacking = async () => {
      const text = await buffer();
      return tokensOf(onDisk()).filter((token) => !text.includes(token));
    };
    /** The person acts on what they are told, and on nothing else. */
    async function heed() {
      const { document } = await agentsView(agent, "a.py");
      if (document.conflict) {
        await expect.poll(warnings).toBeGreaterThan(warned);
        warned = warnings();
        await neovim.command("WaveScope merge");
        merges++;
      }
      expect(await lacking()).toEqual([]);
    }
    const actions = {
      type: (token, at) => neovim.keys(`${at + 1}G${at % 2 ? "A " : "o"}${token}<Esc>`),
      disk(token, at) {
        const lines = onDisk().split("\n");
        lines[at] += at % 3 ? ` ${token}` : `\n${token}`;
        scratch.write("a.py", lines.join("\n"));
      },
      async agent(token) {
        await agentsView(agent, "a.py");
        const text = (await buffer()).trimEnd();
        await whenSynced(agent, "edit_buffer", { file: "a.py", old: text, new: `${token}\n${text}` });
      },
      merge: heed,
      async save() {
        if ((await lacking()).length > 0) await heed();
        await neovim.command("write");
      },
    };
    const step = fc.tuple(fc.constantFrom("type", "disk", "disk", "agent", "merge", "save", "save"), fc.nat(11));
    for (const [index, [name, at]] of fc.sample(step, { seed: 5, numRuns: 120 }).entries()) {
      const token = `${name}_${index}_`;
      if (name !== "merge" && name !== "save") made.push(token);
      await actions[name](token, at);
    }
    await actions.save();
    expect(made.filter((token) => !onDisk().includes(token))).toEqual([]);
    expect(merges).toBeGreaterThan(3);
  });
});
