import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { lacks } from "../support/programs.ts";
import { scratchForTest } from "../support/scratch-for-test.ts";
import {
  activeState,
  agentsView,
  inTerminal,
  LENS,
  neovimCommand,
  OTHER_SERVER,
  SHIPPING,
  whenSynced,
} from "./real-editors.ts";

const ruler = (line) => new RegExp(` ${line},\\d+ +\\S+\\n`);

async function opened(args = [], files = {}) {
  const scratch = scratchForTest({ "shipping.py": SHIPPING, ...files });
  const neovim = inTerminal(scratch, neovimCommand([...args, "shipping.py"]));
  const [agent] = await Promise.all([scratch.agent(), neovim.waitFor(LENS)]);
  return { scratch, neovim, agent };
}

describe.skipIf(lacks("nvim", "tmux"))("Neovim's screen", () => {
  test("has a lens that follows an edit, a gutter, details and lists", async () => {
    const { neovim } = await opened();
    expect(neovim.screen()).toMatch(/def label\(parcel\):\n/);
    neovim.type("38Goif parcel.a or parcel.b: pass");
    expect(await neovim.waitFor(/def label\(parcel\): +[1-9]\d* bits/)).toContain("-- INSERT --");

    neovim.type("\x1b:WaveScope heatmap\r");
    const heated = await neovim.waitFor(/^[▎▌▊█] +if parcel.country != "DE"/m);
    expect(heated).toMatch(/^ {2}from dataclasses/m);
    neovim.type(":WaveScope heatmap | WaveScope lenses\r");
    await neovim.waitFor((screen) => /^from dataclasses/.test(screen) && !LENS.test(screen));

    neovim.type("20G:WaveScope details\r");
    expect(await neovim.waitFor("Rank: 1 of 4")).toMatch(/def quote\W+\d+ bits.*It has \d+ branches/s);
    neovim.type(":WaveScope hotspots\r");
    await neovim.waitFor(/shipping.py\|14 col 5\| def quote +\d+ bits/);
  });

  test("shows the lens of a function on the first line", async () => {
    const { neovim } = await opened(["--cmd", 'lua vim.g.wavescope = { lenses = "above", min_bits = 0 }'], {
      "shipping.py": "def first(x):\n    return x\n",
    });
    expect(neovim.screen()).toMatch(/^0 bits flat\ndef first/);
  });

  test("shows a file that an agent wrote with no key pressed, and a conflict with no prompt", async () => {
    const { scratch, neovim, agent } = await opened();
    scratch.write("shipping.py", `# by the agent\n${SHIPPING}`);
    await neovim.waitFor(/^# by the agent\n/);
    neovim.type("A # mine");
    await neovim.waitFor("# mine");
    scratch.write("shipping.py", `# again\n# by the agent\n${SHIPPING}`);
    expect(await neovim.waitFor("unsaved edits: run :WaveScope merge")).not.toContain("Press ENTER");
    neovim.type(" too");
    expect(await neovim.waitFor("# mine too")).toContain("run :WaveScope merge");
    neovim.type("\x1b:WaveScope merge\r");
    expect(await neovim.waitFor("Merged the disk's change")).toMatch(/^# again\n# by the agent\n.* # mine too\n/);
    expect((await agentsView(agent, "shipping.py")).document).not.toHaveProperty("conflict");
  });

  test("show_in_editor moves it, and edit_buffer is one undo step in the midst of typing", async () => {
    const { scratch, neovim, agent } = await opened([], { "notes.py": "a = 1\nb = 2\nc = 3\n" });
    const place = { file: "notes.py", line: 3 };
    neovim.type("q:");
    await neovim.waitFor("[Command Line]");
    await expect(whenSynced(agent, "show_in_editor", place)).rejects.toThrow("command-line window");
    neovim.type(":quit\r");
    await neovim.waitFor((screen) => !screen.includes("[Command Line]"));
    await whenSynced(agent, "show_in_editor", place);
    expect(await neovim.waitFor(/notes.py +3,1 /)).toContain("c = 3");
    neovim.press("C-o");
    await neovim.waitFor(/shipping.py +1,1 /);

    neovim.type("A # typed");
    await neovim.waitFor("# typed");
    const edit = { file: "shipping.py", old: "price = 4.90", new: "price = 5.90\n    tax = 0" };
    expect(await whenSynced(agent, "edit_buffer", edit)).toMatchObject({ applied: true, line: 15 });
    await neovim.waitFor(/price = 5.90\n {4}tax = 0/);
    neovim.type("\x1bu");
    const undone = await neovim.waitFor("price = 4.90");
    expect(undone).toContain("# typed");
    expect(undone).not.toContain("tax = 0");
    expect(readFileSync(scratch.path("shipping.py"), "utf8")).toBe(SHIPPING);
  });

  test("an agent in :terminal sees the file beside it, and keeps the keyboard when it shows a place", async () => {
    const { scratch, neovim, agent } = await opened([], { "notes.py": "a = 1\nb = 2\n" });
    neovim.type("15GV\x1b:botright 8split term://cat\ri");
    await neovim.waitFor("-- TERMINAL --");
    expect(await activeState(agent)).toMatchObject({
      file: scratch.path("shipping.py"),
      selection: { text: "    price = 4.90" },
    });
    await whenSynced(agent, "show_in_editor", { file: "notes.py", line: 2 });
    expect(await neovim.waitFor("b = 2")).toContain("-- TERMINAL --");
    expect(await activeState(agent)).toMatchObject({ file: scratch.path("notes.py"), cursor: { line: 2 } });
  });

  test("the main server loses nothing", async () => {
    const start = `lua vim.lsp.start({ name = "other", cmd = vim.json.decode([=[${JSON.stringify(OTHER_SERVER)}]=]) })`;
    const { neovim } = await opened(["-c", "lua vim.diagnostic.config({ virtual_text = true })"]);
    neovim.type(`:${start}\r`);
    expect(await neovim.waitFor("other sees 39 lines")).not.toContain("other lens");

    neovim.type(":lua vim.lsp.inlay_hint.enable(); (vim.lsp.codelens.enable or vim.lsp.codelens.refresh)()\r");
    const decorated = await neovim.waitFor((screen) => screen.includes("other lens") && screen.includes("other hint"));
    expect(decorated.match(new RegExp(LENS, "g"))).toHaveLength(1);

    neovim.type("33GwK");
    await neovim.waitFor((screen) => screen.includes("other hover: def total") && screen.includes("Rank: 2 of 4"));
    neovim.type("l\x1d");
    await neovim.waitFor(ruler(5));
    neovim.type("Go\x18\x0f");
    await neovim.waitFor("other_choice");
    neovim.type("\x1b");
    await neovim.waitFor("other sees 40 lines");
    neovim.type("gO");
    expect(await neovim.waitFor("other_symbol")).not.toContain("[Class] Parcel");
  });

  test("at a prompt, calls answer with the last text and say so; suspended, they answer too", async () => {
    const scratch = scratchForTest({ "shipping.py": SHIPPING });
    const neovim = inTerminal(scratch, neovimCommand(["shipping.py"]), { fromShell: true });
    const [agent] = await Promise.all([scratch.agent(), neovim.waitFor(LENS)]);
    neovim.type("O# before the pause");
    await neovim.waitFor("# before the pause");
    await expect.poll(async () => (await agentsView(agent, "shipping.py")).text).toContain("# before the pause");
    neovim.type("\x1b:ls\r");
    await neovim.waitFor("Press ENTER");
    const blocked = await agent.call("get_cursor_context");
    expect(blocked.bands.fine.content).toContain("# before the pause");
    expect(blocked.document).toMatchObject({ dirty: true, synced: false });

    neovim.type("\roand a last line\x1b\x1a");
    await neovim.waitFor("Stopped");
    expect((await agent.call("get_cursor_context")).bands.fine.content).toContain("and a last line");
    neovim.type("fg\r");
    expect((await whenSynced(agent, "get_cursor_context")).document.synced).toBe(true);
  });
});
