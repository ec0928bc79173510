import type { ClientFlags } from "../../../protocol/greeting.ts";
import { withDaemon } from "../control-client.ts";
import { pathArgument } from "../path-argument.ts";
import { withProgressBar } from "../progress-bar.ts";
import { paint, print, printable } from "../terminal.ts";

interface ReviewOptions extends ClientFlags {
  path?: string;
  budget?: number;
}

export async function review(base: string | undefined, options: ReviewOptions): Promise<void> {
  const args = { base, path: options.path && pathArgument(options.path), budget: options.budget };
  const reply = await withDaemon("mcp", options, (daemon) =>
    withProgressBar("Reading", (onProgress) => daemon.callTool("review_changes", args, onProgress)),
  );
  print(...printable(reply).split("\n").map(painted));
}

function painted(row: string): string {
  if (/^(?:not updated|errors):$/.test(row)) return paint("red", row);
  if (/^(?:declarations|tests|other files|hunks):$/.test(row)) return paint("bold", row);
  if (/^[-+]/.test(row)) return paint(row.startsWith("+") ? "green" : "red", row);
  return /^[@…]/.test(row) ? paint("dim", row) : row;
}
