import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

/** A folder of files that lasts for one test, and git within it. */
export function scratchFolder(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "ws-folder-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const path = (...names) => join(root, ...names);
  const write = (more) => {
    for (const [name, content] of Object.entries(more)) {
      mkdirSync(dirname(path(name)), { recursive: true });
      writeFileSync(path(name), content);
    }
  };
  const identity = ["-c", "user.name=tester", "-c", "user.email=tester@example.invalid"];
  const git = (...args) => execFileSync("git", [...identity, ...args], { cwd: root, encoding: "utf8", stdio: "pipe" });
  const commit = (...options) => {
    git("add", "--all");
    git("commit", "--quiet", "--allow-empty", "--message=step", ...options);
    return git("rev-parse", "HEAD").trim();
  };
  write(files);
  return { root, path, write, git, commit };
}

/** The same as a repository on branch `main`, with nothing committed yet. */
export function scratchRepository(files = {}) {
  const folder = scratchFolder(files);
  folder.git("init", "--quiet", "--initial-branch=main");
  return folder;
}
