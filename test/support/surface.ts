// What users and their programs can rely on in a built checkout, found by using it.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import * as z from "zod";
import { startServe } from "./http.ts";
import { createScratch } from "./scratch.ts";
import { SHOP } from "./shop.ts";

const TOOLSETS = ["zoom", "editor", "graph", "session", "core", "all"];
const file = "shop.py";
const FILES = {
  [file]: `${SHOP}# TODO: round the total\n`,
  "test_shop.py": "from shop import quote\n\n\ndef test_quote(cart):\n    cart.quote()\n    assert quote(None)\n",
};
const symbol = "quote";
const CALLS = {
  query_wavelet_context: { file, center: 22 },
  get_important_positions: { file },
  get_wavelet_coefficients: { file, start: 0, end: 9, scale: 2 },
  diff_wavelet_context: { file, baseRef: "HEAD" },
  get_cursor_context: {},
  get_cursor_important_positions: {},
  get_entropy_bands: { file },
  get_complexity_heatmap: { file },
  get_editor_state: {},
  show_in_editor: { file },
  edit_buffer: { file, old: "price += 3", new: "price += 4" },
  update_cursor_position: { file, line: 3, column: 0 },
  find_symbol: { query: symbol },
  get_symbol: { symbol: "Cart", source: true },
  find_callers: { symbol },
  find_references: { symbol },
  get_deps: { file: "test_shop.py" },
  get_impact: { symbol },
  get_call_graph: { symbol },
  find_tests_for_symbol: { symbol },
  get_todos: {},
  list_edges: { to: symbol },
  search_pattern: { pattern: "price" },
  get_freshness: {},
  batch_query: { queries: [{ tool: "find_symbol", arguments: { query: symbol } }, { tool: "none" }] },
};

/** `facts` may only be added to, `ranges` only widen, and the `required` arguments only become fewer. */
export async function surfaceOf(checkout) {
  const surface = { facts: new Set(), ranges: {}, required: {} };
  const command = [process.execPath, join(checkout, "dist", "wavescope.js")];
  const scratch = createScratch(FILES, { command });
  try {
    const git = (...args) => execFileSync("git", args, { cwd: scratch.root, env: scratch.env });
    git("init", "--quiet");
    git("add", ".");
    git("-c", "user.name=tester", "-c", "user.email=tester@example.invalid", "commit", "--quiet", "--message=first");
    const editor = await scratch.editor({ initializationOptions: { sync: true } });
    editor.handlers["wavescope/sync"] = () => void surface.facts.add("lsp asks wavescope/sync");
    await editor.open(file);
    await editor.edit(file, [20, 0], "def added(cart):\n    return cart\n\n\n");
    await editor.moveCursor(file, 26, 4, [26, 4, 26, 9]);
    await readTools(surface, scratch);
    await readLsp(surface, editor);
    await readCommands(surface, scratch);
    await readHttp(surface, scratch, command);
    await readDeclared(surface, checkout);
  } finally {
    await scratch.close();
  }
  return { ...surface, facts: [...surface.facts].sort() };
}

/** What `released` has and `current` has lost, each in a sentence. */
export function lossesOf(released, current) {
  const narrowed = Object.entries(released.ranges).filter(([name, [least, most]]) => {
    const [leastNow, mostNow] = current.ranges[name] ?? [null, null];
    return (leastNow ?? -Infinity) > (least ?? -Infinity) || (mostNow ?? Infinity) < (most ?? Infinity);
  });
  return [
    ...released.facts.filter((fact) => !current.facts.includes(fact)).map((fact) => `gone: ${fact}`),
    ...narrowed.map(([name]) => `narrowed: ${name}`),
    ...Object.entries(released.required).flatMap(([tool, names]) =>
      (current.required[tool] ?? []).filter((name) => !names.includes(name)).map((name) => `required: ${tool} ${name}`),
    ),
  ];
}

function addFields({ facts }, name, value) {
  if (Array.isArray(value)) for (const item of value) addFields({ facts }, `${name}[]`, item);
  else if (value === null || typeof value !== "object") facts.add(`${name}: ${value === null ? "null" : typeof value}`);
  else for (const [key, part] of Object.entries(value)) addFields({ facts }, `${name}.${key}`, part);
}

function addSchema(surface, name, schema) {
  const { type, minimum = null, maximum = null, enum: choices = [], properties = {}, items } = schema;
  surface.facts.add(`${name}: ${type}`);
  if ("default" in schema && type !== "object") {
    // The folder for temporary files differs between machines.
    surface.facts.add(`${name} = ${name.endsWith("allowed_paths") ? "[temporary]" : JSON.stringify(schema.default)}`);
  }
  if (type === "integer" || type === "number") surface.ranges[name] = [minimum, maximum];
  for (const choice of choices) surface.facts.add(`${name} takes ${choice}`);
  for (const [key, part] of Object.entries(properties)) addSchema(surface, `${name}.${key}`, part);
  if (items) addSchema(surface, `${name}[]`, items);
}

async function readTools(surface, scratch) {
  for (const toolset of TOOLSETS) {
    const member = await scratch.agent({ args: ["--toolsets", toolset] });
    for (const { name, inputSchema } of (await member.client.listTools()).tools) {
      surface.facts.add(`toolset ${toolset} has ${name}`);
      addSchema(surface, `tool ${name}`, inputSchema);
      surface.required[name] = inputSchema.required ?? [];
    }
    await member.close();
  }
  const agent = await scratch.agent();
  const call = async (name, args, label = name) => {
    const reply = await agent.call(name, args);
    addFields(surface, `reply ${label}`, reply);
    return reply;
  };
  for (const [name, args] of Object.entries(CALLS)) await call(name, args);
  await call("get_important_positions", { directory: "." }, "get_important_positions(directory)");

  const stream = await call("stream_start", { directory: "." });
  let poll;
  do poll = await agent.call("stream_poll", stream);
  while (!poll.complete);
  addFields(surface, "reply stream_poll", poll);
  await call("stream_close", await agent.call("stream_start", { directory: "." }));

  const { session_id: sid } = await call("open_session", {});
  await call("run", { sid, code: "print(1)\n6 * 7" });
  await call("list_sessions", {});
  for (const name of ["get_history", "reset_session", "close_session"]) await call(name, { sid });
}

async function readLsp(surface, editor) {
  const { executeCommandProvider, ...capabilities } = editor.capabilities;
  addFields(surface, "lsp capabilities", capabilities);
  for (const name of executeCommandProvider.commands) surface.facts.add(`lsp command ${name}`);
  for (const method of ["wavescope/peaks", "wavescope/heatmap", "wavescope/details"]) {
    addFields(surface, `lsp ${method}`, await editor.ask(method, file, { position: { line: 26, character: 4 } }));
  }
}

async function readCommands(surface, scratch) {
  const { stdout } = await scratch.run(["--help"]);
  for (const [, name] of stdout.matchAll(/^ {2}([a-z]+) /gm)) {
    surface.facts.add(`command ${name}`);
    const help = (await scratch.run(["help", name])).stdout;
    for (const [, flag] of help.matchAll(/^ {2}(?:-\w, )?(--[\w-]+)/gm)) surface.facts.add(`command ${name} ${flag}`);
  }
  for (const key of Object.keys(await scratch.status())) surface.facts.add(`command status --json gives ${key}`);
}

async function readHttp(surface, scratch, command) {
  const { url, token } = await startServe(scratch, ["--port", "0"], command);
  const ping = await fetch(`${url}/ping`);
  for (const key of Object.keys(await ping.json())) surface.facts.add(`GET /mcp/ping: ${ping.status} with ${key}`);
  const params = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "surface", version: "1" } };
  const response = await fetch(`${url}?toolsets=core&root=${encodeURIComponent(scratch.root)}`, {
    method: "POST",
    headers: {
      Authorization: `Bearer ${token}`,
      "Content-Type": "application/json",
      Accept: "application/json, text/event-stream",
    },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params }),
  });
  await response.text();
  surface.facts.add(`POST ${new URL(url).pathname}?toolsets&root: ${response.status}`);
}

/** Settings, options and Neovim's commands, which no reply lists. */
async function readDeclared(surface, checkout) {
  const declaring = (name) =>
    execFileSync("git", ["grep", "-l", `^export const ${name} `], { cwd: checkout, encoding: "utf8" }).trim();
  const contents = ["settingsSchema", "featureOptionsSchema"]
    .map((name) => `export { ${name} } from "./${declaring(name)}";`)
    .join("");
  const options = { stdin: { contents, resolveDir: checkout }, bundle: true, format: "esm", platform: "node" };
  const [bundle] = (await build({ ...options, write: false })).outputFiles;
  const schemas = await import(`data:text/javascript;base64,${Buffer.from(bundle.text).toString("base64")}`);
  addSchema(surface, "setting", z.toJSONSchema(schemas.settingsSchema, { io: "input" }));
  addSchema(surface, "lsp option", z.toJSONSchema(schemas.featureOptionsSchema, { io: "input" }));
  const read = (...path) => readFileSync(join(checkout, ...path), "utf8");
  for (const [tag] of read("clients", "nvim", "doc", "tags").matchAll(/^(?!wavescope-)\S+/gm))
    surface.facts.add(`neovim ${tag}`);
  const commands = read("clients", "nvim", "lua", "wavescope", "commands.lua");
  for (const [, name] of commands.matchAll(/^ {2}(\w+) = /gm)) surface.facts.add(`neovim :WaveScope ${name}`);
  for (const name of Object.keys(JSON.parse(read("package.json")).bin)) surface.facts.add(`program ${name}`);
}
