import type { Limits } from "../messages.ts";
import type { Engine } from "./engine.ts";
import { loadConfined } from "./pyodide.ts";
import { PYTHON_SOURCES } from "./python-sources.ts";

/** `Session` of runtime/session.py. */
export interface PythonSession {
  run(code: string): string;
  reset(): void;
}

/** `engine` is all that Python sees of JavaScript. */
export async function startPython(engine: Engine, limits: Limits, interrupts: Uint8Array): Promise<PythonSession> {
  const pyodide = await loadConfined();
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
