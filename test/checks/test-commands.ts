// `node test/run.mjs test/checks/test-commands.ts [RUNNER…]`, after a build: runs the command that a review prints, in
// a shell, and checks that it ran the tests of the changed function and no other. It needs pytest, go and cargo.
import assert from "node:assert/strict";
import { execFileSync, execSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { packagePath } from "../../protocol/package.ts";
import { createScratch } from "../support/scratch.ts";
import { EDIT_OF_ADD, TESTED_PROJECTS } from "../support/tested-projects.ts";

/** Each makes a runner name the tests that it runs. Cargo does that by itself, and vitest is told in its config. */
const VERBOSE = { PYTEST_ADDOPTS: "-v", GOFLAGS: "-v", NO_COLOR: "1" };
const VITEST_CONFIG = { "web app/vitest.config.js": 'export default { test: { reporters: ["verbose"] } };\n' };

const chosen = process.argv.slice(2);
const scratch = createScratch();
try {
  for (const runner of chosen.length > 0 ? chosen : Object.keys(TESTED_PROJECTS)) {
    const { files, source } = TESTED_PROJECTS[runner];
    const cwd = scratch.path(runner);
    for (const [file, text] of Object.entries({ ...files, ...VITEST_CONFIG })) scratch.write(`${runner}/${file}`, text);
    const identity = ["-c", "user.name=tester", "-c", "user.email=tester@example.invalid"];
    for (const command of ["init --quiet", "add --all", "commit --quiet --message=first"]) {
      execFileSync("git", [...identity, ...command.split(" ")], { cwd });
    }
    scratch.write(`${runner}/${source}`, files[source].replace(...EDIT_OF_ADD));
    const { stdout, stderr } = await scratch.run(["review"], { cwd });
    const command = /^ {2}run: (.*)/m.exec(stdout)?.[1];
    assert.ok(command, stdout + stderr);
    symlinkSync(packagePath("node_modules"), scratch.path(`${runner}/web app/node_modules`));
    const output = execSync(`${command} 2>&1`, { cwd, env: { ...process.env, ...VERBOSE }, encoding: "utf8" });
    assert.deepEqual(
      [...new Set(output.match(/test_(?:adds|zero|other)/gi).map((name) => name.toLowerCase()))].sort(),
      ["test_adds", "test_zero"],
      output,
    );
    console.log(`ok: ${command}`);
  }
} finally {
  await scratch.close();
}
