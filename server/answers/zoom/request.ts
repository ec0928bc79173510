// The arguments of `zoom`. What other replies print can be given back as it stands: a symbol's id, or a file's lines.
import { tryStat, withSlashes } from "../../../protocol/files.ts";
import { relativePath } from "../../files/paths.ts";
import type { Agent } from "../../live/agent.ts";

export interface ZoomRequest {
  path?: string | undefined;
  /** 1-based. */
  line?: number | undefined;
  /** With it, exactly these lines are shown. */
  lastLine?: number | undefined;
  symbol?: string | undefined;
  symbols?: string[] | undefined;
  query?: string | undefined;
  budget: number;
  isOneOfSeveral?: boolean;
  /** The graph gave the path and line. */
  isLocated?: boolean;
}

/** `src/a.ts#Parser.parse`, or with a colon. */
const SYMBOL_ID: RegExp = /^(.+?\.\w+)(?:#|:(?!:))(.+)$/;
/** `src/a.ts:12` or `src/a.ts:12-40`. */
const PLACE: RegExp = /^(.+):([1-9]\d*)(?:-(\d+))?$/;

export function spelledOut(agent: Agent, request: ZoomRequest): ZoomRequest {
  const [inSymbol, inPath] = [placeIn(agent, request.symbol), placeIn(agent, request.path)];
  if (inSymbol) return { ...request, symbol: undefined, ...inSymbol };
  return withIdSplit(agent, inPath ? { ...request, ...inPath } : request);
}

function placeIn(agent: Agent, text: string = ""): Pick<ZoomRequest, "path" | "line" | "lastLine"> | undefined {
  const [, path, first, last] = PLACE.exec(text) ?? [];
  if (path === undefined || tryStat(agent.resolve(text))) return undefined;
  return { path, line: Number(first), lastLine: last === undefined ? undefined : Number(last) };
}

/** An id names its own file, which spares the wait for the graph. */
function withIdSplit(agent: Agent, request: ZoomRequest): ZoomRequest {
  const { path, symbol = "" } = request;
  const [, file, name] = SYMBOL_ID.exec(symbol) ?? [];
  if (file === undefined || name === undefined) return request;
  const given = path === undefined ? undefined : agent.resolve(path);
  if (given !== undefined && !withSlashes(given).endsWith(`/${file}`) && given !== agent.resolve(file)) return request;
  if (!tryStat(given ?? agent.resolve(file))?.isFile()) return request;
  if (!/~\d/.test(name)) return { ...request, path: path ?? file, symbol: name };
  // Only the graph knows which of several namesakes `~2` means.
  const id = given ? `${relativePath(agent.requireRoot(), given)}#${name}` : symbol;
  return { ...request, path: undefined, line: undefined, symbol: id };
}
