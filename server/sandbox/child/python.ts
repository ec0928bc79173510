// Starting Python takes seconds, and restoring its memory a fraction of one. So the build saves that memory, through
// options that Pyodide does not promise to keep; the build also fixes Pyodide's version, and the tests use them.
import { createHash } from "node:crypto";
import { constants, existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gunzipSync, gzipSync } from "node:zlib";
import type * as Pyodide from "pyodide";
import type { Limits } from "../messages.ts";
import { PYTHON_SOURCES } from "./python-sources.ts";

/** `Session` of runtime/session.py. */
export interface PythonSession {
  run(code: string): string;
  reset(): void;
}

type Options = Parameters<typeof Pyodide.loadPyodide>[0];

const FOLDER_URL: URL = new URL("./pyodide/", import.meta.url);
const FOLDER: string = fileURLToPath(FOLDER_URL);
const { loadPyodide, version } = (await import(`${FOLDER_URL}pyodide.mjs`)) as typeof Pyodide;
const CONTENTS: string = createHash("sha256").update(version).update(JSON.stringify(PYTHON_SOURCES)).digest("hex");
const SNAPSHOT: string = join(FOLDER, `snapshot-${CONTENTS.slice(0, 16)}.gz`);
/** Larger than the snapshot, so that it is inflated into one buffer. */
const INFLATED_BYTES = 64 << 20;

/** `engine` is all that Python sees of JavaScript, and it sees none of the host's files. */
export async function startPython(engine: object, limits: Limits, interrupts: Uint8Array): Promise<PythonSession> {
  // Pyodide asks this for the flags of `open`, and Node's permission model refuses every use of it.
  Object.assign(process, { binding: () => ({ fs: constants }) });
  const pyodide = await restore().catch(() => boot({}));
  pyodide.setInterruptBuffer(interrupts);
  const { output_max_chars, result_preview_items, session_memory_mb } = limits;
  return pyodide.globals.get("Session")(engine, output_max_chars, result_preview_items, session_memory_mb);
}

export async function saveSnapshot(): Promise<void> {
  if (existsSync(SNAPSHOT)) return;
  for (const file of readdirSync(FOLDER))
    if (/^snapshot-.*\.gz$/.test(file)) rmSync(join(FOLDER, file), { force: true });
  const unfinished = `${SNAPSHOT}.${process.pid}`;
  writeFileSync(unfinished, gzipSync((await boot({ _makeSnapshot: true })).makeMemorySnapshot()));
  renameSync(unfinished, SNAPSHOT);
}

async function restore(): Promise<Pyodide.PyodideAPI> {
  const memory = gunzipSync(readFileSync(SNAPSHOT), { chunkSize: INFLATED_BYTES });
  const pyodide = await load({ _loadSnapshot: memory });
  // Pyodide keeps its options for good. This takes the 30 MB away from them, for the collector.
  structuredClone(memory.buffer, { transfer: [memory.buffer as ArrayBuffer] });
  return pyodide;
}

async function boot(options: Options): Promise<Pyodide.PyodideAPI> {
  const pyodide = await load(options);
  for (const [subpackage, modules] of Object.entries(PYTHON_SOURCES)) {
    const directory = `/session/wavescope/${subpackage}`;
    pyodide.FS.mkdirTree(directory);
    for (const [name, source] of Object.entries(modules)) pyodide.FS.writeFile(`${directory}/${name}.py`, source);
  }
  pyodide.runPython('import sys; sys.path.append("/session"); from wavescope.runtime.session import Session');
  return pyodide;
}

function load(options: Options): Promise<Pyodide.PyodideAPI> {
  return loadPyodide({
    indexURL: FOLDER,
    jsglobals: Object.create(null) as object,
    stdin: () => null,
    // Or the snapshot would hold the path of the script that made it.
    _sysExecutable: "python",
    ...options,
  });
}
