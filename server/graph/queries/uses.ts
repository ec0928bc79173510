// Every use of a symbol, proved or possible.
import { isTypeKind } from "../../syntax/usage/symbols.ts";
import { conventionsOf } from "../conventions.ts";
import type { Edge, GraphSymbol } from "../model.ts";
import { type Answer, compareText, excerpt, MAX_SITE_LENGTH, type Project } from "./answer.ts";
import { computedHeirs, ducksOf } from "./floor/ducks.ts";
import { byLikelihood, type Floor, floorOf, type Line, lineKey, type Possible } from "./floor/floor.ts";
import { wordIn } from "./floor/occurrences.ts";
import { ownerOf, subjectOf } from "./floor/subject.ts";
import { composedUses, computedUses, unnamedUse } from "./floor/unnamed.ts";
import { type Step, stepsInto } from "./steps.ts";

/** The floor of a symbol or file, with that of its members. */
export interface Unproved extends Floor {
  readonly ofMembers: Possible[];
  /** The members whose names are in too many files to be looked through in one answer. */
  readonly unsearched: string[];
}

/** How many files may be read for the members of one class or file, each counted once per name. */
const MAX_MEMBER_FILES: number = 2000;
/** Where the answer is about a class's own name, only so many possible uses of its members are listed. */
const MAX_OF_MEMBERS: number = 10;
const MAX_NAMED: number = 5;

/** What may use a symbol besides its `steps`. */
export function floorUnder(project: Project, symbol: GraphSymbol, steps: readonly Step[]): Floor {
  // Their names are titles and paths, which code does not use.
  if (symbol.kind === "test" || symbol.kind === "route") return { possible: [], mentions: [] };
  const proved = new Set(steps.map(({ edge }) => lineKey(edge)));
  const { possible, mentions } = floorOfName(
    project,
    symbol,
    steps.map(({ edge }) => edge),
    proved,
  );
  const type = isConstructor(symbol) ? ownerOf(project, symbol) : undefined;
  const ofType =
    type && type.name !== symbol.name
      ? floorOfName(project, type, project.graph.edgesTo(type.id), proved).possible
      : [];
  const ofHeirs = type ? computedHeirs(project, type, symbol.name).flatMap((heir) => callsOf(project, heir)) : [];
  const more = [
    ...ofType.filter(({ kind = "calls" }) => kind === "calls"),
    ...ofHeirs,
    ...composedUses(project, symbol),
  ];
  // Most members of such a class are never looked up, so it counts only where nothing else uses one.
  if (steps.length + possible.length + more.length === 0) more.push(...computedUses(project, symbol));
  const unproved = more.filter((each) => !proved.has(lineKey(each)));
  return { possible: firstOnEachLine([...possible, ...unproved].sort(byLikelihood)), mentions };
}

/** A variable of the symbol's name can hold it only if one of its uses hands it on. */
function floorOfName(
  project: Project,
  symbol: GraphSymbol,
  edges: readonly Edge[],
  proved: ReadonlySet<string>,
): Floor {
  const subject = subjectOf(project, symbol);
  const { possible, mentions } = floorOf(project, subject, proved, ducksOf(project, subject));
  const isHandedOn = [...edges, ...possible.filter(({ isHeld }) => !isHeld)].some(
    ({ kind }) => kind !== "calls" && kind !== "imports" && kind !== "extends",
  );
  return { possible: possible.filter(({ isHeld }) => isHandedOn || !isHeld), mentions };
}

/** Proved or not. Calling a variable gives an edge that only reads it, so the text decides. */
function callsOf(project: Project, symbol: GraphSymbol): Possible[] {
  const edges = project.graph.edgesTo(symbol.id);
  const proved = edges.map((edge) => asPossible(project, edge, symbol.name, 0.5));
  const { possible } = floorOf(project, subjectOf(project, symbol), new Set(edges.map(lineKey)));
  return [...proved, ...possible].filter(
    ({ file, line }) =>
      project.linesOf(file)[line - 1]?.includes(`${symbol.name}(`) && !(file === symbol.file && line === symbol.line),
  );
}

/** `id` is a symbol's or a file's. */
export function unprovedOf(
  project: Project,
  id: string,
  steps: readonly Step[] = stepsInto(project.graph, id),
): Unproved {
  const { graph } = project;
  const symbol = graph.symbol(id);
  const own = symbol ? floorUnder(project, symbol, steps) : { possible: [], mentions: [] };
  const costs = new Map<string, number>();
  const costOf = ({ name }: GraphSymbol): number => {
    if (!costs.has(name)) costs.set(name, project.filesWithClue(wordIn(name) ?? name).length);
    return costs.get(name)!;
  };
  // A Verilog module's signals are reached only through its instances, which name the module.
  const all = symbol?.kind === "module" && conventionsOf(symbol.language).hasPorts ? [] : membersOf(project, id);
  // Every class has special methods, so their names say nothing of this one.
  const members = all.filter((member) => !isConstructor(member) && !/^__\w+__$/.test(member.name));
  const found: Possible[][] = [];
  const unsearched = new Set<string>();
  let files = 0;
  for (const member of members.sort((a, b) => costOf(a) - costOf(b))) {
    files += costOf(member);
    if (files > MAX_MEMBER_FILES) unsearched.add(member.name);
    else found.push(floorUnder(project, member, stepsInto(graph, member.id)).possible);
  }
  const listed = new Set([...own.possible, ...steps.map(({ edge }) => edge)].map(lineKey));
  const isInside = ({ file, line }: Line): boolean =>
    symbol ? file === symbol.file && symbol.startLine <= line && line <= symbol.endLine : file === id;
  const ofMembers = firstOnEachLine(found.flat().sort(byLikelihood)).filter(
    (each) => !listed.has(lineKey(each)) && !isInside(each),
  );
  return { ...own, ofMembers, unsearched: [...unsearched] };
}

/** All that a file or type declares, at any depth, except within functions. */
export function membersOf(project: Project, id: string): GraphSymbol[] {
  const { graph } = project;
  const symbol = graph.symbol(id);
  const withInner = (member: GraphSymbol): GraphSymbol[] =>
    member.id.startsWith(`${id}.`) && isTypeKind(member.kind) ? [member, ...membersOf(project, member.id)] : [member];
  if (symbol) return isTypeKind(symbol.kind) ? graph.members(id).flatMap(withInner) : [];
  let hiddenUpTo = 0;
  return graph.symbolsIn(id).filter(({ kind, line, endLine, isData }) => {
    if (line < hiddenUpTo && kind !== "field") return false;
    if (!isTypeKind(kind) && !isData) hiddenUpTo = endLine;
    return true;
  });
}

/** The fields that the floor adds to an answer. `notes` come before its own. */
export function withFloor(
  project: Project,
  answer: Answer,
  { id, limit, listsMembers }: { id: string; limit: number; listsMembers?: boolean },
  { possible, mentions, ofMembers, unsearched }: Unproved,
  ...notes: (string | false | undefined)[]
): Answer {
  const all = [...possible, ...ofMembers];
  const shown = Math.min(limit, listsMembers ? Infinity : possible.length + MAX_OF_MEMBERS);
  const symbol = project.graph.symbol(id);
  const unnamed = symbol && unnamedUse(project, symbol);
  const note = [
    ...notes,
    unnamed && `It ${unnamed.reason}, so it can be called without its name and this list cannot be complete.`,
    ofMembers.length > 0 &&
      symbol &&
      `Of the unresolved uses, ${ofMembers.length} are of its members; they come last in possible.`,
    unsearched.length > 0 && `Unproved uses of these members were not looked for: ${listOf(unsearched)}.`,
  ].filter(Boolean);
  return {
    ...answer,
    coverage: { ...answer.coverage, unresolved: answer.coverage.unresolved + all.length },
    ...(all.length > 0 && { possible: all.slice(0, shown).map((each) => showPossible(project, each)) }),
    ...(mentions.length > 0 && { mentions: mentions.length }),
    ...(note.length > 0 && { note: note.join(" ") }),
  };
}

/** A proved use that the answer has no result for, but that may amount to one. */
export function asPossible(
  project: Project,
  { file, line, from, kind }: Edge,
  name: string,
  likelihood: number,
): Possible {
  return { file, line, from, kind, likelihood, column: project.linesOf(file)[line - 1]?.indexOf(name) ?? 0 };
}

/** The line around a column, or around a name. */
export function textAt(
  project: Project,
  { file, line }: Line,
  around: number | string,
  most: number = MAX_SITE_LENGTH,
): string {
  const whole = project.linesOf(file)[line - 1] ?? "";
  const text = whole.trim();
  if (text.length <= most) return text;
  return excerpt(text, typeof around === "string" ? text.indexOf(around) : around - whole.search(/\S/), most);
}

export function firstOnEachLine<Item extends Line>(items: readonly Item[]): Item[] {
  const seen = new Set<string>();
  return items.filter((item) => !seen.has(lineKey(item)) && seen.add(lineKey(item)));
}

export function byPlace(a: Line, b: Line): number {
  return compareText(a.file, b.file) || a.line - b.line;
}

export function listOf(names: readonly string[]): string {
  return (
    names.slice(0, MAX_NAMED).join(", ") + (names.length > MAX_NAMED ? ` and ${names.length - MAX_NAMED} more` : "")
  );
}

function isConstructor({ kind, name }: GraphSymbol): boolean {
  return kind === "constructor" || /^__(?:init|new)__$/.test(name);
}

function showPossible(project: Project, possible: Possible): string {
  return `${possible.file}:${possible.line}: ${textAt(project, possible, possible.column)}`;
}
