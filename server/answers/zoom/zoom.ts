// Turns the arguments of `zoom` into a file and a focus, or a directory.
import { UserError } from "../../../protocol/errors.ts";
import { tryStat } from "../../../protocol/files.ts";
import { nameMatcher } from "../../graph/queries/fuzzy.ts";
import type { Cursor } from "../../live/agent-cursors.ts";
import { preparePeaks } from "../../live/analysis/whole-file.ts";
import { shorten } from "../../text/shortening.ts";
import type { Analysis } from "../../zoom/analysis.ts";
import { isFunction } from "../../zoom/outline.ts";
import { CHARACTERS_PER_TOKEN, DEFAULT_BUDGET } from "../../zoom/text.ts";
import { NO_CALLS } from "../../zoom/view/calls.ts";
import { viewFile } from "../../zoom/view/file-view.ts";
import { type Focus, focusOnLines, focusOnRange } from "../../zoom/view/focus.ts";
import { focusOnSymbol, unknownSymbol } from "../../zoom/view/symbol-focus.ts";
import { analysisOf } from "../analysis.ts";
import type { Call } from "../call.ts";
import { isDumpPath, zoomDump } from "../dumps/zoom-dump.ts";
import { zoomDirectory } from "../scan/directory-answers.ts";
import { indexRootOf } from "../scan/folder.ts";
import { callsOf, prepareCalls, workspaceOfFile } from "./calls.ts";
import { diagnosticRows } from "./diagnostics.ts";
import { headingOf, linesOfCursor } from "./heading.ts";
import { type Location, locateSymbol } from "./locate.ts";
import { spelledOut, type ZoomRequest } from "./request.ts";
import { zoomQuery } from "./search.ts";
import { SEPARATOR, withSharedBudget } from "./share-budget.ts";

/** In a list of symbols, a name that means no more than this many things shows them all. */
const MAX_MEANINGS = 3;
const NO_CURSOR_ADVICE = "Name a file or folder as path, or give a symbol or a query that is not empty.";

/** Text within the budget. A list of candidates in an error keeps to it too. */
export async function zoom(call: Call, request: ZoomRequest): Promise<string> {
  try {
    return await zoomRequest(call, request);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    throw new UserError(shorten(error.message, request.budget * CHARACTERS_PER_TOKEN));
  }
}

async function zoomRequest(call: Call, { query, symbols = [], ...request }: ZoomRequest): Promise<string> {
  const { agent } = call;
  const names = [...new Set([...(request.symbol === undefined ? [] : [request.symbol]), ...symbols])];
  if (query !== undefined) {
    if (names.length > 0 || request.line !== undefined)
      throw new UserError("Give query alone or with a path, not with symbol, symbols or line.");
    return zoomQuery(
      call,
      request.path === undefined ? agent.requireRoot() : agent.resolve(request.path),
      query,
      request.budget,
    );
  }
  if (names.length <= 1) return zoomPath(call, spelledOut(agent, { ...request, symbol: names[0] }));
  const failed = new Set<string>();
  const views = names.map((symbol) => async (budget: number): Promise<string> => {
    try {
      return await zoomPath(call, spelledOut(agent, { ...request, symbol, budget, isOneOfSeveral: true }));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      failed.add(symbol);
      return shorten(error.message, budget * CHARACTERS_PER_TOKEN);
    }
  });
  const texts = await withSharedBudget(views, request.budget);
  if (failed.size === names.length) throw new UserError(texts.join(SEPARATOR));
  return texts.join(SEPARATOR);
}

async function zoomPath(call: Call, request: ZoomRequest): Promise<string> {
  const { agent } = call;
  const { line, symbol, budget } = request;
  const given = request.path ?? (symbol !== undefined && line === undefined ? agent.requireRoot() : undefined);
  const path = given === undefined ? agent.cursors.activeFile(NO_CURSOR_ADVICE) : agent.resolve(given);
  if (isDumpPath(path) && line === undefined && tryStat(path)?.isFile()) return zoomDump(call, path, budget);
  if (!tryStat(path)?.isDirectory()) {
    const cursor = given === undefined && line === undefined ? agent.cursors.find(path) : undefined;
    return zoomFile(call, path, request, cursor);
  }
  if (line !== undefined) throw new UserError(`${path} is a directory, and line needs a file. Give a file as path.`);
  if (symbol === undefined) return zoomDirectory(call, path, budget);
  const { root } = await indexRootOf(call, path);
  const meanings = await locateSymbol(call, root, path, symbol, {
    maxMeanings: request.isOneOfSeveral ? MAX_MEANINGS : 1,
  });
  const views = meanings.map(
    (found) => (share: number) => zoomFile(call, found.path, { ...request, ...found, budget: share, isLocated: true }),
  );
  return (await withSharedBudget(views, budget)).join(SEPARATOR);
}

async function zoomFile(call: Call, path: string, request: ZoomRequest, cursor?: Cursor): Promise<string> {
  const { agent } = call;
  const snapshot = agent.live.read(path);
  const problemsIn = diagnosticRows(agent.live, path);
  if (cursor || request.line !== undefined || request.symbol !== undefined) prepareCalls(call, snapshot);
  const analysis = await analysisOf(agent.live, snapshot);
  const focus = focusOf(analysis, path, request, cursor) ?? (await focusBeyondOutline(call, path, analysis, request));
  const showsOutline = !focus || (focus.declaration && !isFunction(focus.declaration));
  if (showsOutline) await preparePeaks(agent.live.pool, analysis);
  const asked = focus ? callsOf(call, path, analysis, focus) : NO_CALLS;
  const heading = headingOf(snapshot, !focus, cursor, [analysis.facts.note]) + problemsIn(focus?.range, request.budget);
  const calls = await asked;
  const isNarrow = request.isOneOfSeveral === true || request.lastLine !== undefined;
  return viewFile(analysis, {
    heading,
    budget: request.budget,
    focus,
    calls,
    isWide: !isNarrow && (cursor !== undefined || request.budget > DEFAULT_BUDGET),
    isNarrow,
  });
}

/** The graph also knows a file's fields, tests and routes. A `symbol` that neither knows is an error. */
async function focusBeyondOutline(
  call: Call,
  path: string,
  { facts }: Analysis,
  { symbol, line, isLocated }: ZoomRequest,
): Promise<Focus | undefined> {
  if (symbol === undefined) return undefined;
  const root = workspaceOfFile(call.agent, path);
  const locate = async (): Promise<Location[]> =>
    root ? locateSymbol(call, root, path, symbol, { isFile: true }) : [];
  const [found]: Location[] = isLocated ? [{ path, symbol, line }] : await locate();
  if (!found || found.path !== path || found.line === undefined) throw unknownSymbol(facts, symbol, path, nameMatcher);
  const [first, last] = [found.line, found.lastLine ?? found.line].map((each) => Math.min(each, facts.lineCount) - 1);
  return found.lastLine === undefined ? focusOnLines(facts, [first!, last!]) : focusOnRange(facts, [first!, last!]);
}

function focusOf(
  analysis: Analysis,
  path: string,
  { line, lastLine, symbol }: ZoomRequest,
  cursor: Cursor | undefined,
): Focus | undefined {
  const { facts } = analysis;
  const { lineCount } = facts;
  if (symbol !== undefined) return focusOnSymbol(facts, symbol, line === undefined ? undefined : line - 1);
  if (lineCount === 0) return undefined;
  if (line !== undefined) {
    if (line > lineCount) throw new UserError(`line ${line} is past the end of ${path}, which has ${lineCount} lines.`);
    if (lastLine === undefined) return focusOnLines(facts, [line - 1, line - 1]);
    if (lastLine < line) throw new UserError(`The lines ${line}-${lastLine} of ${path} end before they start.`);
    return focusOnRange(facts, [line - 1, Math.min(lastLine, lineCount) - 1]);
  }
  if (!cursor) return undefined;
  const [first, last] = linesOfCursor(cursor);
  return focusOnLines(facts, [Math.min(first, lineCount - 1), Math.min(last, lineCount - 1)]);
}
