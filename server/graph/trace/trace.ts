// The tool `trace`: from a name to what uses it or to what it calls, as text.
import { UserError } from "../../../protocol/errors.ts";
import { fairShare } from "../../text/sharing.ts";
import type { GraphSymbol } from "../model.ts";
import type { Project } from "../queries/answer.ts";
import { declarationsOf, nearNames, symbolsCalled } from "../queries/search.ts";
import { overridesOf } from "../queries/steps.ts";
import { traceInwards } from "./inwards.ts";
import { sizeOf } from "./listing.ts";
import { traceOutwards } from "./outwards.ts";
import { traceWord } from "./word.ts";

export interface TraceRequest {
  readonly symbol: string;
  /** A file or folder, or the empty string for the workspace. */
  readonly path: string;
  readonly direction: "in" | "out";
  readonly depth: number | undefined;
  /** In characters. */
  readonly room: number;
}

export interface Trace {
  readonly text: string;
  /** Sentences on what it may lack. */
  readonly notes: readonly string[];
}

const USUAL_DEPTH = { in: 1, out: 3 } as const;
/** The least room that is worth giving to one of several declarations of a name. */
const ROOM_PER_DECLARATION = { in: 600, out: 1500 } as const;
/** Only so many are ranked by how much they are used. */
const MAX_RANKED: number = 100;
const MAX_CALLED_OVERRIDES: number = 2;

export function trace(project: Project, request: TraceRequest): Trace {
  const { graph } = project;
  const { symbol: given, path, direction, depth = USUAL_DEPTH[direction], room } = request;
  const isFile = graph.hasFile(given);
  const { symbols, note } = isFile ? { symbols: [] } : declarationsFor(project, given, path);
  if (!isFile && symbols.length === 0) return asWord(project, request);
  const ranked = mostUsedFirst(project, symbols);
  const chosen = ranked.slice(0, Math.max(1, Math.floor(room / ROOM_PER_DECLARATION[direction])));
  const ids = isFile ? [given] : chosen.map(({ id }) => id);
  const heading = symbols.length < 2 ? [] : [ambiguityRow(symbols.length, chosen.length)];
  const left = room - sizeOf([...heading, note ?? ""]);
  if (direction === "out") {
    // The small trees leave their share of the room to the others.
    const whole = ids.map((id) => traceOutwards(graph, id, depth, left));
    const share = fairShare(whole.map(sizeOf), left);
    const trees = whole.flatMap((rows, at) =>
      sizeOf(rows) <= share ? rows : traceOutwards(graph, ids[at]!, depth, share),
    );
    return { text: [...heading, ...trees].join("\n"), notes: note ? [note] : [] };
  }
  const rivals = isFile
    ? []
    : [...ranked, ...symbolsCalled(graph, given, note ? "" : path)].filter(({ kind }) => kind !== "constructor");
  const { rows, notes } = traceInwards(project, {
    ids: [...ids, ...calledOverrides(project, chosen)],
    rivals,
    depth,
    room: left,
  });
  return { text: [...heading, ...rows].join("\n"), notes: note ? [note, ...notes] : notes };
}

/** Those in `path`. If it declares none, those that it uses; and if there are none of those either, all. */
function declarationsFor({ graph }: Project, given: string, path: string): { symbols: GraphSymbol[]; note?: string } {
  const within = declarationsOf(graph, given, path);
  if (within.length > 0 || !path) return { symbols: within };
  const targets = new Set(graph.edgesIn(path).map(({ to }) => to));
  const used = symbolsCalled(graph, given).filter(({ id }) => targets.has(id));
  if (used.length > 0) return { symbols: used };
  return { symbols: declarationsOf(graph, given), note: `Nothing in ${path} declares ${given}.` };
}

/** A call of an override must change with the method too. Where there are many, a row names them instead. */
function calledOverrides({ graph }: Project, [method, ...others]: readonly GraphSymbol[]): string[] {
  const overrides = method?.kind === "method" && others.length === 0 ? overridesOf(graph, method) : [];
  const called = overrides.filter(({ id }) => graph.edgesTo(id).some(({ kind }) => kind === "calls"));
  return called.length <= MAX_CALLED_OVERRIDES ? called.map(({ id }) => id) : [];
}

function mostUsedFirst({ graph }: Project, symbols: readonly GraphSymbol[]): GraphSymbol[] {
  if (symbols.length < 2) return [...symbols];
  const uses = new Map(symbols.slice(0, MAX_RANKED).map(({ id }) => [id, graph.edgesTo(id).length]));
  return symbols.toSorted((a, b) => (uses.get(b.id) ?? 0) - (uses.get(a.id) ?? 0));
}

function ambiguityRow(all: number, shown: number): string {
  if (shown === all) return `${all} declarations:`;
  return `${all} declarations, of which the ${shown} most used; for another, give path or Outer.name:`;
}

function asWord(project: Project, { symbol: given, path, direction, room }: TraceRequest): Trace {
  const { graph } = project;
  const note = "It is no symbol, so it has no calls below it; these are its uses.";
  const rows = traceWord(project, given.replace(/(?<=\w)\(\)$/, ""), path, room - note.length);
  if (rows) return { text: rows.join("\n"), notes: direction === "out" ? [note] : [] };
  const where = path ? ` in ${path}` : "";
  throw new UserError(
    `No symbol is named "${given}", and no text${where} holds it. ${nearNames(graph, given) ?? ""}`.trim(),
  );
}
