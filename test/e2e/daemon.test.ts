import { spawnSync } from "node:child_process";
import { chmodSync, chownSync, mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { lspFrame } from "../../clients/cli/relay/lsp-framing.ts";
import { daemonsOf, killDaemon, processesOf } from "../support/processes.ts";
import { scratchForTest } from "../support/scratch-for-test.ts";

const IS_ROOT = process.getuid() === 0;
const NOBODY = 65534;

test("ten relays started at once share one daemon, and nothing remains after they have gone", async () => {
  const scratch = scratchForTest({ "a.py": "x = 1\n" }, { env: { WAVESCOPE_DAEMON_IDLE_EXIT_SEC: "1" } });
  const five = (start) => Promise.all(Array.from({ length: 5 }, () => start()));
  const [agents, editors] = await Promise.all([five(scratch.agent), five(scratch.editor)]);
  for (const editor of editors) await editor.open("a.py");
  for (const agent of agents) expect((await agent.call("get_editor_state")).editors).toHaveLength(5);
  await expect.poll(() => daemonsOf(scratch).length).toBe(1);
  expect(await scratch.status()).toMatchObject({ pid: daemonsOf(scratch)[0].pid, workspaces: [scratch.root] });

  // Politely, by closing the pipe, and by signals.
  await editors[0].request("shutdown");
  await editors[0].notify("exit");
  editors[1].relay.stdin.end();
  editors[2].relay.kill("SIGKILL");
  editors[3].relay.kill("SIGTERM");
  editors[4].relay.kill("SIGHUP");
  process.kill(agents[0].pid, "SIGKILL");
  await Promise.all(agents.slice(1).map((agent) => agent.close()));
  await expect.poll(() => processesOf(scratch)).toEqual([]);
  expect(editors[0].relay.exitCode).toBe(0);
});

test("sockets and presence files left by the dead do not get in the way", async () => {
  const scratch = scratchForTest({ "a.py": "x = 1\n" });
  const editor = await scratch.editor();
  editor.relay.kill("SIGKILL");
  await killDaemon(scratch);
  expect(readdirSync(join(scratch.state, "run"))).toContain("daemon.sock");
  const agent = await scratch.agent();
  const { document } = await agent.call("query_wavelet_context", { file: "a.py", center: 0 });
  expect(document).toEqual({ source: "disk", dirty: false });
});

test("a state directory too deep for a socket's path still works", async () => {
  const scratch = scratchForTest();
  const env = { WAVESCOPE_HOME: join(scratch.top, "deep".repeat(30)) };
  const agent = await scratch.agent({ env });
  expect((await agent.call("get_editor_state")).editors).toEqual([]);
  expect((await scratch.run(["stop"], { env })).stdout).toMatch(/Stopped/);
});

test("status and stop start no daemon", async () => {
  const scratch = scratchForTest();
  expect(await scratch.status()).toMatchObject({ running: false });
  expect(await scratch.run(["stop"])).toMatchObject({ code: 0, stdout: expect.stringMatching(/No daemon/) });
  expect(processesOf(scratch)).toEqual([]);
});

describe("other users", () => {
  test("cannot use the socket, even in a state directory that they may read", async () => {
    const scratch = scratchForTest();
    mkdirSync(scratch.state);
    for (const folder of [scratch.top, scratch.state]) chmodSync(folder, 0o755);
    await scratch.agent();
    const socket = join(scratch.state, "run", "daemon.sock");
    expect(
      [socket, join(scratch.state, "run"), join(scratch.state, "daemon.log")].map(
        (path) => statSync(path).mode & 0o077,
      ),
    ).toEqual([0, 0, 0]);
    // Only root can become another user to try it.
    if (!IS_ROOT) return;
    const script = `process.setuid(${NOBODY}); require("net").connect(process.argv[1], process.exit).on("error", (error) => console.log(error.code))`;
    expect(spawnSync(process.execPath, ["-e", script, socket], { encoding: "utf8" }).stdout).toBe("EACCES\n");
  });

  test.each([0o777, 0o770, 0o702])("must not be able to write to the state directory (mode %i)", async (mode) => {
    const scratch = scratchForTest();
    mkdirSync(scratch.state);
    chmodSync(scratch.state, mode);
    for (const role of ["mcp", "lsp"]) {
      expect(await scratch.run([role])).toMatchObject({
        code: 1,
        stdout: "",
        stderr: expect.stringMatching(/writable by other users.*chmod 700/),
      });
    }
    expect(readdirSync(scratch.state)).toEqual([]);
  });

  test("must not own the state directory", async () => {
    const scratch = scratchForTest();
    mkdirSync(scratch.state, { mode: 0o700 });
    if (IS_ROOT) chownSync(scratch.state, NOBODY, NOBODY);
    const env = { WAVESCOPE_HOME: IS_ROOT ? scratch.state : "/usr" };
    expect(await scratch.run(["mcp"], { env })).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/owned by another user/),
    });
  });
});

test("a relay that cannot get a daemon fails with the cause", async () => {
  const scratch = scratchForTest({ file: "", "bad.toml": '[daemon]\nidle_exit_sec = "soon"\n' });
  const failure = async (args, env) => {
    const { code, stderr } = await scratch.run(args, { env });
    return code === 0 ? "no failure" : stderr;
  };
  expect(await failure(["mcp"], { WAVESCOPE_HOME: scratch.path("file/state") })).toMatch(/Cannot create .*file.state/);
  expect(await failure(["mcp", "--config", "bad.toml"])).toMatch(/bad.toml.*idle_exit_sec/);
  expect(await failure(["lsp", "--root", "nowhere"])).toMatch(/nowhere is not a directory/);
});

test("a killed editor leaves no presence file, which another process with its pid would seem to own", async () => {
  const scratch = scratchForTest();
  (await scratch.editor()).relay.kill("SIGKILL");
  await expect.poll(() => readdirSync(join(scratch.state, "run", "editors")), { timeout: 10_000 }).toEqual([]);
});

test("a notification with a null id is one, and its text stays out of the log", async () => {
  const scratch = scratchForTest({ "a.py": "" });
  const [editor, agent] = await Promise.all([scratch.editor(), scratch.agent()]);
  const textDocument = { uri: editor.uri("a.py"), languageId: "", version: 1, text: "hunter2 = 1\n" };
  editor.relay.stdin.write(
    lspFrame({ jsonrpc: "2.0", id: null, method: "textDocument/didOpen", params: { textDocument } }),
  );
  expect(await agent.text("zoom", { path: "a.py", line: 1 })).toContain("hunter2");
  expect(readFileSync(join(scratch.state, "daemon.log"), "utf8")).not.toContain("hunter2");
});

test("~ is the home directory in flags and WAVESCOPE_HOME, where no shell has expanded it", async () => {
  const scratch = scratchForTest({ "../home/code/a.py": "", "../home/own.toml": "" });
  scratch.env.WAVESCOPE_HOME = "~/state";
  await scratch.agent({ args: ["--root", "~/code", "--config", "~/own.toml"] });
  expect(await scratch.status()).toMatchObject({
    workspaces: [join(scratch.home, "code")],
    logPath: join(scratch.home, "state", "daemon.log"),
  });
});
