// Turns the arguments of `zoom` into a file and a focus, or a directory.
import { UserError } from "../../../protocol/errors.ts";
import { tryStat, withSlashes } from "../../../protocol/files.ts";
import { nameMatcher } from "../../graph/queries/fuzzy.ts";
import type { Agent } from "../../live/agent.ts";
import type { Cursor } from "../../live/agent-cursors.ts";
import { shorten } from "../../text/shortening.ts";
import type { Analysis } from "../../zoom/analysis.ts";
import { isFunction } from "../../zoom/outline.ts";
import { CHARACTERS_PER_TOKEN, DEFAULT_BUDGET } from "../../zoom/text.ts";
import { viewFile } from "../../zoom/view/file-view.ts";
import { type Focus, focusOnLines } from "../../zoom/view/focus.ts";
import { focusOnSymbol, unknownSymbol } from "../../zoom/view/symbol-focus.ts";
import { zoomDirectory } from "../scan/directory-answers.ts";
import type { ScanOptions } from "../scan/sources.ts";
import { diagnosticRows } from "./diagnostics.ts";
import { headingOf, linesOfCursor } from "./heading.ts";
import { callsIn } from "./known-calls.ts";
import { locateSymbol } from "./locate.ts";
import { preparePeaks } from "./whole-file.ts";

interface ZoomRequest {
  path?: string | undefined;
  /** 1-based. */
  line?: number | undefined;
  symbol?: string | undefined;
  budget: number;
}

/** A symbol's id as the graph tools print it, `src/a.ts#Parser.parse`. */
const SYMBOL_ID = /^(.+\.\w+)#(.+)$/;

/** Text within the budget. A list of candidates in an error keeps to it too. */
export async function zoom(agent: Agent, request: ZoomRequest, options: ScanOptions): Promise<string> {
  try {
    return await zoomPath(agent, withIdSplit(agent, request), options);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    throw new UserError(shorten(error.message, request.budget * CHARACTERS_PER_TOKEN));
  }
}

async function zoomPath(agent: Agent, request: ZoomRequest, options: ScanOptions): Promise<string> {
  const { line, symbol, budget } = request;
  const given = request.path ?? (symbol !== undefined && line === undefined ? agent.requireRoot() : undefined);
  const path = given === undefined ? agent.cursors.activeFile() : agent.resolve(given);
  if (!tryStat(path)?.isDirectory()) {
    const cursor = given === undefined && line === undefined ? agent.cursors.find(path) : undefined;
    return zoomFile(agent, path, request, cursor);
  }
  if (line !== undefined) throw new UserError(`${path} is a directory, and line needs a file. Give a file as path.`);
  if (symbol === undefined) return zoomDirectory(agent, path, { ...options, budget });
  const found = await locateSymbol(agent, path, symbol, options);
  return zoomFile(agent, found.path, { ...found, budget });
}

/** An id names its own file, which spares the wait for the graph. */
function withIdSplit(agent: Agent, request: ZoomRequest): ZoomRequest {
  const { path, symbol = "", budget } = request;
  const [, file, name] = SYMBOL_ID.exec(symbol) ?? [];
  if (file === undefined || name === undefined) return request;
  const agreesWithPath = path === undefined || withSlashes(agent.resolve(path)).endsWith(file);
  if (!agreesWithPath || !tryStat(agent.resolve(file))?.isFile()) return request;
  // Only the graph knows which of several namesakes `~2` means.
  return /~\d/.test(name) ? { symbol, budget } : { ...request, path: file, symbol: name };
}

async function zoomFile(agent: Agent, path: string, request: ZoomRequest, cursor?: Cursor): Promise<string> {
  const snapshot = agent.live.read(path);
  const problemsIn = diagnosticRows(agent.live, path);
  const analysis = await snapshot.analyse();
  const focus = focusOf(analysis, path, request, cursor);
  const showsOutline = !focus || (focus.declaration && !isFunction(focus.declaration));
  if (showsOutline) await preparePeaks(agent.live.pool, analysis);
  const calls = focus ? await callsIn(agent.live.pool, path, analysis) : [];
  const notes = [analysis.facts.note, calls ? undefined : "calls and callers not ready yet"];
  return viewFile(analysis, {
    heading: headingOf(snapshot, !focus, cursor, notes) + problemsIn(focus?.range, request.budget),
    budget: request.budget,
    focus,
    calls: calls ?? [],
    isWide: cursor !== undefined || request.budget > DEFAULT_BUDGET,
  });
}

function focusOf(
  analysis: Analysis,
  path: string,
  { line, symbol }: ZoomRequest,
  cursor: Cursor | undefined,
): Focus | undefined {
  const { facts } = analysis;
  const { lineCount } = facts;
  if (symbol !== undefined) {
    const focus = focusOnSymbol(facts, symbol, line === undefined ? undefined : line - 1);
    if (!focus) throw unknownSymbol(facts, symbol, path, nameMatcher);
    return focus;
  }
  if (lineCount === 0) return undefined;
  if (line !== undefined) {
    if (line > lineCount) throw new UserError(`line ${line} is past the end of ${path}, which has ${lineCount} lines.`);
    return focusOnLines(facts, [line - 1, line - 1]);
  }
  if (!cursor) return undefined;
  const [first, last] = linesOfCursor(cursor);
  return focusOnLines(facts, [Math.min(first, lineCount - 1), Math.min(last, lineCount - 1)]);
}
