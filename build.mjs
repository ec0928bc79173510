// Bundles every `NAME.entry.ts` into `dist/NAME.js` and copies the WebAssembly that those load.
// Every library is bundled, so package.json lists them all as devDependencies and users install no second copy.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build, context } from "esbuild";

const root = dirname(fileURLToPath(import.meta.url));
const dist = join(root, "dist");
const installed = (...path) => join(root, "node_modules", ...path);
const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

const OWN_PACKAGE = ["python", "javascript", "go", "rust", "java", "ruby", "php", "scala", "c", "cpp", "bash"];
/** Grammar name to its package and the folder within it. */
const GRAMMARS = {
  ...Object.fromEntries(OWN_PACKAGE.map((name) => [name, [`tree-sitter-${name}`]])),
  typescript: ["tree-sitter-typescript"],
  tsx: ["tree-sitter-typescript"],
  kotlin: ["@tree-sitter-grammars/tree-sitter-kotlin"],
  lua: ["@tree-sitter-grammars/tree-sitter-lua"],
  systemverilog: ["tree-sitter-systemverilog"],
  swift: ["@cursorless/tree-sitter-wasms", "out"],
  "c-sharp": ["@vscode/tree-sitter-wasm", "wasm"],
};
const PYODIDE_FILES = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip"];

function copyAssets() {
  mkdirSync(join(dist, "grammars"), { recursive: true });
  const wanted = Object.keys(GRAMMARS).map((name) => `${name}.wasm.gz`);
  for (const file of readdirSync(join(dist, "grammars"))) {
    if (!wanted.includes(file) && file !== "web-tree-sitter.wasm") rmSync(join(dist, "grammars", file));
  }
  for (const [name, location] of Object.entries(GRAMMARS)) {
    compress(installed(...location, `tree-sitter-${name}.wasm`), join(dist, "grammars", `${name}.wasm.gz`));
  }
  cpSync(installed("web-tree-sitter", "web-tree-sitter.wasm"), join(dist, "grammars", "web-tree-sitter.wasm"));
  for (const file of PYODIDE_FILES) cpSync(installed("pyodide", file), join(dist, "pyodide", file));
}

/** A grammar is mostly sparse tables, and shrinks to a tenth. */
function compress(source, target) {
  if (statSync(target, { throwIfNoEntry: false })?.mtimeMs > statSync(source).ctimeMs) return;
  writeFileSync(`${target}.part`, gzipSync(readFileSync(source)));
  renameSync(`${target}.part`, target);
}

function writeLicences(bundledFiles) {
  const bundled = bundledFiles.flatMap((file) => file.match(/.*node_modules\/((?:@[^/]+\/)?[^/]+)/)?.[1] ?? []);
  const packages = new Set([...bundled, ...Object.values(GRAMMARS).map(([name]) => name), "pyodide"]);
  const notices = [...packages].sort().map((name) => {
    const { version, license, homepage = "" } = JSON.parse(readFileSync(installed(name, "package.json"), "utf8"));
    const file = readdirSync(installed(name)).find((entry) => /^licen[cs]e/i.test(entry));
    return `== ${name} ${version} (${license}) ${homepage}\n\n${file ? readFileSync(installed(name, file), "utf8") : ""}`;
  });
  writeFileSync(join(dist, "LICENSES.txt"), notices.join("\n\n"));
}

/** Relays compare builds by version, then by time; the cache is keyed by the hash. */
function writeBuildStamp(outputs) {
  const hash = createHash("sha256").update(JSON.stringify(manifest));
  for (const file of outputs.sort()) hash.update(readFileSync(join(root, file)));
  const stamp = { version: manifest.version, hash: hash.digest("hex").slice(0, 16), builtAt: Date.now() };
  const path = join(dist, "build.json");
  if (existsSync(path) && JSON.parse(readFileSync(path, "utf8")).hash === stamp.hash) return;
  rmSync(join(dist, "bytecode"), { recursive: true, force: true });
  writeFileSync(path, JSON.stringify(stamp));
}

function finish(metafiles) {
  const outputs = metafiles.flatMap((metafile) => Object.keys(metafile.outputs));
  for (const file of readdirSync(dist)) {
    if (/\.c?js$/.test(file) && !outputs.includes(`dist/${file}`)) rmSync(join(dist, file));
  }
  for (const bin of Object.values(manifest.bin)) if (outputs.includes(bin)) chmodSync(join(root, bin), 0o755);
  writeLicences(metafiles.flatMap(({ inputs }) => Object.keys(inputs)));
  // A memory snapshot of Python, made once, lets a session start five times sooner.
  execFileSync(process.execPath, [join(dist, "session-snapshot.js")], { stdio: "inherit" });
  execFileSync(process.execPath, [join(dist, "read-only-tools.js")], { stdio: "inherit" });
  writeBuildStamp(outputs);
}

const entryPoints = ["server", "clients"]
  .flatMap((top) => readdirSync(join(root, top), { recursive: true }).map((file) => join(root, top, file)))
  .filter((file) => file.endsWith(".entry.ts"))
  .map((file) => ({ in: file, out: basename(file, ".entry.ts") }));

const COMMONJS = { format: "cjs", define: { "import.meta.url": "__filename" } };
/** The entries that `server/workers/run-bundle.ts` runs. Each becomes one function, whose bytecode can be kept. */
const FUNCTIONS = ["server", "indexer", "worker", "analyser", "lone-file", "dumps"];
const AS_FUNCTION = {
  ...COMMONJS,
  banner: { js: '(function(module,require,__filename,__dirname){"use strict";' },
  footer: { js: "})" },
  supported: { "dynamic-import": false },
  // Its module declares a `require` of its own.
  alias: { "web-tree-sitter": installed("web-tree-sitter", "web-tree-sitter.cjs") },
};
/** A thread starts sooner if it never needs Node's loader of modules. */
const AS_COMMONJS = { ...COMMONJS, outExtension: { ".js": ".cjs" } };
const AS_MODULE = {
  format: "esm",
  // What is imported with `import()` becomes a chunk of its own, and costs nothing until it is used.
  splitting: true,
  // Bundled CommonJS dependencies still call `require` for Node's own modules.
  banner: {
    js: 'import{createRequire as __requireFrom}from"node:module";const require=__requireFrom(import.meta.url);',
  },
};

// Entries share no chunks. A thread that loaded thirty small ones took a quarter longer to start.
const optionsFor = (entry) => ({
  ...(entry.out === "thread" ? AS_COMMONJS : FUNCTIONS.includes(entry.out) ? AS_FUNCTION : AS_MODULE),
  absWorkingDir: root,
  entryPoints: [entry],
  outdir: dist,
  chunkNames: `${entry.out}-[hash]`,
  bundle: true,
  platform: "node",
  target: "node20",
  mainFields: ["module", "main"],
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  loader: { ".scm": "text", ".py": "text", ".txt": "text" },
  metafile: true,
  logLevel: "warning",
});

async function buildAll() {
  const results = await Promise.all(entryPoints.map((entry) => build(optionsFor(entry))));
  finish(results.map(({ metafile }) => metafile));
}

mkdirSync(dist, { recursive: true });
copyAssets();
if (process.argv.includes("--watch")) {
  // One build of all entries only watches, so that an edit gives one consistent `dist`.
  const rebuild = {
    name: "rebuild",
    setup: ({ onEnd }) => onEnd(({ errors }) => (errors[0] ? undefined : buildAll())),
  };
  await (await context({ ...optionsFor({ out: "all" }), entryPoints, write: false, plugins: [rebuild] })).watch();
} else {
  await buildAll();
}
