import type { ClientFlags } from "../../../protocol/greeting.ts";
import { withDaemon } from "../control-client.ts";
import { pathArgument } from "../path-argument.ts";
import { withProgressBar } from "../progress-bar.ts";
import { paint, print, printable } from "../terminal.ts";

interface TraceOptions extends ClientFlags {
  path?: string;
  direction?: "in" | "out";
  out?: true;
  depth?: number;
  budget?: number;
}

export async function trace(symbol: string, given: string | undefined, options: TraceOptions): Promise<void> {
  const { path = given, depth, budget, out, direction = out && "out" } = options;
  const args = { symbol, path: path && pathArgument(path), direction, depth, budget };
  const reply = await withDaemon("mcp", options, (daemon) =>
    withProgressBar("Reading", (onProgress) => daemon.callTool("trace", args, onProgress)),
  );
  const [heading = "", ...rows] = printable(reply).split("\n");
  print(paint("bold", heading), ...rows.map(painted));
}

function painted(row: string): string {
  if (row.startsWith("…")) return paint("dim", row);
  return row
    .replace(/(?<=^ {2})\d+(?:, \d+)*(?= |$)/, (lines) => paint("cyan", lines))
    .replace(/^[a-z][a-z\d, ]*:(?= |$)/, (label) => paint("yellow", label));
}
