import { constants } from "node:fs";
import { fileURLToPath } from "node:url";
import type { loadPyodide } from "pyodide";
import type { Limits } from "../messages.ts";
import type { Engine } from "./engine.ts";
import { PYTHON_SOURCES } from "./python-sources.ts";

/** `Session` of runtime/session.py. */
export interface PythonSession {
  run(code: string): string;
  reset(): void;
}

/** Starts Pyodide with no view of JavaScript but `engine`, and none of the host's files. */
export async function startPython(engine: Engine, limits: Limits, interrupts: Uint8Array): Promise<PythonSession> {
  // Pyodide asks this for the flags of `open`, and Node's permission model refuses every use of it.
  Object.assign(process, { binding: () => ({ fs: constants }) });
  const folder = new URL("./pyodide/", import.meta.url);
  const loader = (await import(`${folder}pyodide.mjs`)) as { loadPyodide: typeof loadPyodide };
  const pyodide = await loader.loadPyodide({
    indexURL: fileURLToPath(folder),
    jsglobals: Object.create(null) as object,
    stdin: () => null,
  });
  for (const [subpackage, modules] of Object.entries(PYTHON_SOURCES)) {
    const directory = `/session/wavescope/${subpackage}`;
    pyodide.FS.mkdirTree(directory);
    for (const [name, source] of Object.entries(modules)) pyodide.FS.writeFile(`${directory}/${name}.py`, source);
  }
  pyodide.registerJsModule("_engine", engine.forPython());
  pyodide.setInterruptBuffer(interrupts);
  return pyodide.runPython(`
    import sys
    sys.path.insert(0, "/session")
    from wavescope.runtime.session import Session
    Session(${limits.output_max_chars}, ${limits.result_preview_items}, ${limits.session_memory_mb})
  `) as PythonSession;
}
