import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { scratchRepository } from "../support/repository.ts";
import { createScratch } from "../support/scratch.ts";

const SOURCE = "def kept():\n    return 'é'\n";
const NO_CHANGE = { added: [], removed: [], modified: [] };

let scratch;
let agent;
beforeAll(async () => {
  scratch = createScratch();
  for (const [folder, pattern] of [
    [join(scratch.top, "xdg", "git"), "moved.py"],
    [join(scratch.home, ".config", "git"), "usual.py"],
  ]) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, "ignore"), pattern);
  }
  agent = await scratch.agent({ env: { XDG_CONFIG_HOME: join(scratch.top, "xdg") } });
});
afterAll(() => scratch.close());

const diff = (file, baseRef = "HEAD") => agent.call("diff_wavelet_context", { file, baseRef });

test("a file outside a sparse cone is unchanged, and declarations come first", async () => {
  const repo = scratchRepository({ "in/a.py": SOURCE, "out/b.py": SOURCE });
  repo.commit();
  repo.git("sparse-checkout", "set", "--cone", "in");
  const reply = await diff(repo.path("out/b.py"));
  expect(existsSync(repo.path("out/b.py"))).toBe(false);
  expect(Object.entries(reply)[0]).toEqual(["declarations", NO_CHANGE]);
});

test("a file under a clean filter is unchanged, and the filter is named but never run", async () => {
  const repo = scratchRepository({ "a.py": SOURCE, ".gitattributes": "*.py filter=shout\n" });
  repo.git("config", "filter.shout.clean", "sed s/kept/KEPT/");
  repo.commit();
  repo.git("config", "filter.shout.clean", `touch ${repo.path("ran")}; cat`);
  expect((await diff(repo.path("a.py"))).declarations).toEqual(NO_CHANGE);
  repo.write({ "a.py": `${SOURCE}# more\n` });
  expect((await diff(repo.path("a.py"))).note).toContain('the filter "shout"');
  expect(existsSync(repo.path("ran"))).toBe(false);
});

test("a file with a working-tree-encoding is compared as text", async () => {
  const wide = (text) => Buffer.from(text, "utf16le");
  const repo = scratchRepository({ "a.py": wide(SOURCE), ".gitattributes": "*.py working-tree-encoding=UTF-16LE\n" });
  repo.commit();
  expect((await diff(repo.path("a.py"))).declarations).toEqual(NO_CHANGE);
  repo.write({ "a.py": wide(`${SOURCE}def more(): pass\n`) });
  expect((await diff(repo.path("a.py"))).declarations).toEqual({ ...NO_CHANGE, added: ["more"] });
});

test("a blob that a partial clone lacks gets the remedy", async () => {
  const repo = scratchRepository({ "a.py": SOURCE });
  repo.commit();
  repo.write({ "a.py": "x = 1\n" });
  repo.commit();
  repo.git("config", "uploadpack.allowFilter", "true");
  repo.git("clone", "--filter=blob:none", `file://${repo.root}`, "partial");
  await expect(diff(repo.path("partial/a.py"), "HEAD~1")).rejects.toThrow(/partial clone.*git diff/);
  repo.git("-C", "partial", "diff", "HEAD~1");
  expect((await diff(repo.path("partial/a.py"), "HEAD~1")).declarations.removed).toEqual(["kept"]);
});

test.skipIf(process.getuid() !== 0)("another user's repository gets the remedy", async () => {
  const repo = scratchRepository({ "a.py": SOURCE });
  repo.commit();
  execFileSync("chown", ["-R", "65534", repo.root]);
  await expect(diff(repo.path("a.py"))).rejects.toThrow(`git config --global --add safe.directory ${repo.root}`);
});

test("global ignores are the usual ones, whatever the daemon's starter had for XDG_CONFIG_HOME", async () => {
  const repo = scratchRepository({ "moved.py": SOURCE, "usual.py": SOURCE });
  const { results } = await agent.call("find_symbol", { query: "kept", directory: repo.root });
  expect(results.map(({ id }) => id)).toEqual(["moved.py#kept"]);
});
