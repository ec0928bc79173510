// Never less than grep, on real code that is being edited. FLOOR_TREES=folder,folder checks other trees as well.
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import fc from "fast-check";
import { expect, it } from "vitest";
import { splitLines } from "../../../../protocol/lines.ts";
import { packagePath } from "../../../../protocol/package.ts";
import { openIndex } from "../../../support/live-index.ts";
import { scratchRepository } from "../../../support/repository.ts";

/** TypeScript, Python, Lua, C, JavaScript, Verilog and prose, and a sample of each other language. */
const OWN = [
  ...["server/graph/queries", "server/sandbox/python/waves", "clients/nvim", "docs/graph.md"],
  ...["node_modules/tree-sitter-ruby/src/scanner.c", "node_modules/tree-sitter-ruby/src/tree_sitter"],
  ...["node_modules/commander/lib/option.js", "test/fixtures/syntax", "test/fixtures/hardware/rtl"],
];
const TREES = [
  [
    "this project's own files",
    OWN.map((path) => [packagePath(path), path.replace(/^(?:node_modules|test)/, "copied")]),
  ],
  ...(process.env.FLOOR_TREES?.split(",") ?? []).map((folder) => [folder, [[folder, "."]]]),
];
const PAGE = 500;
/** Each is a use of the name in any language, or may be one. */
const PLANTED = [(name) => `planted.${name}(1)`, (name) => `planted("${name}")`, (name) => `{{ planted.${name} }}`];
const BLOCK_COMMENTS = [
  ["/*", "*/"],
  ["<!--", "-->"],
  ["--[[", "]]"],
];
const COMMENT_OR_DOC = /\/\/|\/\*|^\s*\*|#|--|;|"""|'''|<%#/;

/** The lines that hold a word, in buffers where there are any. */
function grep(repo, buffers, word) {
  const found = execFileSync("git", ["grep", "--untracked", "-nwIFz", "-e", word], {
    cwd: repo.root,
    maxBuffer: 2 ** 28,
  });
  const onDisk = String(found)
    .trimEnd()
    .split("\n")
    .map((row) => row.split("\0"));
  const whole = new RegExp(`\\b${word}\\b`);
  const unsaved = [...buffers].flatMap(([path, lines]) =>
    lines.flatMap((text, at) => (whole.test(text) ? [[path.slice(repo.root.length + 1), at + 1, text]] : [])),
  );
  return [...onDisk.filter(([file]) => !buffers.has(repo.path(file))), ...unsaved].map(([file, line, text]) => ({
    file,
    line: Number(line),
    text,
  }));
}

/** Whether the parser's own findings give the word on that line another meaning. */
function isSomethingElse(graph, { file, line, text }, name) {
  const { sites = [], declarations = [], locals = [], builtInMembers = [] } = graph.namingsIn(file, name) ?? {};
  const isResolved = ({ meaning }) => ["symbol", "library", "other"].includes(meaning.is);
  return (
    sites.some((site) => isResolved(site) && (site.specifier ? text.includes(site.specifier) : site.line === line)) ||
    [...declarations, ...locals, ...builtInMembers].some((range) => range.line <= line && line <= range.endLine) ||
    (/\.pyx?$/.test(file) && text.includes(`${name}=`)) ||
    (graph.hasFile(file) &&
      new RegExp(`${name}[-*+?!]|[-*+>]${name}|^\\s*(?:package|namespace|(?:pub )?mod) `).test(text))
  );
}

function isProse({ file, line, text }, lines) {
  const above = lines.slice(0, line - 1).join("\n");
  const isOpen = ([open, close]) => above.lastIndexOf(open) > above.lastIndexOf(close);
  const inBlock = above.split('"""').length % 2 === 0 || BLOCK_COMMENTS.some(isOpen);
  return !/\.\w+$/.test(file) || /\.(?:mdx?|rst|txt|pot?|\d)$/.test(file) || COMMENT_OR_DOC.test(text) || inBlock;
}

it.each(TREES)("accounts for every line that git grep finds in %s", async (_, sources) => {
  const repo = scratchRepository();
  for (const [from, to] of sources)
    cpSync(from, repo.path(to), { recursive: true, dereference: true, filter: (path) => !path.endsWith("/.git") });
  const live = openIndex(repo.root);
  const { buffers, contents } = live.index;
  const linesOf = (file) => buffers.get(repo.path(file)) ?? splitLines(readFileSync(repo.path(file), "utf8"));
  const files = (await live.files()).filter((file) => contents.graph.symbolsIn(file).length > 0);
  const seen = { results: 0, possible: 0, mentions: 0, others: 0 };

  async function check(symbol, planted) {
    const reply = await live.call("find_references", { symbol: symbol.id, limit: PAGE });
    // An edit may have taken the symbol away, and a very common word has more than a page.
    if (reply.error || reply.truncated || reply.coverage.unresolved > PAGE) return;
    const results = reply.results.map(({ file, line }) => `${file}:${line}`);
    const listed = new Set([...results, ...(reply.possible ?? []).map((row) => /^.*?:\d+(?=: )/.exec(row)[0])]);
    const rest = grep(repo, buffers, symbol.name).filter(({ file, line }) => !listed.has(`${file}:${line}`));
    const mentions = rest.filter((hit) => !isSomethingElse(contents.graph, hit, symbol.name));
    expect(
      mentions.filter((hit) => !isProse(hit, linesOf(hit.file))),
      symbol.id,
    ).toEqual([]);
    expect(reply.mentions ?? 0, symbol.id).toBeGreaterThanOrEqual(mentions.length);
    expect(reply.mentions ?? 0, symbol.id).toBeLessThanOrEqual(rest.length);
    if (planted) expect([...listed], symbol.id).toContain(planted);
    seen.results += results.length;
    seen.possible += reply.coverage.unresolved;
    seen.mentions += mentions.length;
    seen.others += rest.length - mentions.length;
  }

  const step = fc.record({
    pick: fc.nat(),
    among: fc.nat(),
    at: fc.nat(),
    edit: fc.constantFrom("none", "cut", "plant"),
    isSaved: fc.boolean(),
  });
  for (const { pick, among, at, edit, isSaved } of fc.sample(fc.noBias(step), { seed: 13, numRuns: 80 })) {
    const symbols = contents.graph
      .symbolsIn(files[pick % files.length])
      .filter(({ name, kind }) => /^\w+$/.test(name) && kind !== "test");
    const symbol = symbols[among % symbols.length];
    if (!symbol) continue;
    const file = edit === "cut" ? symbol.file : files[at % files.length];
    const lines = linesOf(file);
    const edited =
      edit === "cut" ? lines.toSpliced(at % lines.length, 1) : [PLANTED[at % PLANTED.length](symbol.name), ...lines];
    if (edit !== "none" && isSaved) {
      buffers.delete(repo.path(file));
      writeFileSync(repo.path(file), edited.join("\n"));
    } else if (edit !== "none") buffers.set(repo.path(file), edited);
    await check(symbol, edit === "plant" && `${file}:1`);
    // What was planted would otherwise keep the file from parsing.
    if (edit === "plant") buffers.set(repo.path(file), lines);
  }
  for (const [verdict, count] of Object.entries(seen)) expect(count, verdict).toBeGreaterThan(10);
});
