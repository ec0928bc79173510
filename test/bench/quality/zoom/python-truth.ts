import { execFileSync } from "node:child_process";
import script from "./python-truth.py";

export function byPythonAst(paths) {
  return JSON.parse(execFileSync("python3", ["-c", script], { input: JSON.stringify(paths), maxBuffer: 1 << 28 }));
}
