import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { lacks } from "../support/programs.ts";
import { scratchForTest } from "../support/scratch-for-test.ts";
import { activeState, agentsView, helixInTerminal, LENS, pythonServers, SHIPPING, whenSynced } from "./real-editors.ts";

const at = (line, column) => new RegExp(`sels? +${line}:${column}\\b`);

async function opened(servers = ["wavescope"], files = {}, options = {}) {
  const scratch = scratchForTest({ "shipping.py": SHIPPING, ...files });
  const adapt = { "languages.toml": pythonServers(servers) };
  const helix = helixInTerminal(scratch, ["shipping.py"], { adapt, ...options });
  const agent = await scratch.agent();
  await expect.poll(async () => (await activeState(agent))?.file).toBe(scratch.path("shipping.py"));
  return { scratch, helix, agent };
}

/** Helix asks for hints only when it falls idle after a key. */
async function hintsShowing(helix, wanted) {
  await expect.poll(() => helix.press("z", "z") ?? helix.screen(), { interval: 500 }).toMatch(wanted);
}

/** Alone, or the next key would make it an Alt chord. */
async function leaveByEscape(helix, gone) {
  helix.press("Escape");
  await helix.waitFor((screen) => !screen.includes(gone));
}

describe.skipIf(lacks("hx", "tmux"))("Helix's screen", () => {
  test("has hints that follow an edit, symbols with their entropy, and a hover", async () => {
    const { helix } = await opened();
    await hintsShowing(helix, /def label\(parcel\): 0 bits ▁ flat/);
    helix.type("38Goif parcel.a or parcel.b: pass");
    await helix.waitFor("parcel.b: pass");
    await leaveByEscape(helix, " INS ");
    await hintsShowing(helix, /def label\(parcel\): [1-9]\d* bits/);

    helix.type(" s");
    expect(await helix.waitFor(new RegExp(`function +quote +${LENS.source}`))).toMatch(
      /is_heavy +0 bits ▁ flat · Parcel/,
    );
    await leaveByEscape(helix, "container");
    helix.type("14Gllll k");
    await helix.waitFor("Rank: 1 of 4");
  });

  test("keys send the exact cursor and the selection, and jump", async () => {
    const { helix, agent } = await opened(["wavescope"], { "shipping.py": `${SHIPPING}name = "é🚀" + rest\n` });
    helix.type("40Gf+; Ww");
    await expect
      .poll(async () => (await activeState(agent)).cursor)
      .toMatchObject({ line: 40, column: 14, source: "editor" });
    helix.type("34Gxx a");
    await expect
      .poll(async () => (await activeState(agent)).selection?.text)
      .toMatch(/^ +prices = .*\n.*sum\(prices\)\n$/);
    helix.type("; Wh");
    await helix.waitFor(at(14, 5));
    helix.type(" Wn");
    await helix.waitFor(at(33, 5));
    helix.type(" Wd");
    await helix.waitFor(/def total: \d+ bits .* 2 of 4/);
    helix.type(" Wp");
    await helix.waitFor(at(14, 5));
  });

  test("show_in_editor moves it, and edit_buffer is one undo step", async () => {
    const { scratch, helix, agent } = await opened(["wavescope"], { "notes.py": "a = 1\nb = 2\nc = 3\n" });
    helix.type("A # é🚀 typed");
    await helix.waitFor("typed");
    await leaveByEscape(helix, " INS ");
    expect(await agentsView(agent, "shipping.py")).toMatchObject({
      text: expect.stringContaining("import dataclass # é🚀 typed\n"),
      document: { source: "buffer", dirty: true },
    });

    const edit = { file: "shipping.py", old: "typed", new: "changed\ntax = 0" };
    expect(await whenSynced(agent, "edit_buffer", edit)).toMatchObject({ applied: true, line: 1 });
    await helix.waitFor(/🚀 changed\n +2 +tax = 0/);
    helix.type("u");
    expect(await helix.waitFor("🚀 typed")).not.toContain("tax = 0");
    expect(readFileSync(scratch.path("shipping.py"), "utf8")).toBe(SHIPPING);

    await whenSynced(agent, "show_in_editor", { file: "notes.py", line: 3 });
    expect(await helix.waitFor(at(3, 1))).toContain("c = 3");
  });

  test("when an agent writes the file, zoom stays on the cursor's declaration, and a key merges", async () => {
    const { scratch, helix, agent } = await opened();
    const header = "# new\n".repeat(20);
    helix.type("34G Ww");
    await expect.poll(async () => (await activeState(agent)).scope).toEqual(["def total"]);
    scratch.write("shipping.py", header + SHIPPING);
    await expect.poll(() => agent.text("zoom")).toMatch(/the editor shows an older text.*cursor 54:.*\n53\tdef total/s);
    helix.type(":reload\r");
    await expect.poll(() => agent.text("zoom")).not.toContain("older text");
    expect((await activeState(agent)).scope).toEqual(["def total"]);

    helix.type("A # mine");
    await helix.waitFor("# mine");
    await leaveByEscape(helix, " INS ");
    scratch.write("shipping.py", header + SHIPPING.replace("return price", "return price # theirs"));
    await helix.waitFor("changed on disk under unsaved edits");
    helix.type(" Wm");
    expect(await helix.waitFor("# theirs")).toContain("# mine");
    helix.type("u");
    expect(await helix.waitFor((screen) => !screen.includes("# theirs"))).toContain("# mine");
  });

  test("a configuration file is tracked too", async () => {
    const { helix, agent } = await opened(["wavescope"], { "ci.yml": "jobs: []\n" });
    helix.type(":open ci.yml\rOname: typed");
    await expect.poll(() => agent.text("zoom")).toMatch(/ci\.yml · unsaved.*name: typed/s);
  });

  test("the main server loses nothing", async () => {
    const { helix, agent } = await opened(["other", "wavescope"]);
    await hintsShowing(helix, /other hint weight/);
    helix.type(" s");
    await helix.waitFor((screen) => screen.includes("other_symbol") && /quote +\d+ bits/.test(screen));
    await leaveByEscape(helix, "container");

    helix.type("33Gllll k");
    await helix.waitFor("other hover: def total");
    helix.press("M-n");
    await helix.waitFor("Rank: 2 of 4");
    await leaveByEscape(helix, "Rank:");
    helix.type("gd");
    await helix.waitFor(at(5, 1));
    helix.type("39Go\x18");
    await helix.waitFor("other_choice");
    await leaveByEscape(helix, " INS ");
    helix.type("15G");
    expect(await helix.waitFor("other sees 40 lines")).not.toMatch(LENS);
    helix.type("x a");
    await expect
      .poll(async () => (await whenSynced(agent, "get_editor_state")).editors[0])
      .toMatchObject({ diagnostics: [{ line: 15, message: "other sees 40 lines" }], diagnosticsState: "partial" });
  });

  test("while it is suspended, calls answer with the last text and say so", async () => {
    const { helix, agent } = await opened(["wavescope"], {}, { fromShell: true });
    helix.type("O# before the pause");
    await expect.poll(async () => (await agentsView(agent, "shipping.py")).text).toContain("# before the pause");
    await leaveByEscape(helix, " INS ");
    helix.press("C-z");
    await helix.waitFor("Stopped");
    const paused = await agent.call("get_cursor_context");
    expect(paused.bands.fine.content).toContain("# before the pause");
    expect(paused.document).toMatchObject({ dirty: true, synced: false });

    helix.type("fg\r");
    expect((await whenSynced(agent, "get_cursor_context")).document.synced).toBe(true);
  });
});
