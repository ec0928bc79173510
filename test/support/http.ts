import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { BUILT_COMMAND } from "./scratch.ts";

/** `wavescope serve` on a free port, until the scratch user is closed. */
export async function startServe(scratch, args = ["--port", "0"], [node, script] = BUILT_COMMAND) {
  const child = spawn(node, [script, "serve", ...args], { cwd: scratch.root, env: scratch.env });
  const ended = once(child, "close").then(([code]) => code);
  let stderr = "";
  child.stderr.on("data", (chunk) => (stderr += chunk));
  const close = () => {
    child.kill("SIGINT");
    return ended;
  };
  scratch.own({ close });
  const { value: firstLine } = await createInterface({ input: child.stdout })[Symbol.asyncIterator]().next();
  const url = /http:\S+/.exec(firstLine ?? "")?.[0];
  if (!url) throw new Error(`serve ended with ${await ended}: ${stderr}`);
  const token = readFileSync(join(scratch.state, "http-token"), "utf8").trim();
  return { url, port: new URL(url).port, token, ended, close, stderr: () => stderr };
}
