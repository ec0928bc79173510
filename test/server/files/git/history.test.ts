import { chmodSync, existsSync, readdirSync, rmSync } from "node:fs";
import { expect, it } from "vitest";
import { commitsBetween, fileAtRef, headOf, openBlame } from "../../../../server/files/git/history.ts";
import { scratchFolder, scratchRepository } from "../../../support/repository.ts";

it("reads a file at a ref, even one whose folder is gone", async () => {
  const name = "a b/[id]+é#%.ts";
  const repo = scratchRepository({ [name]: "one", "a b/i+é#%.ts": "decoy" });
  repo.commit();
  repo.git("tag", "--annotate", "--message=first", "v1");
  rmSync(repo.path("a b"), { recursive: true });
  repo.commit();
  for (const ref of ["HEAD~1", "v1"]) expect(String(await fileAtRef(repo.path(name), ref))).toBe("one");
  expect(await fileAtRef(repo.path(name), "HEAD")).toBeUndefined();
});

it("tells an unknown ref, no commit, no repository and no git apart", async () => {
  const repo = scratchRepository({ "a.ts": "" });
  const file = repo.path("a.ts");
  await expect(fileAtRef(file, "HEAD")).rejects.toThrow("no commit yet");
  repo.commit();
  for (const ref of ["nope", "HEAD:a.ts", "HEAD~9", "a 1"]) {
    await expect(fileAtRef(file, ref)).rejects.toThrow(`Unknown git ref "${ref}"`);
  }
  await expect(fileAtRef(scratchFolder().path("a.ts"), "HEAD")).rejects.toThrow("not in a git repository");
  await expect(fileAtRef(file, "HEAD", { searchPath: repo.root })).rejects.toThrow("git is not installed");
});

it("never takes a file of the repository for git", async () => {
  const repo = scratchRepository({ git: "#!/bin/sh\nexit 1\n" });
  chmodSync(repo.path("git"), 0o755);
  const head = repo.commit();
  expect(await headOf(repo.root, { searchPath: `.::${process.env.PATH}` })).toBe(head);
});

it("refuses a ref that looks like an option", async () => {
  const repo = scratchRepository({ "a.ts": "" });
  repo.commit();
  await expect(fileAtRef(repo.path("a.ts"), "--output=x")).rejects.toThrow("Refused the git ref");
  expect(readdirSync(repo.root).sort()).toEqual([".git", "a.ts"]);
});

it("works in a linked work tree, and says when a clone is too shallow", async () => {
  const repo = scratchRepository({ "a.ts": "one" });
  const first = repo.commit();
  repo.write({ "a.ts": "two" });
  const second = repo.commit();
  repo.git("worktree", "add", "--detach", "linked", first);
  repo.git("clone", "--depth=1", `file://${repo.root}`, "shallow");
  expect(String(await fileAtRef(repo.path("linked/a.ts"), "HEAD"))).toBe("one");
  await expect(fileAtRef(repo.path("shallow/a.ts"), "HEAD~1")).rejects.toThrow("shallow");
  expect(await headOf(repo.root)).toBe(second);
  expect(await commitsBetween(repo.root, first, second)).toBe(1);
});

it("blames the live text, and runs nothing that the repository configures", async () => {
  const repo = scratchRepository({ "a.ts": "one\r\ntwo\r\n" });
  repo.commit("--author=first <first@example.invalid>");
  repo.write({ ".gitattributes": "*.ts filter=mark diff=mark\n" });
  for (const key of ["filter.mark.clean", "diff.mark.textconv", "core.fsmonitor"]) {
    repo.git("config", key, `touch ${repo.path("ran")}; cat`);
  }
  repo.git("config", "filter.mark.required", "true");
  const blame = await openBlame(repo.root);
  expect([...(await blame(repo.path("a.ts"), ["new", "one", "two"], [1, 3]))]).toEqual([[3, "first"]]);
  expect(existsSync(repo.path("ran"))).toBe(false);
});

it.each([
  ["a byte order mark", Buffer.from("\ufeffcafé\n")],
  ["Latin-1", Buffer.from("café\n", "latin1")],
])("blames a line of a file with %s", async (_, bytes) => {
  const repo = scratchRepository({ "a.ts": bytes });
  repo.commit();
  const blame = await openBlame(repo.root);
  expect([...(await blame(repo.path("a.ts"), ["café"], [1]))]).toEqual([[1, "tester"]]);
});

it("blames past the revisions to ignore, and without them when their file is missing", async () => {
  const repo = scratchRepository({ "a.ts": "call('one')\n" });
  repo.commit("--author=writer <writer@example.invalid>");
  repo.write({ "a.ts": 'call("one")\n' });
  const reformatting = repo.commit();
  repo.git("config", "blame.ignoreRevsFile", ".git-blame-ignore-revs");
  const blame = await openBlame(repo.root);
  const author = async () => (await blame(repo.path("a.ts"), ['call("one")'], [1])).get(1);
  expect(await author()).toBe("tester");
  repo.write({ ".git-blame-ignore-revs": `${reformatting}\n` });
  expect(await author()).toBe("writer");
});
