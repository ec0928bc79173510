import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { packagePath } from "../../protocol/package.ts";
import { startAgent } from "./agent.ts";
import { daemonsOf } from "./processes.ts";
import { startEditor } from "./scripted-editor.ts";

export const BUILT_COMMAND = [process.execPath, packagePath("dist", "wavescope.js")];
const MAX_STOPS = 50;

/**
 * A user of their own: a scratch home, state directory and project, and clients of the built binary in them.
 * `close` ends every client and the daemon. Tests take `scratchForTest`, which sees to that.
 */
export function createScratch(files = {}, { env: extraEnv = {}, command: usual = BUILT_COMMAND } = {}) {
  const top = realpathSync(mkdtempSync(join(tmpdir(), "ws-")));
  const [home, state, root] = ["home", "state", "project"].map((name) => join(top, name));
  for (const folder of [home, root]) mkdirSync(folder);
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    USERPROFILE: home,
    WAVESCOPE_HOME: state,
    LANG: "C.UTF-8",
    ...extraEnv,
  };
  const clients = [];
  const place = (options) => ({ ...options, cwd: resolve(root, options.cwd ?? "."), env: { ...env, ...options.env } });
  const started = async (start, role, { command = usual, args = [], ...options } = {}) =>
    scratch.own(await start([...command, role, ...args], place(options)));

  const scratch = {
    top,
    home,
    state,
    root,
    env,
    path: (file) => resolve(root, file),
    write(file, content) {
      mkdirSync(dirname(scratch.path(file)), { recursive: true });
      writeFileSync(scratch.path(file), content);
      return scratch.path(file);
    },
    /** Has anything with a `close` method closed with the rest. */
    own(client) {
      clients.push(client);
      return client;
    },
    /** Options: `cwd`, `args`, `env`, `command`. */
    agent: (options) => started(startAgent, "mcp", options),
    /** As `agent`, and `name`, `capabilities`, `initializationOptions`. */
    editor: (options) => started(startEditor, "lsp", options),
    /** Runs `wavescope ARGS` to its end. */
    run(args, { command = usual, input = "", ...options } = {}) {
      return new Promise((done) => {
        const report = (error, stdout, stderr) => done({ code: error ? error.code : 0, stdout, stderr });
        const child = execFile(
          command[0],
          [...command.slice(1), ...args],
          { maxBuffer: 2 ** 28, ...place(options) },
          report,
        );
        child.stdin.on("error", () => {}).end(input);
      });
    },
    status: async () => JSON.parse((await scratch.run(["status", "--json"])).stdout),
    async close() {
      await Promise.allSettled(clients.splice(0).map(async (client) => client.close()));
      // A relay whose daemon was killed may just have started another, which does not listen yet.
      for (let stops = 0; stops === 0 || (stops < MAX_STOPS && daemonsOf(scratch).length > 0); stops++)
        await scratch.run(["stop"]);
      rmSync(top, { recursive: true, force: true, maxRetries: 5 });
    },
  };
  for (const [file, content] of Object.entries(files)) scratch.write(file, content);
  return scratch;
}
