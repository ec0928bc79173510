import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { afterAll, beforeAll, expect, test } from "vitest";
import { lspFrame } from "../../clients/cli/relay/lsp-framing.ts";
import { BUILT_COMMAND, createScratch } from "../support/scratch.ts";

let scratch;
let starter;
beforeAll(async () => {
  scratch = createScratch({ "a.py": "def kept(): pass\n" });
  starter = await scratch.agent();
});
afterAll(() => scratch.close());

const request = (id, method, params) => ({ jsonrpc: "2.0", id, method, params });
const initialize = (protocolVersion) =>
  request(0, "initialize", { protocolVersion, capabilities: {}, clientInfo: { name: "test", version: "1" } });
const asLines = (messages) => messages.map((message) => `${JSON.stringify(message)}\n`).join("");

async function repliesTo(...messages) {
  const { stdout } = await scratch.run(["mcp"], { input: asLines(messages) });
  return JSON.parse(`[${stdout.trim().replaceAll("\n", ",")}]`).filter(({ id }) => id !== 0);
}

test("the daemon is no descendant of the client that started it", async () => {
  const ancestors = [];
  for (let { pid } = await scratch.status(); pid > 1; ancestors.push(pid)) {
    pid = Number(execFileSync("ps", ["-o", "ppid=", "-p", String(pid)]));
  }
  expect(ancestors.length).toBeGreaterThan(0);
  expect(ancestors).not.toContain(starter.pid);
});

test("a batch is answered as one where the revision has batches, and refused where it has none", async () => {
  const batch = [
    request(1, "tools/call", { name: "zoom", arguments: { path: "a.py" } }),
    { jsonrpc: "2.0", method: "notifications/initialized" },
    request(2, "ping"),
    7,
  ];
  const [answers, ...others] = await repliesTo(initialize("2025-03-26"), batch, [batch[1]]);
  expect([answers.map(({ id }) => id).sort(), others]).toEqual([[1, 2, null], []]);
  expect(answers.find(({ id }) => id === 1).result.content[0].text).toContain("kept");
  expect(await repliesTo(initialize("2025-06-18"), batch)).toMatchObject([{ id: null, error: { code: -32600 } }]);
});

test("an agent that does not read holds up its own requests and nobody else's, and loses no answer", async () => {
  const relay = spawn(BUILT_COMMAND[0], [BUILT_COMMAND[1], "mcp"], { cwd: scratch.root, env: scratch.env });
  scratch.own({ close: () => relay.kill() });
  const editor = await scratch.editor();
  await editor.open("a.py");
  const lists = Array.from({ length: 400 }, (_, index) => request(index + 1, "tools/list"));
  const last = request("last", "tools/call", { name: "show_in_editor", arguments: { file: "a.py" } });
  relay.stdin.write(asLines([initialize("2025-06-18"), ...lists, last]));
  await once(relay.stdout, "readable");
  const isShown = () => editor.received.some(({ method }) => method === "window/showDocument");

  for (let round = 0; round < 20; round++) expect(await starter.text("zoom", { path: "a.py" })).toContain("kept");
  expect(isShown()).toBe(false);

  const answered = new Set();
  for await (const line of createInterface({ input: relay.stdout })) {
    if (answered.add(JSON.parse(line).id).size === 402) break;
  }
  expect([answered.size, isShown()]).toEqual([402, true]);
});

test("an LSP request before initialize or after shutdown gets the error that LSP names", async () => {
  const search = (id) => request(id, "workspace/symbol", { query: "" });
  const messages = [search(1), request(2, "initialize", { capabilities: {} }), request(3, "shutdown"), search(4)];
  const input = [...messages, { jsonrpc: "2.0", method: "exit" }].map(lspFrame).join("");
  const { stdout, code } = await scratch.run(["lsp"], { input });
  const replies = stdout.split(/Content-Length: \d+\r\n\r\n/).flatMap((body) => (body ? JSON.parse(body) : []));
  const codes = [1, 2, 3, 4].map((wanted) => replies.find(({ id, method }) => id === wanted && !method).error?.code);
  expect([codes, code]).toEqual([[-32002, undefined, undefined, -32600], 0]);
});
