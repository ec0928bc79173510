// Starting Python takes seconds, and restoring its memory a fraction of one. So the build saves that memory, through
// options that Pyodide does not promise to keep; the build also fixes Pyodide's version, and the tests use them.
import { constants, existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gunzipSync, gzipSync } from "node:zlib";
import type * as Pyodide from "pyodide";

type Options = Parameters<typeof Pyodide.loadPyodide>[0];

const FOLDER: URL = new URL("./pyodide/", import.meta.url);
const { loadPyodide, version } = (await import(`${FOLDER}pyodide.mjs`)) as typeof Pyodide;
const SNAPSHOT: string = fileURLToPath(new URL(`snapshot-${version}.gz`, FOLDER));

/** Python with no view of JavaScript, and none of the host's files. */
export async function loadConfined(): Promise<Pyodide.PyodideAPI> {
  // Pyodide asks this for the flags of `open`, and Node's permission model refuses every use of it.
  Object.assign(process, { binding: () => ({ fs: constants }) });
  try {
    const pyodide = await load({ _loadSnapshot: gunzipSync(readFileSync(SNAPSHOT), { chunkSize: 32 << 20 }) });
    pyodide.runPython("import random; random.seed()");
    return pyodide;
  } catch {
    return load({});
  }
}

export async function saveSnapshot(): Promise<void> {
  if (existsSync(SNAPSHOT)) return;
  const pyodide = await load({ _makeSnapshot: true });
  pyodide.runPython("import array, ast, bisect, enum, json, linecache, random, re, signal, traceback, typing, weakref");
  const unfinished = `${SNAPSHOT}.${process.pid}`;
  writeFileSync(unfinished, gzipSync(pyodide.makeMemorySnapshot()));
  renameSync(unfinished, SNAPSHOT);
}

function load(options: Options): Promise<Pyodide.PyodideAPI> {
  return loadPyodide({
    indexURL: fileURLToPath(FOLDER),
    jsglobals: Object.create(null) as object,
    stdin: () => null,
    // Or the snapshot would hold the path of the script that made it.
    _sysExecutable: "python",
    ...options,
  });
}
