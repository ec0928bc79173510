// How soon a client is served, beside the start of a Node that does nothing.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { BUILT_COMMAND, createScratch } from "../../support/scratch.ts";
import { median, printTable, timed } from "../measure.ts";

const params = { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "bench", version: "1" } };
const scratch = createScratch();
const options = { cwd: scratch.root, env: scratch.env };

async function handshake() {
  let relay;
  const ms = await timed(async () => {
    relay = spawn(BUILT_COMMAND[0], [BUILT_COMMAND[1], "mcp"], options);
    relay.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params })}\n`);
    assert.equal(JSON.parse((await once(relay.stdout, "data"))[0]).result.serverInfo.name, "wavescope");
  });
  relay.stdin.end();
  await once(relay, "exit");
  return ms;
}

try {
  const [bare, warm, cold] = [[], [], []];
  for (let run = 0; run < 7; run++) {
    await scratch.run(["stop"]);
    cold.push(await handshake());
  }
  for (let run = 0; run < 40; run++) {
    bare.push(await timed(() => once(spawn(process.execPath, ["-e", "0"], options), "exit")));
    warm.push(await handshake());
  }
  const row = (start, times) => ({
    start,
    "median ms": median(times),
    "times node -e 0": median(times) / median(bare),
  });
  printTable("Relay start to MCP handshake", [
    row("node -e 0", bare),
    row("daemon running", warm),
    row("no daemon yet", cold),
  ]);
  console.log(`\nThe idle daemon holds ${(await scratch.status()).memoryMb} MB.`);
} finally {
  await scratch.close();
}
