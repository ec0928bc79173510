import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { ConfigDocument } from "../../../clients/agents/syntax/document.ts";
import { json } from "../../../clients/agents/syntax/json.ts";
import { toml } from "../../../clients/agents/syntax/toml.ts";
import { actions, onlyAdds, scratchMachine } from "./support.ts";

const FILES = {
  claude: "repo/.mcp.json",
  codex: "home/.codex/config.toml",
  helix: "home/.config/helix/languages.toml",
};
FILES.opencode = "home/.config/opencode/opencode.json";

/** The text after `setup`, which a second run keeps, and after `uninstall`. */
async function check(owner, text, editBetween = (same) => same) {
  const machine = scratchMachine({ [FILES[owner]]: text });
  const choices = { [owner === "helix" ? "editors" : "agents"]: [owner] };
  const [outcome] = await machine.setUp(choices);
  const installed = machine.read(FILES[owner]);
  if (outcome.action === "failed") return { failure: `${outcome.line}: ${outcome.problem}`, installed };
  expect(actions(await machine.setUp(choices))).toEqual([`${owner} unchanged`]);
  machine.write({ [FILES[owner]]: editBetween(installed) });
  await machine.uninstall();
  return { installed, removed: machine.read(FILES[owner]) };
}

describe("JSON", () => {
  const entry = '"wavescope": { "command": "wavescope", "args": ["mcp"] }';

  it("follows the file's indentation, line ends and trailing commas", async () => {
    const { installed } = await check("claude", '{\r\n\t"mcpServers": {\r\n\t\t"a": {}, // mine\r\n\t},\r\n}');
    expect(installed).toBe(
      '{\r\n\t"mcpServers": {\r\n\t\t"a": {}, // mine\r\n\t\t"wavescope": {\r\n\t\t\t"command": "wavescope",\r\n' +
        '\t\t\t"args": ["mcp"]\r\n\t\t},\r\n\t},\r\n}',
    );
  });

  it("keeps a one-line file on one line", async () => {
    expect((await check("claude", '{"mcpServers":{"a":{}}}')).installed).toBe(`{"mcpServers":{"a":{}, ${entry}}}`);
  });

  it.each([
    "{}",
    "{ }\n",
    "{\n}\n",
    "// nothing yet",
    '{\n  "mcpServers": {}\n}\n',
    '{\n  "mcpServers": {\n  }\n}\n',
    '{\n  "mcpServers": { // none\n  }\n}\n',
    '{\n  "mcpServers": { /* none */ }\n}\n',
    '{\n  "mcpServers": {\n    "a": {}}}',
    '{ "a": 1\n, "b": 2\n}',
    '{\r  "a": 1 // old Mac\r}\r',
    '{"mcpServers": {"a": {}}, "mcpServers": {"b": {}}}',
    '{"projects": {"/p": {"mcpServers": {"wavescope": {"command": "mine"}}}}}',
    '{"big": 12345678901234567890, "escaped": "\\u00e9\\/"}',
  ])("adds to and restores %j", async (text) => {
    const { installed, removed } = await check("claude", text);
    expect(json.parse(installed).mcpServers.wavescope.command).toBe("wavescope");
    expect(onlyAdds(text, installed)).toBe(true);
    expect(removed).toBe(text);
  });

  it.each([
    ['{\n"a": 1\n"b": 2}', "3: not valid JSON: comma expected"],
    ["{\n'a': 1}", "2: not valid JSON: invalid symbol"],
    ["\n[]", "2: expected a JSON object"],
    ['{\n"mcpServers": []}', '2: "mcpServers" must hold keys and values'],
    ['{\n"mcpServers": null}', '2: "mcpServers" must hold keys and values'],
    ['{"mcpServers": {\n"wavescope": {"url": "https://example.invalid/mcp"}}}', "2: a server on another machine"],
  ])("refuses %j", async (text, failure) => {
    expect(await check("claude", text)).toEqual({ failure: expect.stringContaining(failure), installed: text });
  });

  it("repairs only what starts the server", async () => {
    const around = (fields) => `{"mcpServers": {"wavescope": {\n  ${fields}, // why\n  "env": {"A": "1"}\n}}}`;
    const { installed } = await check(
      "claude",
      around('"command": "/old/node", "args": ["/old/w.js", "mcp", "--toolsets", "core"]'),
    );
    expect(installed).toBe(around('"command": "wavescope", "args": ["mcp", "--toolsets", "core"]'));
  });

  it("turns an entry for our HTTP address into one for stdio", async () => {
    const text = '{"mcpServers": {"wavescope": {"type": "http", "url": "http://127.0.0.1:1/mcp", "headers": {}}}}';
    const { installed } = await check("claude", text);
    expect(json.parse(installed).mcpServers.wavescope).toEqual({ type: "stdio", command: "wavescope", args: ["mcp"] });
  });

  it("finds an entry that opencode migrated", async () => {
    const text = '{"mcp": {"servers": {"wavescope": {"type": "local", "command": ["wavescope", "mcp"]}}}}';
    expect(await check("opencode", text)).toEqual({ installed: text, removed: '{"mcp": {"servers": {}}}' });
  });

  it("keeps what the user added later", async () => {
    const addServer = (text) => text.replace("]\n    }", ']\n    }, // mine below\n    "later": {}');
    const { removed } = await check("claude", '{\n  "a": 1\n}\n', addServer);
    expect(removed).toBe('{\n  "a": 1,\n  "mcpServers": {\n    // mine below\n    "later": {}\n  }\n}\n');
  });

  it("removes the parent that it made, even after the client rewrote the file", async () => {
    const rewrite = (text) => JSON.stringify({ ...JSON.parse(text), runs: 2 }, null, 4);
    expect((await check("claude", '{"a": 1}', rewrite)).removed).toBe('{\n    "a": 1,\n    "runs": 2\n}');
  });

  it("keeps every comment and other member, in any layout", () => {
    const gap = fc.constantFrom("", " ", "\n", "\r\n  ", "\n\n\t", " // c,}\n", "/* c, */", "\n  // c\n  ");
    const layout = fc.tuple(fc.array(fc.tuple(gap, gap), { maxLength: 4 }), fc.boolean(), gap, fc.nat(4));
    const comments = (text) => text.match(/\/[/*] c/g)?.length;
    fc.assert(
      fc.property(layout, ([gaps, trailingComma, last, victim]) => {
        const members = gaps.map(([before, after], index) => `${before}"k${index}": [${index}]${after}`);
        const text = `{${members.join(",")}${trailingComma && members.length > 0 ? "," : ""}${last}}`;
        const document = new ConfigDocument(json, text);
        document.set(["new", "entry"], { a: [1] });
        expect(onlyAdds(text, document.text)).toBe(true);
        document.remove([`k${victim}`]);
        document.remove(["new"]);
        expect(comments(document.text)).toBe(comments(text));
        const { [`k${victim}`]: _, ...rest } = json.parse(text);
        expect(json.parse(document.text)).toEqual(rest);
      }),
      { seed: 1, numRuns: 1000 },
    );
  });

  it("refuses an edit that would change anything else", () => {
    const careless = { ...json, set: (text, ...rest) => json.set(text.replace("1", "2"), ...rest) };
    expect(() => new ConfigDocument(careless, '{"a": 1}').set(["b"], 3)).toThrow("changing something else");
  });
});

describe("TOML", () => {
  const entryOf = (text) => structuredClone(toml.parse(text).mcp_servers.wavescope);

  it.each([
    "[mcp_servers]\n",
    '[mcp_servers]\ndocs = { command = "d" }\n\n[other]\nwhen = 1979-05-27T07:32:00Z\nbig = 9007199254740993\nx = nan',
    'mcp_servers.docs.command = "d"\n[other]\n',
    'mcp_servers = { docs = { command = "d" } } # inline\n',
    "mcp_servers = {}\n",
    'mcp_servers = {\n  docs = { command = "d" }, # TOML 1.1\n}\n',
    '[ "mcp_servers" . \'wavescope-old\' ]\ncommand = "d"\n',
    '# [mcp_servers.wavescope]\n# command = "old"',
    "a = 1\n\n\n",
  ])("adds to and restores %j", async (text) => {
    const { installed, removed } = await check("codex", text);
    expect(entryOf(installed)).toEqual({ command: "wavescope", args: ["mcp"] });
    expect(onlyAdds(text, installed)).toBe(true);
    expect(removed).toBe(text);
  });

  it.each([
    [
      'a = 1\n\n[mcp_servers."wavescope"]\ncommand = "old" # c\n[b]\n\n[mcp_servers.wavescope.env]\nA = "1"\n',
      "a = 1\n[b]\n",
    ],
    ['[mcp_servers]\nwavescope = { command = "old", env = { A = "1" } }\nb = {}\n', "[mcp_servers]\nb = {}\n"],
    ['[mcp_servers]\nwavescope.command = "old"\nb = {}\nwavescope.env.A = "1"\n', "[mcp_servers]\nb = {}\n"],
    ['mcp_servers = { wavescope.command = "old", b = {}, wavescope.env.A = "1" }', "mcp_servers = { b = {} }"],
    ['[mcp_servers.wavescope.env]\nA = "1"\n\n# about b\n[b]\n', "\n# about b\n[b]\n"],
  ])("repairs and removes the entry in %j", async (text, rest) => {
    const { installed, removed } = await check("codex", text);
    expect(entryOf(installed)).toEqual({ command: "wavescope", args: ["mcp"], env: { A: "1" } });
    expect(removed).toBe(rest);
  });

  it("keeps a table that was added later, with its comment", async () => {
    const { removed } = await check("codex", "a = 1\n", (text) => `${text}\n# mine\n[later]\nb = 2\n`);
    expect(removed).toBe("a = 1\n\n# mine\n[later]\nb = 2\n");
  });
});

describe("Helix", () => {
  const listsOf = (text, name) =>
    structuredClone(toml.parse(text).language.filter((block) => block.name === name)).map(
      (block) => block["language-servers"],
    );
  const own = `[language-server.mine]
command = "mine"

[[language]]
name = "python"
language-servers = [
  "mine", # first
  { name = "ruff", only-features = ["format"] },
]

[[language]]
name = "go"
auto-format = false
[language.indent]
tab-width = 8
unit = "\\t"

[[language]]
name = "lua"
language-servers = []
`;

  it("extends the user's lists, and repeats Helix's defaults elsewhere", async () => {
    const { installed, removed } = await check("helix", own);
    expect(listsOf(installed, "python")).toEqual([
      ["mine", { name: "ruff", "only-features": ["format"] }, "wavescope"],
    ]);
    expect(listsOf(installed, "go")).toEqual([["gopls", "golangci-lint-lsp", "wavescope"]]);
    expect(listsOf(installed, "rust")).toEqual([["rust-analyzer", "wavescope"]]);
    expect(listsOf(installed, "lua")).toEqual([[]]);
    expect(onlyAdds(own, installed)).toBe(true);
    expect(removed).toBe(own);
  });

  it.each([
    'language = [{ name = "rust", auto-format = false }]\n',
    '[[language]]\r\nname = "rust"\r\nlanguage-servers = ["rust-analyzer"]',
    '[language-server]\nmine = { command = "mine" }\n',
  ])("adds to and restores %j", async (text) => {
    const { installed, removed } = await check("helix", text);
    expect(listsOf(installed, "rust")).toEqual([["rust-analyzer", "wavescope"]]);
    expect(removed).toBe(text);
  });

  it("keeps what the user put into our blocks", async () => {
    const edit = (text) => text.replace('["clangd", ', '["ccls", ').replace('name = "go"', "$&\nauto-format = false");
    expect((await check("helix", "# mine\n", edit)).removed).toBe(
      '# mine\n\n[[language]]\nname = "c"\nlanguage-servers = ["ccls"]\n\n[[language]]\nname = "go"\nauto-format = false\n',
    );
  });

  it("gives way to a list that the user writes later", async () => {
    const machine = scratchMachine();
    await machine.setUp({ editors: ["helix"] });
    const mine = '[[language]]\nname = "go"\nlanguage-servers = ["mine"]\n';
    machine.write({ [FILES.helix]: `${mine}\n${machine.read(FILES.helix)}` });
    await machine.setUp({ editors: ["helix"] });
    expect(listsOf(machine.read(FILES.helix), "go")).toEqual([["mine", "wavescope"]]);
    await machine.uninstall();
    expect(machine.read(FILES.helix)).toBe(mine);
  });
});
