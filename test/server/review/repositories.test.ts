import { chmodSync, existsSync, rmSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { runGit } from "../../../server/files/git/run.ts";
import { scratchFolder, scratchRepository } from "../../support/repository.ts";
import { reviewerOf, reviewOf } from "../../support/reviewed.ts";

vi.mock("../../../server/files/git/run.ts", { spy: true });

const ONE = "def one():\n    return 1\n";
const filesOf = ({ files }) => files.map(({ file }) => file).sort();

function committed(files = { "a.py": ONE }) {
  const repo = scratchRepository(files);
  repo.commit();
  return repo;
}

test("covers commits since the merge base, the stage, the disk and untracked files, but not the base's own commits", async () => {
  const repo = committed({ "a.py": ONE, "b.py": ONE, "c.py": ONE, ".gitignore": "*.log\n" });
  repo.git("branch", "topic");
  repo.write({ "later.py": ONE });
  repo.commit();
  repo.git("switch", "topic");
  repo.write({ "a.py": "x = 1\n" });
  repo.commit();
  repo.write({ "b.py": "x = 1\n" });
  repo.git("add", "b.py");
  repo.write({ "c.py": "x = 1\n", "sub/new.py": "y = 2\n", "ignored.log": "x" });
  const review = reviewerOf(repo.root);
  const sinceMain = await review({ base: "main" });
  expect(filesOf(sinceMain)).toEqual(["a.py", "b.py", "c.py", "sub/new.py"]);
  expect(sinceMain.text).toMatch(/^4 files changed since \w{7}, the merge base with main;/);
  expect(filesOf(await review({ path: "sub" }))).toEqual(["sub/new.py"]);
  expect(filesOf(await reviewerOf(repo.path("sub"))())).toEqual(["new.py"]);
});

test("each review sees what changed since the last, in files that the index watches and in others", async () => {
  const repo = committed({ "a.py": ONE, "b.bin": "\0a", "c.sh": "", "node_modules/d.js": "", "e.txt": "e\n" });
  const review = reviewerOf(repo.root);
  repo.write({ "a.py": ONE });
  expect((await review()).text).toBe("No changes since HEAD.");
  repo.write({ "a.py": "", "b.bin": "\0b", "node_modules/d.js": "d", "f.md": "f" });
  chmodSync(repo.path("c.sh"), 0o755);
  rmSync(repo.path("e.txt"));
  const { text, files } = await review();
  expect(filesOf({ files })).toEqual(["a.py", "b.bin", "c.sh", "e.txt", "f.md", "node_modules/d.js"]);
  for (const row of ["b.bin (binary)", "c.sh (mode 755)", "e.txt -1 (deleted)"]) expect(text).toContain(row);
  repo.git("stash", "--include-untracked");
  expect((await review()).text).toBe("No changes since HEAD.");
});

test("a bad ref, no repository and a shallow clone each get their cause", async () => {
  const repo = committed();
  repo.git("branch", "old");
  repo.commit();
  await expect(reviewerOf(repo.root)({ base: "nope" })).rejects.toThrow('Unknown git ref "nope"');
  await expect(reviewerOf(repo.root)({ base: "--all" })).rejects.toThrow("Refused the git ref");
  await expect(reviewerOf(scratchFolder({ "a.py": ONE }).root)()).rejects.toThrow("not in a git repository");
  repo.git("clone", "--depth=1", "--no-single-branch", `file://${repo.root}`, "shallow");
  const shallow = reviewerOf(repo.path("shallow"));
  await expect(shallow({ base: "origin/old" })).rejects.toThrow(/no merge base.*git fetch --unshallow/);
  await expect(shallow({ base: "HEAD~1" })).rejects.toThrow("shallow");
  expect((await shallow()).text).toBe("No changes since HEAD.");
});

test("before the first commit, and in it, everything is added", async () => {
  const repo = scratchRepository({ "a.py": ONE, "b.txt": "b\n" });
  repo.git("add", "a.py");
  const review = reviewerOf(repo.root);
  expect((await review()).text).toMatch(/^2 files changed since the start \(there is no commit yet\)[\s\S]*added one/);
  repo.commit();
  expect(filesOf(await review({ base: "HEAD~1" }))).toEqual(["a.py", "b.txt"]);
});

test("a conflict in progress is named, with its line", async () => {
  const repo = committed();
  repo.git("branch", "topic");
  repo.write({ "a.py": ONE.replace("1", "2") });
  repo.commit();
  repo.git("switch", "topic");
  repo.write({ "a.py": ONE.replace("1", "3") });
  repo.commit();
  expect(() => repo.git("merge", "main")).toThrow();
  expect((await reviewerOf(repo.root)()).text).toMatch(
    /^1 file changed since HEAD, 1 with an unresolved conflict\n.*\na.py \+4 \(conflict at 2\)\n {2}modified one/,
  );
});

test("a sparse checkout, converted line ends and a filter are no changes, and no filter runs", async () => {
  const repo = scratchRepository({ "in/a.py": ONE, "out/b.py": ONE, "c.py": ONE.replaceAll("\n", "\r\n") });
  repo.write({ ".gitattributes": "c.py text\nin/a.py filter=shout\n" });
  repo.git("config", "filter.shout.clean", "sed s/one/ONE/");
  repo.commit();
  repo.git("sparse-checkout", "set", "--cone", "in");
  repo.git("config", "filter.shout.clean", `touch ${repo.path("ran")}; cat`);
  repo.write({ "c.py": ONE.replaceAll("\n", "\r\n") });
  expect((await reviewerOf(repo.root)()).text).toBe("No changes since HEAD.");
  expect(existsSync(repo.path("ran"))).toBe(false);
});

test("a denied file's text never appears, as a change, a caller or a link's target", async () => {
  const repo = committed({ "a.py": ONE, "secret.py": "from a import one\none() # hunter2\n", "gone.key": "hunter2\n" });
  repo.write({
    "a.py": "def one(x):\n    return 1\n",
    "secret.py": "from a import one\none() # hunter2\nhunter2 = 1\n",
  });
  rmSync(repo.path("gone.key"));
  symlinkSync("secret.py", repo.path("link.py"));
  const { text } = await reviewerOf(repo.root, { deny: ["secret.py", "*.key"] })();
  expect(text).not.toContain("hunter2");
  for (const row of ["secret.py (denied)", "gone.key (denied)", "link.py (new, symbolic link)"])
    expect(text).toContain(row);
});

test.each([
  ["a byte order mark and CRLF", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
  ["UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
])("a file with %s gets the review of a plain one", async (_, saved) => {
  const review = async (save) => {
    const files = { "a.py": save(ONE), "b.py": save("from a import one\none()\n") };
    return (await reviewOf(files, { "a.py": save(ONE.replace("()", "(x)")) })).text;
  };
  expect(await review(saved)).toBe(await review(String));
});

test("a denied file of which only the time differs is no change", async () => {
  const repo = committed({ "secret.py": ONE });
  utimesSync(repo.path("secret.py"), 1000, 1000);
  expect((await reviewerOf(repo.root, { deny: ["secret.py"] })()).text).toBe("No changes since HEAD.");
});

test.each(["the main work tree", "a linked one"])(
  "in %s, a warm review is a cold one after each step",
  async (kind) => {
    const repo = committed({ "a.py": ONE, "b.py": ONE, "c.py": ONE, "d.py": ONE, "node_modules/e.js": "" });
    const root = kind === "a linked one" ? `${scratchFolder({}).root}/linked` : repo.root;
    if (root !== repo.root) repo.git("worktree", "add", root);
    const git = (command) => () => repo.git("-C", root, ...command.split(" "));
    const write = (file, text) => () => writeFileSync(`${root}/${file}`, text);
    const warm = reviewerOf(root);
    for (const step of [
      write("a.py", "x = 1\n"),
      write("new.py", "y = 1\n"),
      write("new.py", "y = 2\n"),
      write(".gitignore", "new.py\n"),
      git("add --force new.py"),
      git("reset"),
      write("node_modules/e.js", "e"),
      () => chmodSync(`${root}/b.py`, 0o755),
      git("config core.fileMode false"),
      git("update-index --chmod=+x c.py"),
      git("update-index --assume-unchanged d.py"),
      write("d.py", "z = 1\n"),
      git("update-index --no-assume-unchanged d.py"),
      git("stash"),
      git("stash pop"),
      git("checkout -- a.py"),
      git("commit --all --message=next"),
      git("reset --soft HEAD~1"),
      () => rmSync(`${root}/a.py`),
      git("reset --hard"),
    ]) {
      step();
      const { text } = await reviewerOf(root)();
      expect([(await warm()).text, (await warm()).text]).toEqual([text, text]);
    }
  },
  60_000,
);

test("a warm review of edited, new and staged files has git compare nothing", async () => {
  const repo = committed({ "a.py": ONE, "b.py": ONE, "c.py": ONE });
  const review = reviewerOf(repo.root);
  repo.write({ "a.py": "x = 1\n", "new.py": "y = 1\n" });
  repo.git("add", "a.py");
  await review();
  await review();
  repo.write({ "a.py": "x = 2\n", "b.py": "x = 2\n", "new.py": "y = 2\n" });
  vi.mocked(runGit).mockClear();
  expect(filesOf(await review())).toEqual(["a.py", "b.py", "new.py"]);
  const commands = vi.mocked(runGit).mock.calls.map(([, { words }]) => words[0]);
  expect(commands.filter((name) => name !== "cat-file")).toEqual(["check-attr"]);
});

test("a warm review sees a submodule move", async () => {
  const repo = committed();
  repo.git("clone", repo.root, "inner");
  repo.commit();
  const review = reviewerOf(repo.root);
  for (const _ of [1, 2]) expect((await review()).text).toBe("No changes since HEAD.");
  repo.git("-C", "inner", "commit", "--allow-empty", "--message=moved");
  expect(filesOf(await review())).toEqual(["inner"]);
});

test("a warm review does not list large files that git knows to be unchanged", async () => {
  const names = Array.from({ length: 20 }, (_, index) => `${index}.png`);
  const repo = committed(Object.fromEntries(names.map((name) => [name, name.padEnd(2_000_000, "\0")])));
  const review = reviewerOf(repo.root);
  await review();
  for (const name of names) utimesSync(repo.path(name), 1000, 1000);
  repo.git("status");
  expect((await review()).text).toBe("No changes since HEAD.");
  repo.write({ "9.png": "\0".repeat(100_000) });
  expect(filesOf(await review())).toEqual(["9.png"]);
});
