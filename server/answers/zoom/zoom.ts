// Turns the arguments of `zoom` into a file and a focus, or a directory.
import { UserError } from "../../../protocol/errors.ts";
import { tryStat, withSlashes } from "../../../protocol/files.ts";
import { relativePath } from "../../files/paths.ts";
import { nameMatcher } from "../../graph/queries/fuzzy.ts";
import type { Agent } from "../../live/agent.ts";
import type { Cursor } from "../../live/agent-cursors.ts";
import { preparePeaks } from "../../live/analysis/whole-file.ts";
import { shorten } from "../../text/shortening.ts";
import type { Analysis } from "../../zoom/analysis.ts";
import { isFunction } from "../../zoom/outline.ts";
import { CHARACTERS_PER_TOKEN, DEFAULT_BUDGET } from "../../zoom/text.ts";
import { NO_CALLS } from "../../zoom/view/calls.ts";
import { viewFile } from "../../zoom/view/file-view.ts";
import { type Focus, focusOnLines } from "../../zoom/view/focus.ts";
import { focusOnSymbol, unknownSymbol } from "../../zoom/view/symbol-focus.ts";
import { analysisOf } from "../analysis.ts";
import type { Call } from "../call.ts";
import { isDumpPath, zoomDump } from "../dumps/zoom-dump.ts";
import { zoomDirectory } from "../scan/directory-answers.ts";
import { indexRootOf } from "../scan/folder.ts";
import { callsOf, workspaceOfFile } from "./calls.ts";
import { diagnosticRows } from "./diagnostics.ts";
import { headingOf, linesOfCursor } from "./heading.ts";
import { locateSymbol } from "./locate.ts";
import { zoomQuery } from "./search.ts";
import { withSharedBudget } from "./share-budget.ts";

interface ZoomRequest {
  path?: string | undefined;
  /** 1-based. */
  line?: number | undefined;
  symbol?: string | undefined;
  symbols?: string[] | undefined;
  query?: string | undefined;
  budget: number;
  isOneOfSeveral?: boolean;
  /** The graph gave the path and line. */
  isLocated?: boolean;
}

/** A symbol's id as the graph tools print it, `src/a.ts#Parser.parse`. */
const SYMBOL_ID = /^(.+\.\w+)#(.+)$/;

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
  if (names.length <= 1) return zoomPath(call, withIdSplit(agent, { ...request, symbol: names[0] }));
  let failures = 0;
  const views = names.map((symbol) => async (budget: number): Promise<string> => {
    try {
      return await zoomPath(call, withIdSplit(agent, { ...request, symbol, budget, isOneOfSeveral: true }));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      if (budget === request.budget) failures++;
      return shorten(error.message, budget * CHARACTERS_PER_TOKEN);
    }
  });
  const texts = await withSharedBudget(views, request.budget, (text) => (text.length + 2) / CHARACTERS_PER_TOKEN);
  if (failures === names.length) throw new UserError(texts.join("\n\n"));
  return texts.join("\n\n");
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
  const found = await locateSymbol(call, root, path, symbol);
  return zoomFile(call, found.path, { ...request, ...found, isLocated: true });
}

/** An id names its own file, which spares the wait for the graph. */
function withIdSplit(agent: Agent, request: ZoomRequest): ZoomRequest {
  const { path, symbol = "", budget } = request;
  const [, file, name] = SYMBOL_ID.exec(symbol) ?? [];
  if (file === undefined || name === undefined) return request;
  const given = path === undefined ? undefined : agent.resolve(path);
  if (given !== undefined && !withSlashes(given).endsWith(`/${file}`) && given !== agent.resolve(file)) return request;
  if (!tryStat(given ?? agent.resolve(file))?.isFile()) return request;
  // Only the graph knows which of several namesakes `~2` means.
  return /~\d/.test(name)
    ? { symbol: given ? `${relativePath(agent.requireRoot(), given)}#${name}` : symbol, budget }
    : { ...request, path: path ?? file, symbol: name };
}

async function zoomFile(call: Call, path: string, request: ZoomRequest, cursor?: Cursor): Promise<string> {
  const { agent } = call;
  const snapshot = agent.live.read(path);
  const problemsIn = diagnosticRows(agent.live, path);
  const analysis = await analysisOf(agent.live, snapshot);
  const focus = focusOf(analysis, path, request, cursor) ?? (await focusBeyondOutline(call, path, analysis, request));
  const showsOutline = !focus || (focus.declaration && !isFunction(focus.declaration));
  if (showsOutline) await preparePeaks(agent.live.pool, analysis);
  const calls = focus ? await callsOf(call, path, analysis, focus) : NO_CALLS;
  const notes = [analysis.facts.note];
  return viewFile(analysis, {
    heading: headingOf(snapshot, !focus, cursor, notes) + problemsIn(focus?.range, request.budget),
    budget: request.budget,
    focus,
    calls,
    isWide: cursor !== undefined || (request.budget > DEFAULT_BUDGET && !request.isOneOfSeveral),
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
  const found = isLocated
    ? { path, line }
    : root && (await locateSymbol(call, root, path, symbol).catch(() => undefined));
  if (!found || found.path !== path || found.line === undefined) throw unknownSymbol(facts, symbol, path, nameMatcher);
  const at = Math.min(found.line, facts.lineCount) - 1;
  return focusOnLines(facts, [at, at]);
}

function focusOf(
  analysis: Analysis,
  path: string,
  { line, symbol }: ZoomRequest,
  cursor: Cursor | undefined,
): Focus | undefined {
  const { facts } = analysis;
  const { lineCount } = facts;
  if (symbol !== undefined) return focusOnSymbol(facts, symbol, line === undefined ? undefined : line - 1);
  if (lineCount === 0) return undefined;
  if (line !== undefined) {
    if (line > lineCount) throw new UserError(`line ${line} is past the end of ${path}, which has ${lineCount} lines.`);
    return focusOnLines(facts, [line - 1, line - 1]);
  }
  if (!cursor) return undefined;
  const [first, last] = linesOfCursor(cursor);
  return focusOnLines(facts, [Math.min(first, lineCount - 1), Math.min(last, lineCount - 1)]);
}
