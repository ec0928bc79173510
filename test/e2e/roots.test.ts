import { pathToFileURL } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { ListRootsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { afterAll, expect, it } from "vitest";
import { startServe } from "../support/http.ts";
import { killDaemon } from "../support/processes.ts";
import { BUILT_COMMAND, createScratch } from "../support/scratch.ts";

const TREES = ["one", "two", "one/nested"];
const scratch = createScratch(
  Object.fromEntries(
    TREES.flatMap((tree) => [
      [`${tree}/.git/HEAD`, ""],
      [`${tree}/src/a.py`, "def main():\n    pass\n"],
    ]),
  ),
);
afterAll(() => scratch.close());

const stdio = (cwd, ...flags) =>
  new StdioClientTransport({
    command: BUILT_COMMAND[0],
    args: [BUILT_COMMAND[1], "mcp", ...flags],
    cwd: scratch.path(cwd),
    env: scratch.env,
  });

/** `roots` gives the names of folders, or URIs. */
async function clientWith(roots, transport) {
  const client = scratch.own(
    new Client({ name: "roots", version: "1" }, { capabilities: { roots: { listChanged: true } } }),
  );
  const uriOf = (root) => (root.includes(":") ? root : pathToFileURL(scratch.path(root)).href);
  client.setRequestHandler(ListRootsRequestSchema, async () => ({
    roots: (await roots()).map((root) => ({ uri: uriOf(root) })),
  }));
  await client.connect(transport);
  const zoom = async (args) => (await client.callTool({ name: "zoom", arguments: args })).content[0].text;
  const workspace = async () => (await zoom({ path: "src/a.py" })).match(/project\/(.*)\/src\/a\.py/)?.[1];
  return { client, zoom, workspace };
}

it.each([
  ["/", ["two", "one"], "two"],
  ["/", ["ssh://host/x", "gone", "one"], "one"],
  ["one/src", ["two", "."], "one"],
  ["one", ["two", "one/src"], "one"],
  ["one", ["two"], "two"],
  ["one", ["one/nested"], "one/nested"],
  ["one", [], "one"],
])("a client started in %s with the roots %j works in %s", async (cwd, roots, expected) => {
  const { client, workspace } = await clientWith(() => roots, stdio(cwd));
  expect(await workspace()).toBe(expected);
  await client.close();
});

it("--root wins, and an absolute path is answered from its own work tree", async () => {
  const { workspace, zoom } = await clientWith(() => ["two"], stdio("/", "--root", scratch.path("one")));
  expect(await workspace()).toBe("one");
  expect(await zoom({ path: scratch.path("two"), symbol: "main" })).toContain(scratch.path("two/src/a.py"));
});

it.each([
  ["fails", () => Promise.reject(new Error("No roots today"))],
  ["never answers", () => new Promise(() => {})],
])("a client that %s is served in its directory", async (_, roots) => {
  expect(await (await clientWith(roots, stdio("one"))).workspace()).toBe("one");
});

it("the instructions fit in the 250 characters that Codex shows, with the rule about unsaved files", async () => {
  const { client } = await clientWith(() => [], stdio("one"));
  expect(client.getInstructions()).toMatch(/^(?=.*unsaved.*edit_buffer).{1,250}$/);
});

it("a client over HTTP is asked too", async () => {
  const { url, token } = await startServe(scratch);
  const requestInit = { headers: { Authorization: `Bearer ${token}` } };
  const { workspace } = await clientWith(
    () => ["two"],
    new StreamableHTTPClientTransport(new URL(url), { requestInit }),
  );
  expect(await workspace()).toBe("two");
});

it("a change is followed, also by a new daemon", async () => {
  let roots = ["one"];
  const { client, workspace } = await clientWith(() => roots, stdio("/"));
  expect(await workspace()).toBe("one");
  roots = ["two"];
  await client.sendRootsListChanged();
  expect(await workspace()).toBe("two");
  await killDaemon(scratch);
  expect(await workspace()).toBe("two");
});
