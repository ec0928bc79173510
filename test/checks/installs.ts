// Installs the committed HEAD outside the checkout in each way that the README names, and has it do the main job.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { lstatSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { packagePath } from "../../protocol/package.ts";
import { startAgent } from "../support/agent.ts";
import { TYPED, typeWithoutSaving } from "../support/main-job.ts";
import { createScratch } from "../support/scratch.ts";

const MAX_INSTALLED_MB = 60;
const top = mkdtempSync(join(tmpdir(), "ws-installs-"));
const run = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });

async function doesTheMainJob(name, { wavescope, mcp, folder }) {
  const scratch = createScratch({}, { command: [wavescope] });
  try {
    const editor = await scratch.editor();
    const agent = scratch.own(await startAgent([...mcp, "--root", scratch.root], { cwd: folder, env: scratch.env }));
    const { file } = await typeWithoutSaving(scratch, editor);
    const { bands, document } = await agent.call("get_cursor_context");
    assert.ok(bands.fine.content.includes(TYPED) && document.dirty, "the agent sees the unsaved text");
    assert.match(bands.medium.content, /fitsOnOneLine\(cmd, helper\)/);
    assert.ok((await editor.ask("textDocument/codeLens", file)).length > 10, "the editor gets lenses");
    assert.equal(
      (await agent.call("find_symbol", { query: "fitsOnOneLine" })).results[0].id,
      "help.js#Help.fitsOnOneLine",
    );
    const { session_id: sid } = await agent.call("open_session");
    assert.equal((await agent.call("run", { sid, code: "6 * 7" })).result, 42);
  } finally {
    await scratch.close();
  }
  const files = readdirSync(folder, { recursive: true });
  assert.deepEqual(
    files.filter((file) => /\.node$|binding\.gyp$/.test(file)),
    [],
    "nothing native is installed",
  );
  for (const file of files.filter((path) => /node_modules\/(@[^/]+\/)?[^/]+\/package\.json$/.test(path))) {
    const { scripts = {} } = JSON.parse(readFileSync(join(folder, file), "utf8"));
    assert.ok(!scripts.preinstall && !scripts.install && !scripts.postinstall, `${file} has no install script`);
  }
  const megabytes = files.reduce((sum, file) => sum + lstatSync(join(folder, file)).size, 0) / 1e6;
  assert.ok(megabytes < MAX_INSTALLED_MB, `${megabytes} MB are installed`);
  console.log(`ok: ${name} (${megabytes.toFixed(1)} MB)`);
}

function installGlobally(name, source) {
  const folder = join(top, name);
  run(top, "npm", "install", "--global", `--prefix=${folder}`, source);
  return { folder, wavescope: join(folder, "bin", "wavescope"), mcp: [join(folder, "bin", "wavescope-mcp")] };
}

function installLocally(source) {
  const folder = join(top, "local");
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), "{}");
  run(folder, "npm", "install", source);
  return {
    folder,
    wavescope: join(folder, "node_modules", ".bin", "wavescope"),
    mcp: ["npx", "--offline", "wavescope-mcp"],
  };
}

try {
  const checkout = packagePath();
  assert.equal(run(checkout, "git", "ls-files", "dist"), "", "the build is not committed");
  const tarball = join(
    top,
    run(checkout, "npm", "pack", "--silent", `--pack-destination=${top}`).trim().split("\n").at(-1),
  );
  const gitUrl = `git+${pathToFileURL(checkout).href}#${run(checkout, "git", "rev-parse", "HEAD").trim()}`;
  await doesTheMainJob("npm install -g TARBALL", installGlobally("tarball", tarball));
  await doesTheMainJob("npx wavescope-mcp after a local install", installLocally(tarball));
  await doesTheMainJob("npm install -g GIT_URL", installGlobally("git", gitUrl));
  await doesTheMainJob("npm install -g GIT_URL, over itself", installGlobally("git", gitUrl));
} finally {
  rmSync(top, { recursive: true, force: true });
}
