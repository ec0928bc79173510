import { execFileSync } from "node:child_process";
import { truncateSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { scratchForTest } from "../support/scratch-for-test.ts";

const FILES = { "a.py": "def saved():\n    pass\n", "picture.png": Buffer.from([137, 80, 0, 1]), "folder/b.py": "" };

/** Clients that were there before the bad input, and must be served by the same daemon after it. */
async function withBystanders() {
  const scratch = scratchForTest(FILES);
  const [editor, agent] = await Promise.all([scratch.editor(), scratch.agent()]);
  await editor.open("a.py");
  await editor.edit("a.py", [0, 4, 0, 9], "typed");
  const { pid } = await scratch.status();
  const expectUnharmed = async () => {
    expect((await agent.call("get_cursor_context", { file: "a.py" })).bands.fine.content).toContain("def typed");
    expect((await scratch.status()).pid).toBe(pid);
  };
  return { scratch, editor, agent, expectUnharmed };
}

test("a file that cannot be analysed is named, with the cause", async () => {
  const { scratch, agent, expectUnharmed } = await withBystanders();
  execFileSync("mkfifo", [scratch.path("pipe.py")]);
  truncateSync(scratch.write("huge.py", "x = 1\n"), 33 * 2 ** 20);
  const causes = {
    "gone.py": /gone.py does not exist/,
    "a.py/b.py": /does not exist/,
    folder: /folder is a directory/,
    "picture.png": /picture.png is a binary file/,
    "pipe.py": /pipe.py is a device, pipe or socket/,
    "/dev/null": /device/,
    "huge.py": /33.0 MB, and the limit is 32 MB/,
    "a\0b": /is not a path/,
    "file://elsewhere/a.py": /not the URI of a local file/,
  };
  for (const [file, cause] of Object.entries(causes)) {
    expect(await agent.error("query_wavelet_context", { file, center: 0 })).toMatch(cause);
  }
  await expectUnharmed();
});

test("a wrong argument is named, with what it takes", async () => {
  const { agent, expectUnharmed } = await withBystanders();
  const error = (args) => agent.error("query_wavelet_context", { file: "a.py", center: 0, ...args });
  expect(await error({ radius: 5000 })).toMatch(/radius must be an integer from 10 to 2000, but is 5000/);
  expect(await error({ center: "top" })).toMatch(/center must be an integer.*but is "top"/);
  expect(await error({ file: undefined })).toMatch(/file is required/);
  expect(await error({ raduis: 20 })).toMatch(/unknown argument "raduis" \(it takes file, center, radius\)/);
  expect(await agent.error("zooom")).toMatch(/Unknown tool "zooom".*zoom/);
  expect((await agent.call("query_wavelet_context", { file: "a.py", center: 0, radius: null })).center).toBe(0);
  await expectUnharmed();
});

test("an empty text leaves an optional argument out, and is refused for a required one", async () => {
  const agent = await scratchForTest(FILES).agent();
  expect(await agent.text("zoom", { path: "a.py", symbol: "" })).toBe(await agent.text("zoom", { path: "a.py" }));
  const { positions } = await agent.call("get_important_positions", { file: "a.py", directory: "" });
  expect(positions).toMatchObject([{ label: "def saved" }]);
  const queries = [{ tool: "find_symbol", arguments: { query: "saved", kind: "", language: "", file: "" } }];
  expect((await agent.call("batch_query", { queries })).results).toMatchObject([{ results: [{ id: "a.py#saved" }] }]);
  expect(await agent.error("get_entropy_bands", { file: "" })).toContain("file must not be empty");
  expect(await agent.error("zoom", { path: "a.py", symbl: "" })).toContain('unknown argument "symbl"');
});

test("a malformed MCP message gets an error, and the next one an answer", async () => {
  const { scratch, expectUnharmed } = await withBystanders();
  const messages = [
    "{not json",
    "[1]",
    '{"jsonrpc":"2.0","id":1}x',
    '{"id":2,"method":"ping"}',
    '{"jsonrpc":"2.0","id":3,"method":"ping","params":[1]}',
    '{"jsonrpc":"2.0","id":4,"method":"no/such"}',
    '{"jsonrpc":"2.0","id":5,"method":"tools/call","params":{}}',
    `"${"x".repeat(17 * 2 ** 20)}"`,
    JSON.stringify({ method: "tools/call", params: { id: 9, text: '"}'.repeat(6 * 2 ** 20) }, jsonrpc: "2.0", id: 7 }),
    '{"jsonrpc":"2.0","id":6,"method":"ping"}',
  ];
  const { stdout, code } = await scratch.run(["mcp"], { input: messages.join("\r\n") });
  const replies = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const errorsOf = (id) => replies.filter((reply) => reply.id === id).map((reply) => reply.error.message);
  expect(errorsOf(null)).toEqual(
    [/not JSON:/, /batches/, /not JSON:/, /limit of 16 MB/].map((cause) => expect.stringMatching(cause)),
  );
  expect([2, 3, 4, 5, 7].flatMap(errorsOf)).toEqual(
    [/"jsonrpc"/, /params must be an object/, /not found/i, /name/, /limit of 16 MB/].map((cause) =>
      expect.stringMatching(cause),
    ),
  );
  expect(replies.find(({ id }) => id === 6).result).toEqual({});
  expect(code).toBe(0);
  await expectUnharmed();
});

test("a malformed LSP message gets an error, and the editor keeps its text", async () => {
  const { editor, expectUnharmed } = await withBystanders();
  let output = "";
  editor.relay.stdout.on("data", (chunk) => {
    output += chunk;
  });
  editor.relay.stdin.write("Content-Length: many\r\n\r\n{}");
  editor.relay.stdin.write("Content-Length: 5\r\n\r\n{oops");
  const textDocument = { uri: editor.uri("a.py"), version: 3 };
  await editor.notify("textDocument/didChange", {
    textDocument,
    contentChanges: [{ text: "" }, { range: 7, text: "" }],
  });
  await editor.notify("textDocument/didOpen", {});
  await editor.notify("wavescope/cursor", { textDocument, position: { line: -1 } });
  await expect(editor.request("textDocument/documentSymbol", {})).rejects.toThrow();
  await expect(editor.request("no/such", {})).rejects.toThrow(/no\/such/);
  for (const complaint of [
    /no valid Content-Length/,
    /not JSON:/,
    /malformed didChange/,
    /malformed didOpen/,
    /malformed wavescope.cursor/,
  ]) {
    expect(output).toMatch(complaint);
  }
  await expectUnharmed();
});

test("no tool fails inside on seeded random arguments", { timeout: 300_000 }, async () => {
  const { scratch, expectUnharmed } = await withBystanders();
  const agent = await scratch.agent();
  const { tools } = await agent.client.listTools();
  // Random paths stay inside the scratch project.
  const text = fc.oneof(
    fc.constantFrom(
      "a.py",
      "folder",
      "folder/b.py",
      "picture.png",
      ".",
      "",
      "typed",
      "HEAD",
      "(",
      "*",
      "-x",
      "__proto__",
      "x".repeat(5000),
    ),
    fc.string({ unit: "binary", maxLength: 12 }).map((name) => `x${name.replaceAll("/", "")}`),
  );
  const fitting = ({ type, enum: choices, minimum = -5, maximum = 2 ** 40 }) => {
    if (choices) return fc.constantFrom(...choices);
    if (type === "integer" || type === "number")
      return fc.oneof(fc.constantFrom(minimum, maximum, 1, 20), fc.integer({ min: -3, max: 300 }));
    return (
      { string: text, boolean: fc.boolean() }[type] ??
      fc.array(fc.dictionary(fc.constantFrom("tool", "arguments"), text))
    );
  };
  const misfit = fc.constantFrom(null, [], {}, true, 0.5, -1e300, [[1]]);
  // These two would only make the run long: one starts a process, and the other changes the bystander's text.
  for (const { name, inputSchema } of tools.filter((tool) => !["open_session", "edit_buffer"].includes(tool.name))) {
    const fields = Object.entries(inputSchema.properties).map(([key, schema]) => [
      key,
      fc.oneof({ weight: 9, arbitrary: fitting(schema) }, { weight: 1, arbitrary: misfit }),
    ]);
    const samples = fc.sample(fc.record(Object.fromEntries(fields), { requiredKeys: inputSchema.required ?? [] }), {
      seed: 8,
      numRuns: 60,
    });
    for (const args of samples) {
      const reply = await agent.raw(name, args);
      expect(reply.text, `${name} ${JSON.stringify(args).slice(0, 300)}`).not.toContain("failed inside WaveScope");
      expect(reply.text.length).toBeLessThanOrEqual(40_000);
    }
  }
  await expectUnharmed();
});
