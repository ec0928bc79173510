import { existsSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { prettyJson } from "../../../clients/cli/pretty-json.ts";
import { lacks } from "../../support/programs.ts";
import { BUILT_COMMAND, createScratch } from "../../support/scratch.ts";
import { startTerminal } from "../../support/terminal.ts";

const TANGLED = `class Sorter:
    def plain(self):
        return 1

    def tangled(self, a, b):
        for x in a:
            if x and b or not a:
                continue
            elif x > 1:
                while b:
                    b -= 1
        return b
`;
const CONTROLS = "\x1b]0;title\x07\x9b2J\x7f\u202e";
const MARKUP = '</script><script>alert(1)</script><img src=x onerror="alert(2)">&amp;';
const ODD_FILE = "odd/\x1b[31m<b>\n.js";
const UNPRINTABLE = /[^\P{Cc}\t\n]|\u202e/u;

let scratch: ReturnType<typeof createScratch>;
beforeAll(() => {
  scratch = createScratch({
    ".git/HEAD": "",
    ".env": "KEY=1",
    "src/sorter.py": TANGLED,
    "src/calm.py": "def calm():\n    pass\n",
    "src/empty.py": "",
    "src/a:2": "a name with a colon\n",
    [ODD_FILE]: `class A { "<i>${CONTROLS}"(a) {\n  if (a) return '${MARKUP}${CONTROLS}';\n} }\n`,
  });
});
afterAll(() => scratch.close());

async function output(args, options) {
  const { code, stdout, stderr } = await scratch.run(args, options);
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  return stdout;
}

describe("zoom", () => {
  it("prints the tool's reply, for a path from the working directory", async () => {
    const reply = await (await scratch.agent()).text("zoom", { path: "src/sorter.py", line: 7 });
    expect(await output(["zoom", "sorter.py:7:13"], { cwd: "src" })).toBe(`${reply}\n`);
  });

  it("takes a symbol, and a file whose name ends like a line", async () => {
    expect(await output(["zoom", "src/sorter.py", "--symbol", "plain", "--budget", "200"])).toContain("return 1");
    expect(await output(["zoom", "src/a:2"])).toContain("src/a:2");
  });
});

describe("call", () => {
  it("prints a reply as one line of JSON, with arguments from stdin too", async () => {
    const reply = await output(["call", "get_important_positions", "-"], { input: '{"file": "src/calm.py"}' });
    expect(JSON.parse(reply).positions).toMatchObject([{ label: "def calm" }]);
    expect(reply.trimEnd()).not.toContain("\n");
  });

  it("lists the tools that it can call", async () => {
    const listing = await output(["call"]);
    expect(listing).toContain("query_wavelet_context(file, center, radius?)");
    expect(listing).not.toMatch(/^stream_start/m);
  });

  it("lays JSON out for a terminal without changing it", () => {
    const value = {
      short: { a: [] },
      text: 'a,\n "b": \x9b',
      numbers: Array(30).fill(1.5),
      rows: [{ n: "x".repeat(40) }],
    };
    const shown = prettyJson(value, 40);
    expect(JSON.parse(shown)).toEqual(value);
    expect(shown.split("\n").slice(0, 2)).toEqual(["{", '  "short": {"a": []},']);
  });
});

describe("heatmap", () => {
  it("draws a file, and ranks its functions", async () => {
    const lines = (await output(["heatmap", "src/sorter.py"])).split("\n");
    expect(lines[0]).toMatch(/^src\/sorter.py {2}12 lines · 2 functions · \d+ bits$/);
    expect(lines.at(-2)).toMatch(/^1 +\d+ .* 5-12 +Sorter.tangled$/);
    expect(Math.max(...lines.map((line) => line.length))).toBeLessThanOrEqual(80);
    const bottomRow = lines[lines.findIndex((line) => line.includes("┬")) - 1];
    expect([bottomRow[0], bottomRow[45]]).toEqual([expect.stringMatching(/[▁-▄]/), "█"]);
  });

  it("ranks a directory's files, with unsaved text", async () => {
    expect(await output(["heatmap", "src"])).toMatch(/3 files[\s\S]*sorter.py\n.*calm.py[\s\S]*src\/sorter.py:5 /);
    const editor = await scratch.editor();
    await editor.open("src/calm.py");
    await editor.change("src/calm.py", [{ text: TANGLED + TANGLED }]);
    expect(await output(["heatmap", "src"])).toMatch(/calm.py\n.*sorter.py/);
    expect(await output(["heatmap", "src/calm.py"])).toContain("unsaved");
    await editor.close();
  });

  it("has something to say of an empty file", async () => {
    expect(await output(["heatmap", "src/empty.py", "--html", "../empty.html"])).toContain("empty.py  0 lines");
    expect(readFileSync(scratch.path("../empty.html"), "utf8")).not.toMatch(/NaN|undefined|Infinity/);
  });

  it.each([ODD_FILE, "odd"])("keeps source and names as text in the page of %j", async (path) => {
    await output(["heatmap", path, "--html", "../page.html"]);
    const page = readFileSync(scratch.path("../page.html"), "utf8");
    expect(page.match(/<\/?script|<img|<b>\n|<i>␛/g)).toEqual(["<script", "</script"]);
    expect(page.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code))).toContain(MARKUP);
    expect(page).toContain('class="scalogram"');
    expect(page).not.toMatch(/https?:/);
  });

  it("never writes its page over another file", async () => {
    expect((await scratch.run(["heatmap", "--html", "src/sorter.py"])).code).toBe(1);
    expect(readFileSync(scratch.path("src/sorter.py"), "utf8")).toBe(TANGLED);
  });
});

it.each([
  [["zoom", `${ODD_FILE}:2`], "␛]0;title␇"],
  [["zoom", "odd"], "␛[31m"],
  [["heatmap", ODD_FILE], "␛[31m<b>␊.js"],
  [["heatmap", "odd"], "<U+009B>"],
  [["call", "query_wavelet_context", JSON.stringify({ file: ODD_FILE, center: 1 })], "\\u009b"],
  [["zoom", `missing${CONTROLS}`], "missing␛"],
  [[`--${CONTROLS}`], "␛"],
])("lets no control character out of %j", async (args, shown) => {
  const { stdout, stderr } = await scratch.run(args);
  expect(stdout + stderr).not.toMatch(UNPRINTABLE);
  expect(stdout + stderr).toContain(shown);
});

it.each([
  [1, ["zoom", "missing.py"], "missing.py does not exist"],
  [1, ["heatmap", ".env"], "denied"],
  [1, ["heatmap", "src", "--html", "no/folder.html"], "its folder does not exist"],
  [1, ["call", "get_entropy_bands"], "file is required"],
  [2, ["zoom", "src", "--budget", "many"], "200 to 10000"],
  [2, ["call", "zoom", "{path: 1}"], "not JSON"],
  [2, ["call", "zoom", "[]"], "JSON object"],
  [2, ["call", "zom"], 'Unknown tool "zom"'],
  [2, ["call", "update_cursor_position"], "would end with this call"],
  [2, ["call", "stream_start"], "would end with this call"],
  [2, ["call", "open_session"], "would end with this call"],
  [2, ["setup", "--agents", "claude,clode"], '"clode" is unknown'],
  [2, ["setup", "--scope", "world"], "user, project"],
  [2, ["mcp", "--toolsets", "zoom,grahp"], 'Unknown toolset "grahp"'],
  [2, ["stauts"], "Did you mean status?"],
])("exits with %i for %j", async (code, args, cause) => {
  expect(await scratch.run(args)).toEqual({ code, stdout: "", stderr: expect.stringContaining(cause) });
  expect(existsSync(scratch.path(".mcp.json"))).toBe(false);
});

it.each(["zoom", "heatmap"])("%s takes a file's URI for its path", async (command) => {
  const uri = pathToFileURL(scratch.path("src/sorter.py")).href;
  expect(await output([command, uri])).toBe(await output([command, "src/sorter.py"]));
});

it("answers --help and --version after a command too", async () => {
  expect(await output(["uninstall", "--help"])).toContain("--purge");
  expect(await output(["serve", "--version"])).toMatch(/^\d+\.\d+\.\d+\n$/);
});

describe.skipIf(lacks("tmux"))("in a terminal", () => {
  async function screenOf(args, env = {}) {
    const command = ["sh", "-c", '"$@"; echo finished; read line', "sh", ...BUILT_COMMAND, ...args];
    const terminal = scratch.own(
      startTerminal(command, { cwd: scratch.root, env: { ...scratch.env, NO_COLOR: "", ...env }, columns: 60 }),
    );
    return { plain: await terminal.waitFor("finished"), coloured: terminal.colouredScreen() };
  }

  it("the heatmap fits the width, and is coloured unless NO_COLOR is set", async () => {
    const { plain, coloured } = await screenOf(["heatmap", "src/sorter.py"]);
    expect(plain.match(/^.*┬.*$/gm)).toEqual([expect.stringMatching(/^[┬─]{60}$/)]);
    expect(coloured).toContain("\x1b[38;5;");
    expect((await screenOf(["heatmap", "src/sorter.py"], { NO_COLOR: "1" })).coloured).not.toContain("\x1b[");
  });

  it("zoom marks the line that was asked for", async () => {
    expect((await screenOf(["zoom", "src/sorter.py:7"])).plain).toMatch(/^ 6 │ +for x.*\n 7 ▶ +if x/m);
  });
});
