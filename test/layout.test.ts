// The table in docs/architecture.md, checked: who may import whom, and that no folders import each other in a circle.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { packagePath } from "../protocol/package.ts";

const PURE = ["text", "wavelet", "syntax", "zoom", "graph", "search", "review"];
/** Every folder may also import `protocol`. */
const MAY_IMPORT = {
  protocol: [],
  text: [],
  wavelet: [],
  syntax: [],
  waveform: [],
  files: ["text"],
  workers: [],
  zoom: ["text", "wavelet", "syntax"],
  graph: ["text", "syntax", "search"],
  search: ["syntax"],
  review: ["text", "syntax", "zoom", "graph"],
  live: ["text", "wavelet", "syntax", "zoom", "files", "workers"],
  index: [...PURE, "files", "workers"],
  sandbox: ["text", "waveform", "files"],
  answers: [...PURE, "waveform", "files", "workers", "live", "index"],
  lsp: [...PURE, "files", "live", "index", "answers"],
  mcp: [...PURE, "files", "live", "index", "answers", "sandbox"],
  daemon: ["files", "workers", "live", "index", "answers", "lsp", "mcp"],
  cli: ["agents"],
  agents: [],
};

const sources = ["protocol", "server", "clients"].flatMap((top) =>
  readdirSync(packagePath(top), { recursive: true }).flatMap((file) => (file.endsWith(".ts") ? join(top, file) : [])),
);
const importsOf = (file) =>
  [...readFileSync(packagePath(file), "utf8").matchAll(/(?:from |import |import\()"([^"]+)"/g)].map(([, name]) => name);
const imports = sources.flatMap((from) =>
  importsOf(from).flatMap((name) => (name.startsWith(".") ? { from, to: join(dirname(from), name) } : [])),
);
const folderOf = (file) => (file.startsWith("protocol") ? "protocol" : file.split("/")[1]);

test("each folder imports only what it may", () => {
  const isAllowed = ({ from, to }) =>
    [folderOf(from), "protocol", ...MAY_IMPORT[folderOf(from)]].includes(folderOf(to));
  expect(imports.length).toBeGreaterThan(1000);
  expect(imports.filter((each) => !isAllowed(each))).toEqual([]);
});

test("the folders of answers do no I/O", () => {
  const pure = sources.filter((file) => PURE.includes(folderOf(file)) && folderOf(file) !== "syntax");
  expect(pure.filter((file) => importsOf(file).some((name) => /^node:(fs|child_process|net)/.test(name)))).toEqual([]);
});

test("no folders that stand side by side import each other in a circle", () => {
  const uses = new Map();
  for (const { from, to } of imports) {
    const [own, other] = [from, to].map((file) => dirname(file).split("/"));
    const depth = own.findIndex((name, at) => name !== other[at]);
    if (depth < 0 || depth >= other.length) continue;
    const [user, used] = [own, other].map((parts) => parts.slice(0, depth + 1).join("/"));
    uses.set(user, (uses.get(user) ?? new Set()).add(used));
  }
  const circles = [...uses.keys()].filter((start) => {
    const reached = new Set(uses.get(start));
    for (const folder of reached) for (const next of uses.get(folder) ?? []) reached.add(next);
    return reached.has(start);
  });
  expect(circles.map((folder) => `${folder} imports ${[...uses.get(folder)].join(", ")}`)).toEqual([]);
});
