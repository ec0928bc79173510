import { existsSync } from "node:fs";
import type { ClientFlags } from "../../../protocol/greeting.ts";
import { withDaemon } from "../control-client.ts";
import { pathArgument } from "../path-argument.ts";
import { withProgressBar } from "../progress-bar.ts";
import { paint, print, printable } from "../terminal.ts";

const SOURCE_ROW: RegExp = /^(\d+)(?:\t(.*))?$/;

interface ZoomOptions extends ClientFlags {
  symbol?: string;
  symbols?: string[];
  query?: string;
  budget?: number;
}

export async function zoom(place: string | undefined, options: ZoomOptions): Promise<void> {
  const { symbol, symbols, query, budget } = options;
  const args = { ...(place !== undefined && parsePlace(place)), symbol, symbols, query, budget };
  const reply = await withDaemon("mcp", options, (daemon) =>
    withProgressBar("Reading", (onProgress) => daemon.callTool("zoom", args, onProgress)),
  );
  const [heading = "", ...rows] = printable(reply).split("\n");
  if (!process.stdout.isTTY) return print(heading, ...rows);
  const gutterWidth = Math.max(0, ...rows.map((row) => SOURCE_ROW.exec(row)?.[1]?.length ?? 0));
  print(paint("bold", heading), ...rows.map((row) => painted(row, args.line, gutterWidth)));
}

/** Takes `file:line` and `file:line:column`, as grep and compilers print them, unless a file has that very name. */
function parsePlace(place: string): { path: string; line?: number } {
  const [, path, line] = (!existsSync(place) && /^(.+?):(\d+)(?::\d+)?:?$/s.exec(place)) || [];
  return path ? { path: pathArgument(path), line: Number(line) } : { path: pathArgument(place) };
}

/** In a terminal, source gets a gutter that marks the line asked for, and the ranges around it stand out. */
function painted(row: string, focus: number | undefined, gutterWidth: number): string {
  const [, line, source = ""] = SOURCE_ROW.exec(row) ?? [];
  if (line !== undefined) {
    const number = line.padStart(gutterWidth);
    return Number(line) === focus
      ? `${paint("yellow", `${number} ▶`)} ${paint("bold", source)}`
      : `${paint("dim", `${number} │`)} ${source}`;
  }
  if (row.startsWith("…")) return paint("dim", row);
  return row
    .replace(/(?<=^\s*|[:;,] )\d+(-\d+)?(?= (?!files?\b|lines?\b))/g, (range) => paint("cyan", range))
    .replace("[tangled]", (mark) => paint("red", mark));
}
