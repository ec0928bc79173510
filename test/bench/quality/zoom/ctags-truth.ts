import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { cached } from "../../corpus.ts";
import { endByIndentation, linesOf, matchingLines, withTopLevel } from "./truth.ts";

const ANONYMOUS = /^(__anon|AnonymousFunction|AnonymousClass|<lambda>|<anonymous>)/;
const OPTIONS = "--options=NONE --output-format=json --fields=NFKne --kinds-C=+px --kinds-C++=+px --sort=no -f - -L -";

/**
 * Tags of the kinds in `declares` are declarations, if their line matches `requires`. A position may also lie on a tag
 * of a kind in `allows`, or on a line that matches `links`, which stands for what ctags does not tag. `ends` replaces
 * the last lines that ctags gives.
 */
export function byCtags(parser, { declares, allows = "", requires = /^/, links, ends }) {
  const isIn = (kinds, { kind }) => kinds === "*" || kinds.split(" ").includes(kind);
  const truthOf = (path, tags) => {
    const lines = linesOf(path);
    const endOf = ({ line, end }) => (end && !ends ? end - 1 : (ends ?? endByIndentation)(lines, line));
    const declarations = tags
      .filter((tag) => isIn(declares, tag) && !ANONYMOUS.test(tag.name) && requires.test(lines[tag.line]))
      .map((tag) => ({ name: tag.name, kind: tag.kind, line: tag.line, endLine: endOf(tag) }));
    const allowed = tags.filter((tag) => isIn(allows, tag)).map(({ line }) => line);
    return { declarations: withTopLevel(declarations), allowed: [...allowed, ...matchingLines(lines, links)] };
  };
  return (paths) => {
    const tags = tagsByPath(parser, paths);
    return paths.map((path) => truthOf(path, tags.get(path)));
  };
}

function tagsByPath(parser, paths) {
  const input = paths.join("\n");
  const output = execFileSync(ctags(), [...OPTIONS.split(" "), `--language-force=${parser}`], {
    input,
    stdio: "pipe",
    maxBuffer: 1 << 28,
  });
  const tags = new Map(paths.map((path) => [path, []]));
  for (const row of String(output).split("\n").filter(Boolean)) {
    const tag = JSON.parse(row);
    tags.get(tag.path)?.push({ ...tag, line: tag.line - 1 });
  }
  return tags;
}

/** Versions differ in what they tag, so any other on PATH is passed over. */
function ctags() {
  if (String(spawnSync("ctags", ["--version"]).stdout).startsWith("Universal Ctags 6.")) return "ctags";
  const install = (work, run) => {
    run("micromamba", "create", "-y", "-p", join(work, "prefix"), "-c", "conda-forge", "universal-ctags=6");
    return join(work, "prefix");
  };
  return join(cached("universal-ctags", install), "bin", "ctags");
}
