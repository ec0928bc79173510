// Every use of one or more declarations.
import { isTestPath } from "../../syntax/test-path.ts";
import { conventionsOf } from "../conventions.ts";
import type { Graph } from "../graph.ts";
import { type Edge, type GraphSymbol, isFunction } from "../model.ts";
import { bySite, groupBy, type Project } from "../queries/answer.ts";
import { byLikelihood, floorOf, type Line, lineKey, type Possible } from "../queries/floor/floor.ts";
import { wordSubject } from "../queries/floor/subject.ts";
import { unnamedUse } from "../queries/floor/unnamed.ts";
import { reach, USES, wholeOf } from "../queries/reach.ts";
import { overridesOf, type Step, stepsInto } from "../queries/steps.ts";
import { firstOnEachLine, listOf, textAt, type Unproved, unprovedOf } from "../queries/uses.ts";
import { type Entry, listing, type Section, sizeOf } from "./listing.ts";
import { reachedFrom } from "./reached-from.ts";
import { counts, listRow, mentionsRow, nameOf, titleOf, useText } from "./wording.ts";

export interface Inwards {
  /** Of symbols that share a name, or of one file. */
  readonly ids: readonly string[];
  /** Other symbols that the name may have meant. */
  readonly rivals: readonly GraphSymbol[];
  readonly depth: number;
  readonly room: number;
}

interface Traced {
  readonly id: string;
  readonly symbol: GraphSymbol | undefined;
  readonly steps: readonly Step[];
}

/** Below this a possible use is most likely a word of a sentence, and of many such only the lines are given. */
const UNLIKELY: number = 0.1;
const LIKELY: number = 0.3;
const MAX_UNLIKELY_TEXTS: number = 3;
const MAX_OF_MEMBERS: number = 3;
/** With more declarations than this, one floor serves them all. */
const MAX_FLOORS: number = 3;
const MAX_DOC_LINES: number = 30;
const MAX_RELATED: number = 3;
const GET_MORE: string = "raise budget, or page with find_references";

export function traceInwards(
  project: Project,
  { ids, rivals, depth, room }: Inwards,
): { rows: string[]; notes: string[] } {
  const { graph } = project;
  const traced = ids.map((id) => ({ id, symbol: graph.symbol(id), steps: usesToShow(project, id, ids) }));
  const { possible, mentions, ofMembers, unsearched } = sharedFloor(project, traced);
  const own = traced.map((each): Section => {
    const tally = counts({ ...tallyOf(each.steps), possible: traced.length === 1 ? possible.length : 0 });
    const base = traced.length > 1 && graph.reachedThrough(each.id).find(({ id }) => ids.includes(id));
    const none = possible.length > 0 ? "no proved uses" : "no uses";
    const summary = [tally, base && `overrides ${nameOf(graph, base.id)}`].filter(Boolean).join(", ");
    const heading = [`${titleOf(graph, each.id)}  ${summary || none}`, ...valueRow(project, each.symbol)];
    return { heading, entries: provedEntries(project, each) };
  });
  const tail = [
    ...mentionsRow(
      mentions.filter((mention) => !traced.some(({ symbol }) => symbol && documents(project, mention, symbol))),
    ),
    ...traced.flatMap(({ id, symbol }) => (symbol?.kind === "route" ? handlerRow(graph, id) : [])),
    ...relatedRows(graph, traced, rivals),
    ...(ofMembers.length > MAX_OF_MEMBERS ? [`possible, of members: ${ofMembers.length}`] : []),
    ...reachedFrom(
      project,
      ids.flatMap((id) => (graph.hasFile(id) ? wholeOf(project, id) : id)),
    ),
  ];
  const sections = [
    ...own,
    { label: "possible:", entries: possibleEntries(project, possible) },
    {
      label: "possible, of members:",
      entries: ofMembers.length > MAX_OF_MEMBERS ? [] : possibleEntries(project, ofMembers),
    },
    ...furtherUp(project, ids, depth),
  ];
  const notes = [
    ...new Set(traced.flatMap((each) => unnamedNote(project, each))),
    ...(unsearched.length > 0 ? [`Unproved uses of these members were not looked for: ${listOf(unsearched)}.`] : []),
  ];
  // The uses matter more than what reaches them.
  while (tail.length > 0 && sizeOf(tail) > room / 2)
    tail.splice(
      tail.findIndex((row) => sizeOf([row]) >= sizeOf(tail) / tail.length),
      1,
    );
  return { rows: [...listing(sections, room - sizeOf([...tail, ...notes]), GET_MORE), ...tail], notes };
}

/** Whoever asks where a value is used wants to know what it is. */
function valueRow(project: Project, symbol: GraphSymbol | undefined): string[] {
  const isValue = symbol?.kind === "constant" || symbol?.kind === "variable";
  return isValue && symbol.line === symbol.endLine ? [`  ${symbol.line} ${textAt(project, symbol, symbol.name)}`] : [];
}

/** One for each line. A call through a base is left to that base if it is traced too. */
function usesToShow(project: Project, id: string, ids: readonly string[]): Step[] {
  const { graph } = project;
  const steps = graph.hasFile(id)
    ? [id, ...wholeOf(project, id)].flatMap((each) => stepsInto(graph, each)).filter(({ edge }) => edge.file !== id)
    : stepsInto(graph, id).filter(({ via }) => via === undefined || !ids.includes(via));
  const weight = ({ edge }: Step): number =>
    Number(edge.kind === "calls" || edge.access === "write") - Number(edge.kind === "imports");
  const byLine = groupBy(steps, ({ edge }) => lineKey(edge));
  return [...byLine.values()]
    .map((own) => own.reduce((a, b) => (weight(b) > weight(a) ? b : a)))
    .sort((a, b) => bySite(a.edge, b.edge));
}

function sharedFloor(project: Project, traced: readonly Traced[]): Unproved {
  const proved = new Set(traced.flatMap(({ steps }) => steps.map(({ edge }) => lineKey(edge))));
  if (traced.length > MAX_FLOORS)
    return { ...floorOf(project, wordSubject(traced[0]!.symbol!.name), proved), ofMembers: [], unsearched: [] };
  const floors = traced.map(({ id }) => unprovedOf(project, id));
  const merged = (lists: Possible[][]): Possible[] =>
    firstOnEachLine(lists.flat().sort(byLikelihood)).filter((each) => !proved.has(lineKey(each)));
  const [possible, ofMembers] = [
    merged(floors.map((floor) => floor.possible)),
    merged(floors.map((floor) => floor.ofMembers)),
  ];
  const isFile = traced[0]!.symbol === undefined;
  return {
    possible: isFile ? ofMembers : possible,
    // A class is asked about for its own name, so of its members only the likely uses are added.
    ofMembers: isFile ? [] : ofMembers.filter(({ likelihood }) => likelihood >= LIKELY),
    mentions: floors[0]!.mentions,
    unsearched: floors.flatMap((floor) => floor.unsearched),
  };
}

function tallyOf(steps: readonly Step[]): Record<string, number> {
  const tally: Record<string, number> = {
    "call(s)": 0,
    "write(s)": 0,
    "read(s)": 0,
    "subtype(s)": 0,
    "reference(s)": 0,
  };
  const nounOf = ({ kind, access }: Edge): string =>
    access ??
    (kind === "calls" ? "call" : kind === "references" ? "reference" : kind === "imports" ? "import" : "subtype");
  for (const { edge } of steps) tally[`${nounOf(edge)}(s)`] = (tally[`${nounOf(edge)}(s)`] ?? 0) + 1;
  // Imports are worth a word only if they are all there is.
  return steps.every(({ edge }) => edge.kind === "imports") ? tally : { ...tally, "import(s)": 0 };
}

function provedEntries(project: Project, { symbol, steps }: Traced): Entry[] {
  const using = new Set(steps.filter(({ edge }) => edge.kind !== "imports").map(({ edge }) => edge.file));
  return steps.map(({ edge, via }) => {
    const { file, line, kind, access, resolution } = edge;
    const marks = [
      ...(access === "write" ? ["write"] : []),
      ...(via ? [`via ${nameOf(project.graph, via).split(".")[0]}`] : []),
      ...(resolution === "inferred" && symbol?.kind !== "route" ? ["inferred"] : []),
    ];
    // What an import says is plain from the uses below it, unless it renames.
    const isPlainImport = kind === "imports" && using.has(file) && !renames(project, edge, symbol);
    const text = isPlainImport ? (): string => "import" : useText(project, edge, symbol?.name ?? 0, marks);
    const worth = isPlainImport ? 0.15 : isTestPath(file) ? 0.45 : access === "write" ? 2 : 1;
    return { file, line, from: isPlainImport ? file : edge.from, text, worth };
  });
}

function renames({ linesOf }: Project, { file, line }: Edge, symbol: GraphSymbol | undefined): boolean {
  const text = linesOf(file)[line - 1] ?? "";
  return symbol !== undefined && (!text.includes(symbol.name) || text.includes(`${symbol.name} as `));
}

function possibleEntries(project: Project, possible: readonly Possible[]): Entry[] {
  const isTerse = possible.filter(({ likelihood }) => likelihood < UNLIKELY).length > MAX_UNLIKELY_TEXTS;
  return possible.map((each) => {
    const text = useText(project, each, each.column, each.isWrite ? ["write"] : []);
    const { file, line, from, likelihood } = each;
    return { file, line, from, text: isTerse && likelihood < UNLIKELY ? undefined : text, worth: likelihood };
  });
}

/** The users of the users, level by level. */
function furtherUp(project: Project, ids: readonly string[], depth: number): Section[] {
  const reachers = depth > 1 ? reach(project.graph, ids, USES, depth).filter((each) => each.depth > 1) : [];
  return [...groupBy(reachers, (each) => String(each.depth))].map(([level, own]) => ({
    label: `depth ${level}:`,
    entries: firstOnEachLine(own.flatMap(({ edges }) => edges)).map((edge) => ({
      ...{
        file: edge.file,
        line: edge.line,
        from: edge.from,
        worth: (isTestPath(edge.file) ? 0.4 : 0.8) / Number(level),
      },
      text: useText(project, edge, project.graph.symbol(edge.to!)?.name ?? 0),
    })),
  }));
}

/** Whether a mention is in the comment right above a symbol, where its name is to be expected. */
function documents({ linesOf }: Project, { file, line }: Line, symbol: GraphSymbol): boolean {
  if (file !== symbol.file || line >= symbol.startLine || line < symbol.startLine - MAX_DOC_LINES) return false;
  return linesOf(file)
    .slice(line - 1, symbol.startLine - 1)
    .every((text) => /^\s*(?:\/[/*]|[*#;]|--)/.test(text));
}

function handlerRow(graph: Graph, route: string): string[] {
  const handlers = graph
    .edgesFrom(route)
    .flatMap(({ kind, to }) => (to && (kind === "calls" || isFunction(graph.symbol(to))) ? titleOf(graph, to) : []));
  return listRow("calls", [...new Set(handlers)], MAX_RELATED);
}

/** The declarations that must change with these, and those that only share the name. */
function relatedRows(graph: Graph, traced: readonly Traced[], rivals: readonly GraphSymbol[]): string[] {
  const seen = new Set(traced.map(({ id }) => id));
  const row = (label: string, symbols: readonly GraphSymbol[]): string[] => {
    const fresh = symbols.filter(({ id }) => !seen.has(id) && seen.add(id));
    const shown = fresh.slice(0, MAX_RELATED).map(({ id, file, line }) => `${nameOf(graph, id)} ${file}:${line}`);
    return listRow(label, shown, MAX_RELATED, fresh.length);
  };
  const symbols = traced.flatMap(({ symbol }) => symbol ?? []).slice(0, MAX_FLOORS);
  const methods = symbols.filter(({ kind }) => kind === "method");
  const inC = symbols.filter(({ language }) => conventionsOf(language).hasPrototypes);
  const twinsOf = ({ id, name }: GraphSymbol): GraphSymbol[] =>
    graph.symbolsNamed(name).filter((other) => nameOf(graph, other.id) === nameOf(graph, id));
  return [
    ...row(
      "overrides",
      methods.flatMap(({ id }) => graph.reachedThrough(id)).filter(({ kind }) => kind === "method"),
    ),
    ...row(
      "overridden by",
      methods.flatMap((method) => overridesOf(graph, method)),
    ),
    ...row("same name", [...inC.flatMap(twinsOf), ...rivals]),
  ];
}

/** A mere chance of calls without the name is not worth a note beside calls that are proved. */
function unnamedNote(project: Project, { symbol, steps }: Traced): string[] {
  const unnamed = symbol && unnamedUse(project, symbol);
  const isCalled = steps.some(({ edge }) => edge.kind === "calls" && !isTestPath(edge.file));
  return unnamed && (unnamed.isCertain || !isCalled) ? [`It ${unnamed.reason}, so this list cannot be complete.`] : [];
}
