// Turns the arguments of `zoom` into a file and a focus, or a directory.
import { statSync } from "node:fs";
import { UserError } from "../../../protocol/errors.ts";
import type { Analysis } from "../../zoom/analysis.ts";
import { viewFile } from "../../zoom/view/file-view.ts";
import { type Focus, focusOnLines, focusOnSymbol } from "../../zoom/view/focus.ts";
import type { Agent } from "../agent.ts";
import type { Cursor } from "../agent-cursors.ts";
import { zoomDirectory } from "../scan/directory-answers.ts";
import type { ScanOptions } from "../scan/scanner.ts";
import { headingOf, linesOfCursor } from "./heading.ts";

export interface ZoomRequest {
  path?: string | undefined;
  /** 1-based. */
  line?: number | undefined;
  symbol?: string | undefined;
  budget: number;
}

export async function zoom(agent: Agent, request: ZoomRequest, options: ScanOptions): Promise<string> {
  const { path: given, line, symbol, budget } = request;
  const path = given === undefined ? agent.cursors.activeFile() : agent.resolve(given);
  if (!isDirectory(path)) {
    const followsCursor = given === undefined && line === undefined && symbol === undefined;
    return zoomFile(agent, path, request, followsCursor ? agent.cursors.find(path) : undefined);
  }
  if (line !== undefined) throw new UserError(`${path} is a directory, and line needs a file. Give a file as path.`);
  return zoomDirectory(agent, path, { ...options, budget });
}

function isDirectory(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    // It may be a buffer that was never saved; reading it names any other fault.
    return false;
  }
}

async function zoomFile(agent: Agent, path: string, request: ZoomRequest, cursor: Cursor | undefined): Promise<string> {
  const snapshot = agent.live.read(path);
  const analysis = await snapshot.analyse();
  const focus = focusOf(analysis, path, request, cursor);
  return viewFile(analysis, {
    heading: headingOf(snapshot, cursor, analysis.facts.note),
    budget: request.budget,
    focus,
    isUnfamiliar: cursor !== undefined,
  });
}

function focusOf(
  analysis: Analysis,
  path: string,
  { line, symbol }: ZoomRequest,
  cursor: Cursor | undefined,
): Focus | undefined {
  const lineCount = analysis.lines.length;
  if (symbol !== undefined) return focusOnSymbol(analysis, symbol, path, line === undefined ? undefined : line - 1);
  if (lineCount === 0) return undefined;
  if (line !== undefined) {
    if (line > lineCount) throw new UserError(`line ${line} is past the end of ${path}, which has ${lineCount} lines.`);
    return focusOnLines(analysis, [line - 1, line - 1]);
  }
  if (!cursor) return undefined;
  const [first, last] = linesOfCursor(cursor);
  return focusOnLines(analysis, [Math.min(first, lineCount - 1), Math.min(last, lineCount - 1)]);
}
