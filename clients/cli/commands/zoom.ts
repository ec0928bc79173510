import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { ClientFlags } from "../../../protocol/greeting.ts";
import { withDaemon } from "../control-client.ts";
import { withProgressBar } from "../progress-bar.ts";
import { paint, print, printable } from "../terminal.ts";

interface ZoomOptions extends ClientFlags {
  symbol?: string;
  budget?: number;
}

export async function zoom(place: string | undefined, options: ZoomOptions): Promise<void> {
  const args = { ...(place !== undefined && parsePlace(place)), symbol: options.symbol, budget: options.budget };
  const reply = await withDaemon("mcp", options, (daemon) =>
    withProgressBar("Reading", (onProgress) => daemon.callTool("zoom", args, onProgress)),
  );
  const [heading = "", ...rows] = printable(reply).split("\n");
  print(paint("bold", heading), ...rows.map(painted));
}

/** Takes `file:line` and `file:line:column`, as grep and compilers print them, unless a file has that very name. */
function parsePlace(place: string): { path: string; line?: number } {
  const [, path, line] = (!existsSync(place) && /^(.+?):(\d+)(?::\d+)?:?$/s.exec(place)) || [];
  return path ? { path: absolute(path), line: Number(line) } : { path: absolute(place) };
}

/** The tool would take a relative path from the workspace, and a shell's user means it from here. */
function absolute(path: string): string {
  return /^file:/i.test(path) ? path : resolve(path);
}

function painted(row: string): string {
  return row.replace(/^\s*\[?\d+(-\d+)?\]?/, (lines) => paint("dim", lines));
}
