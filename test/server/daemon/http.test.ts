import { execFile } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readFileSync, statSync } from "node:fs";
import { createServer, request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { packagePath } from "../../../protocol/package.ts";
import { startServe } from "../../support/http.ts";
import { scratchRepository } from "../../support/repository.ts";
import { createScratch } from "../../support/scratch.ts";
import { scratchForTest } from "../../support/scratch-for-test.ts";

const FILES = { "greet.py": "def greet(name):\n    return name\n", "other/far.py": "def far():\n    pass\n" };
const INITIALIZE = JSON.stringify({
  jsonrpc: "2.0",
  id: 1,
  method: "initialize",
  params: { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "raw", version: "1" } },
});
const PING = JSON.stringify({ jsonrpc: "2.0", id: 2, method: "ping" });

/** Unlike `fetch`, this lets a test set Host and Origin. A header given as undefined is left out. */
async function send({ url, token }, { path = "", method = "POST", body = INITIALIZE, headers = {} } = {}) {
  const usual = {
    authorization: `Bearer ${token}`,
    accept: "application/json, text/event-stream",
    "content-type": "application/json",
  };
  const given = Object.entries({ ...usual, ...headers }).filter(([, value]) => value !== undefined);
  const outgoing = request(url + path, { method, agent: false, headers: Object.fromEntries(given) });
  const [response] = await once(outgoing.end(method === "POST" ? body : undefined), "response");
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

async function connect({ url, token }, query = "") {
  const client = new Client({ name: "http-agent", version: "1" });
  const requestInit = { headers: { Authorization: `Bearer ${token}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL(url + query), { requestInit }));
  onTestFinished(() => client.close());
  return client;
}

const zoom = async (client, path) =>
  (await client.callTool({ name: "zoom", arguments: { path, line: 1 } })).content[0].text;

async function listening(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return server.address().port;
}

describe("a running server", () => {
  let scratch: ReturnType<typeof createScratch>;
  let server: Awaited<ReturnType<typeof startServe>>;
  beforeAll(async () => {
    scratch = createScratch(FILES);
    server = await startServe(scratch);
  });
  afterAll(() => scratch.close());

  it.each(["server-initialize", "ping", "tools-list", "dns-rebinding-protection"])("conforms: %s", async (scenario) => {
    // The suite cannot send a token, so this proxy adds it and changes nothing else.
    const proxy = createServer((incoming, response) => {
      const headers = { ...incoming.headers, authorization: `Bearer ${server.token}` };
      const outgoing = request(server.url, { method: incoming.method, headers, agent: false }, (answer) => {
        response.writeHead(answer.statusCode, answer.headers).flushHeaders();
        answer.pipe(response);
      });
      incoming.pipe(outgoing.on("error", () => response.destroy()));
      response.on("close", () => outgoing.destroy());
    });
    const url = `http://127.0.0.1:${await listening(proxy)}/mcp`;
    const suite = packagePath("node_modules/@modelcontextprotocol/conformance/dist/index.js");
    const args = [suite, "server", "--url", url, "--scenario", scenario];
    const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: scratch.top });
    expect(stdout).toMatch(/Passed: ([1-9]\d*)\/\1, 0 failed/);
  });

  it.each([
    ["no token", 401, "missing", { headers: { authorization: undefined } }],
    ["a wrong token", 401, "wrong", { headers: { authorization: "Bearer x" } }],
    ["a foreign Host", 403, "Host", { headers: { host: "example.invalid" } }],
    ["a Host that only starts like ours", 403, "Host", { headers: { host: "127.0.0.1.example.invalid" } }],
    ["a foreign Origin", 403, "Origin", { headers: { origin: "https://example.invalid" } }],
    ["a page on another local port", 403, "Origin", { headers: { origin: "http://localhost:1" } }],
    ["a sandboxed page", 403, "Origin", { headers: { origin: "null" } }],
    ["a foreign ping", 403, "Host", { method: "GET", path: "/ping", headers: { host: "example.invalid" } }],
    ["an oversized body", 413, "4 MB", { body: `"${"x".repeat(5 * 2 ** 20)}"` }],
    [
      "one of unknown length",
      413,
      "4 MB",
      { body: "x".repeat(5 * 2 ** 20), headers: { "transfer-encoding": "chunked" } },
    ],
    ["broken JSON", 400, "not JSON", { body: "{" }],
    ["a call before initialize", 400, "not initialized", { body: PING }],
    ["an unknown session", 404, "initialize again", { body: PING, headers: { "mcp-session-id": "gone" } }],
    ["a relative root", 400, "absolute", { path: "?root=other" }],
    ["a missing root", 400, "not a directory", { path: "?root=/no/such/folder" }],
    ["another path", 404, "/mcp", { path: "/other" }],
  ])("refuses %s with %i", async (_, status, cause, options) => {
    expect(await send(server, options)).toMatchObject({ status, body: expect.stringContaining(cause) });
    expect((await send(server)).status).toBe(200);
  });

  it("keeps its token from other users and from tools", async () => {
    const path = join(scratch.state, "http-token");
    expect(statSync(path).mode & 0o777).toBe(0o600);
    expect(await zoom(await connect(server), path)).toContain("denied");
  });

  it("shows an HTTP client the unsaved text that a stdio client sees", async () => {
    const editor = await scratch.editor();
    await editor.open("greet.py");
    await editor.change("greet.py", [{ text: "def unsaved_name():\n    pass\n" }]);
    const overHttp = await zoom(await connect(server), "greet.py");
    expect(overHttp).toContain("unsaved_name");
    expect(overHttp).toBe(await zoom((await scratch.agent()).client, "greet.py"));
  });

  it("takes a client's workspace and toolsets from its address", async () => {
    const client = await connect(server, `?root=${encodeURIComponent(scratch.path("other"))}&toolsets=zoom`);
    expect(await zoom(client, "far.py")).toContain("def far");
    expect((await client.listTools()).tools.map(({ name }) => name)).not.toContain("edit_buffer");
  });

  it("makes room for a client by ending the session that was idle longest", async () => {
    const sessions = [];
    for (let count = 0; count <= 100; count++) sessions.push((await send(server)).headers["mcp-session-id"]);
    const statusOf = async (id) => (await send(server, { body: PING, headers: { "mcp-session-id": id } })).status;
    expect([await statusOf(sessions[0]), await statusOf(sessions[1])]).toEqual([404, 200]);
  });

  it("refuses a port that is in use, and lives on", async () => {
    for (const port of [await listening(createServer()), server.port]) {
      const refused = await scratch.run(["serve", "--port", `${port}`]);
      expect(refused).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining(`Port ${port} is in use`) });
    }
    expect((await scratch.status()).http).toEqual([server.url]);
  });
});

it("answers a ping without a token, with the commit of the graph", async () => {
  const repository = scratchRepository(FILES);
  const graphSha = repository.commit();
  const server = await startServe(scratchForTest(), ["--port", "0", "--root", repository.root]);
  const ping = async () => (await fetch(`${server.url}/ping`)).json();
  await expect.poll(ping).toEqual({ status: "ok", graphSha, generatedAt: expect.stringMatching(/^\d{4}-.*Z$/) });
});

it("ends the session of a client that vanished, and keeps that of one that listens", async () => {
  const scratch = scratchForTest(FILES, { env: { WAVESCOPE_HTTP_SESSION_IDLE_SEC: "2" } });
  const server = await startServe(scratch);
  const staying = await connect(server);
  const headers = { "mcp-session-id": (await send(server)).headers["mcp-session-id"] };
  await expect.poll(async () => (await scratch.status()).agents.map(({ name }) => name)).toEqual(["http-agent"]);
  expect((await send(server, { body: PING, headers })).status).toBe(404);
  expect(await zoom(staying, "greet.py")).toContain("def greet");
});

it("is on only while serve runs, through a crash, and with the same token", async () => {
  const scratch = scratchForTest(FILES);
  const first = await startServe(scratch);
  process.kill((await scratch.status()).pid, "SIGKILL");
  await expect.poll(first.stderr).toContain("restarted");
  expect(await zoom(await connect(first), "greet.py")).toContain("def greet");
  expect(await first.close()).toBe(0);
  await expect.poll(scratch.status).toMatchObject({ http: [], agents: [] });

  const second = await startServe(scratch);
  expect(second.token).toBe(first.token);
  await scratch.run(["stop"]);
  expect(await second.ended).toBe(0);
  chmodSync(join(scratch.state, "http-token"), 0o644);
  expect((await startServe(scratch)).token).not.toBe(first.token);
});

it("is turned on by the settings, and says so if its port is taken", async () => {
  const scratch = scratchForTest(FILES);
  const startWithPort = async (port) => {
    await scratch.run(["stop"]);
    scratch.write("../home/.config/wavescope/config.toml", `[http]\nenabled = true\nport = ${port}\n`);
    expect((await scratch.run(["zoom", "greet.py"])).code).toBe(0);
    return scratch.status();
  };
  const [url] = (await startWithPort(0)).http;
  const token = readFileSync(join(scratch.state, "http-token"), "utf8").trim();
  expect(await zoom(await connect({ url, token }), scratch.path("greet.py"))).toContain("def greet");
  const { problems } = await startWithPort(await listening(createServer()));
  expect(problems).toEqual([expect.stringMatching(/HTTP is off.*in use/)]);
});
