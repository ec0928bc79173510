import { execFileSync } from "node:child_process";
import { rmSync, symlinkSync } from "node:fs";
import { relative } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import { FileTree } from "../../../../server/files/watch/file-tree.ts";
import { scratchFolder, scratchRepository } from "../../../support/repository.ts";

const empty = (...names) => Object.fromEntries(names.map((name) => [name, ""]));

async function discover(root, { maxFiles = 5000, isSource = (name) => name.endsWith(".ts") } = {}) {
  const tree = new FileTree({
    root,
    maxSources: maxFiles,
    isSource,
    isFollowed: isSource,
    isDenied: () => false,
    onEvent() {},
  });
  await tree.refresh();
  tree.close();
  const files = tree.files().flatMap((path) => (path.endsWith(".ts") ? relative(root, path) : []));
  const skipped = Object.fromEntries(tree.skipped().map(({ path, reason }) => [relative(root, path), reason]));
  return { files: files.sort(), skipped, truncated: tree.truncated, includes: (path) => tree.admits(path) };
}

function listedByGit(repo, folder = ".") {
  const listed = repo.git("-C", folder, "ls-files", "-z", "-co", "--exclude-standard").split("\0");
  return listed.filter((name) => name.endsWith(".ts")).sort();
}

it("lists what git lists, from the top and from a folder below", async () => {
  const repo = scratchRepository({
    ...empty("x.o.ts", "x.a.ts", "x.b.ts", "keep.ts", "a/b/c.ts", "a/c.ts", "src/a/b/c.ts", "src/x.o.ts", "UP.ts"),
    ...empty("src/gen/a.ts", "gen/a.ts", "gen/tracked.ts", "src/local.ts", "src/mine.ts", "build/a.ts"),
    ".gitignore": "\uFEFF*.[oa].ts\r\na/b\r\nk*.ts\r\n!keep.ts\r\ngen/\r\nup.ts\r\n",
    "src/.gitignore": "!gen/\n",
  });
  repo.write({ ".git/info/exclude": "local.ts\n", global: "mine.ts\n" });
  repo.git("config", "core.excludesFile", repo.path("global"));
  repo.git("add", "--force", "gen/tracked.ts");
  expect((await discover(repo.root)).files).toEqual(listedByGit(repo));
  expect((await discover(repo.path("src"))).files).toEqual(listedByGit(repo, "src"));
  expect(listedByGit(repo, "src")).toEqual(["a/b/c.ts", "gen/a.ts"]);
});

it("agrees with git on random nested ignore files", async () => {
  const folders = ["", "a/", "a/b/", "[c] d/", "[c] d/a/", "b/", "b/a/b/"];
  const files = folders.flatMap((folder) => ["x.ts", "y.o.ts", "#z.ts", "!w.ts"].map((name) => folder + name));
  const repo = scratchRepository(empty(...files));
  const bodies = "a a/ /a b/ a/b /x.ts x.ts *.ts *.[oa].ts ?.ts **/b a/** a/* */ * **/x.ts b/**/x.ts \\#z.ts \\!w.ts";
  const pattern = fc.tuple(
    fc.constantFrom("", "", "!"),
    fc.constantFrom(...bodies.split(" ")),
    fc.constantFrom("", " "),
  );
  const ignoreFile = fc
    .array(pattern, { maxLength: 3 })
    .map((lines) => lines.map((parts) => parts.join("")).join("\n"));
  const ignoreFiles = fc.record(Object.fromEntries(folders.map((folder) => [`${folder}.gitignore`, ignoreFile])));
  const agrees = fc.asyncProperty(ignoreFiles, async (texts) => {
    repo.write(texts);
    const found = await discover(repo.root);
    expect(found.files).toEqual(listedByGit(repo));
    expect(files.filter((file) => found.includes(repo.path(file))).sort()).toEqual(found.files);
  });
  await fc.assert(agrees, { seed: 5, numRuns: 60 });
});

it("skips build folders outside a repository only, and node_modules always", async () => {
  const files = empty("a.ts", "dist/a.ts", "x/vendor/a.ts", "node_modules/p/a.ts");
  expect((await discover(scratchFolder(files).root)).files).toEqual(["a.ts"]);
  expect((await discover(scratchRepository(files).root)).files).toEqual(["a.ts", "dist/a.ts", "x/vendor/a.ts"]);
});

it("shows an ignored folder to whoever names it", async () => {
  const repo = scratchRepository({ ".gitignore": "gen\n", "gen/a/b.ts": "" });
  expect((await discover(repo.path("gen/a"))).files).toEqual(["b.ts"]);
});

it("leaves a nested work tree to itself", async () => {
  const repo = scratchRepository(empty("a.ts"));
  repo.commit();
  repo.git("worktree", "add", "--detach", "trees/one");
  const outer = await discover(repo.root);
  expect(outer).toMatchObject({ files: ["a.ts"], skipped: { "trees/one": "another work tree" } });
  expect([outer.includes(repo.path("trees/one/new.ts")), outer.includes(repo.path("new/new.ts"))]).toEqual([
    false,
    true,
  ]);
  expect((await discover(repo.path("trees/one"))).files).toEqual(["a.ts"]);
});

it("skips what is no plain file of the project, and says why", async () => {
  const repo = scratchRepository({
    ...empty("src/a.ts", "gen/linked/b.ts", "gen/other.ts"),
    ".gitignore": "gen\n",
  });
  const links = {
    dangling: "gone",
    loop: "loop",
    out: scratchFolder(empty("c.ts")).root,
    "src/up": "..",
    to: "gen/linked",
  };
  for (const [name, target] of Object.entries({ ...links, "twin.ts": "src/a.ts" }))
    symlinkSync(target, repo.path(name));
  execFileSync("mkfifo", [repo.path("pipe.ts")]);
  expect(await discover(repo.root)).toMatchObject({
    files: ["gen/linked/b.ts", "src/a.ts"],
    skipped: {
      "pipe.ts": "not a regular file",
      dangling: "dangling symlink",
      loop: "symlink loop",
      out: "symlink leaves the root",
      "src/up": expect.stringContaining("already covered"),
      "twin.ts": expect.stringContaining("already covered"),
    },
  });
});

it("finishes when a folder cannot be read", async () => {
  const folder = scratchFolder(empty("a.ts", "lost/b.ts", "z/c.ts"));
  // Permissions do not stop root, so the folder vanishes between being seen and being read.
  const isSource = () => rmSync(folder.path("lost"), { recursive: true, force: true }) ?? true;
  expect(await discover(folder.root, { isSource })).toMatchObject({
    files: ["a.ts", "z/c.ts"],
    skipped: { lost: "unreadable folder (ENOENT)" },
  });
});

it("is truncated only when a file was left out", async () => {
  const { root } = scratchFolder(empty("a/deep.ts", "b.ts", "c.ts"));
  expect(await discover(root, { maxFiles: 3 })).toMatchObject({ truncated: false });
  expect(await discover(root, { maxFiles: 2 })).toMatchObject({ truncated: true, files: ["b.ts", "c.ts"] });
});
