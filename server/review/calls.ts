// Whether a call that was written for one signature fits another.
import type { Lines } from "../../protocol/lines.ts";
import type { Language } from "../syntax/language.ts";
import { dialectOf, outerIndex, type Parameter, type Signature, splitList } from "./signatures.ts";
import { isWord, tokensIn } from "./tokens.ts";

export interface CallSite {
  readonly positions: number;
  readonly names: readonly string[];
  /** It passes `*args` or the like, so what it passes is unknown. */
  readonly spreads: boolean;
  /** As in `Base.save(self)`, where the first argument is the receiver. */
  readonly isQualified: boolean;
  readonly usesResult: boolean;
  /** 0-based. */
  readonly lastLine: number;
  /** The words that it passes and assigns to. */
  readonly words: readonly string[];
}

export interface Misfit {
  /** `breaks` is certain from the call's shape. `differs` depends on types and values, and `may differ` is a hunch. */
  readonly weight: "breaks" | "differs" | "may differ";
  readonly fault: string;
}

export interface Refit {
  readonly before: Signature;
  readonly after: Signature;
  /** Python does not check its hints, and one that changed while the code did not is only a better description. */
  readonly types: "checked" | "hinted" | "described";
  /** Old names of types to their new ones. */
  readonly renames: ReadonlyMap<string, string>;
}

const MAX_CALL_LINES: number = 200;
const TYPE_ARGUMENT: RegExp = /^[\w$,.:&'[\]<>?*|]+$/;
const TAKES_ANYTHING: RegExp = /^(?:any|Any|unknown|object|Object|interface \{ \}|(?:t|typing) \. Any)$/;
/** Of an object type, which no value need have. */
const OPTIONAL_MEMBER: RegExp = /[\w$]+ \? : (?:(?![\w$]+ (?:\? )?:)[^;,}])*(?:[;,] )?/g;
/** Changing one of these changes how a function is called. */
const CALLING_MODIFIERS: readonly string[] = ["async", "suspend", "static", "property"];

/** The calls on a 0-based line to any of `names`. */
export function callsAt(language: Language, lines: Lines, line: number, names: readonly string[]): CallSite[] {
  const span = { startLine: line, startColumn: 0, endLine: line + MAX_CALL_LINES, endColumn: 0 };
  const first = tokensIn(language, lines, { ...span, endLine: line + 1 }).map(({ text }) => text);
  const open = first.reduce((depth, text) => Math.max(0, depth + Number(text === "(") - Number(text === ")")), 0);
  const tokens = open === 0 ? first.map((text) => ({ text, line })) : tokensIn(language, lines, span);
  const texts = tokens.map(({ text }) => text);
  const { naming } = dialectOf(language);
  return first.flatMap((text, at) => {
    if (!names.includes(text)) return [];
    const next = at + (/^(?:[?!]|::)$/.test(texts[at + 1] ?? "") ? 2 : 1);
    const start = texts[next] === "<" ? afterTypeArguments(texts, next) : next;
    const opensAngle = (index: number): boolean => /^(?:[({]|::)$/.test(texts[afterTypeArguments(texts, index)] ?? "");
    const list = texts[start] === "(" ? splitList(texts, start, opensAngle) : undefined;
    if (!list) return [];
    const named = list.items.filter((item) => isWord(item[0]) && item[1] === naming && naming !== undefined);
    const spreading = list.items.filter(
      (item) => item[0] === "..." || item.at(-1) === "..." || (naming && item[0]![0] === "*"),
    );
    const lead = texts.slice(0, at).join(" ");
    const isStatement = /^(?:await |defer |go )?(?:[\w$]+ (?:\.|::|->) )*$/.test(lead && `${lead} `);
    const ending = tokens[list.end + 1]?.line === tokens[list.end]!.line ? texts[list.end + 1] : undefined;
    return {
      positions: list.items.length - named.length - spreading.length,
      names: named.map(([name]) => name!),
      spreads: spreading.length > 0,
      isQualified: dialectOf(language).qualifier
        ? texts[at - 1] === dialectOf(language).qualifier
        : list.items[0]?.join() === "self" && /\b[A-Z]\w* \.$/.test(lead),
      usesResult: !isStatement || (ending !== ";" && (ending !== undefined || continuesAbove(language, lines, line))),
      lastLine: tokens[list.end]!.line,
      words: [...texts.slice(0, at), ...list.items.flat()].filter(isWord),
    };
  });
}

/** Nothing if the call is as right as it was. */
export function misfitOf(call: CallSite, refit: Refit): Misfit | undefined {
  const { before, after, renames } = refit;
  const modifier = CALLING_MODIFIERS.find((word) => before.modifiers.has(word) !== after.modifiers.has(word));
  if (modifier && !(modifier === "static" && after.modifiers.has(modifier)))
    return { weight: "differs", fault: `${after.modifiers.has(modifier) ? "now" : "no longer"} ${modifier}` };
  if (!before.parameters || !after.parameters) return { weight: "may differ", fault: "" };
  const [was, is] = [bind(call, before), bind(call, after)];
  const nameOf = ({ name }: Parameter): string => name || "an argument";
  const lacking = is.unfilled.filter(({ name }) => !was.unfilled.some((old) => old.name === name));
  const unknown = is.unknown.filter((name) => !was.unknown.includes(name));
  if (unknown.length > 0) return { weight: "breaks", fault: `passes ${unknown.join(", ")}` };
  if (is.excess > was.excess) return { weight: "breaks", fault: "too many arguments" };
  if (lacking.length > 0 && (is.unfilled.length > was.unfilled.length || call.names.length > 0))
    return { weight: call.spreads ? "may differ" : "breaks", fault: `lacks ${lacking.map(nameOf).join(", ")}` };

  const has = ({ parameters }: Signature, name: string): boolean =>
    name !== "" && parameters!.some((each) => each.name === name);
  const renamed = (type: string): string => type.replace(/[\w$]+/g, (word) => renames.get(word) ?? word);
  let hunch: Misfit | undefined;
  for (const [argument, old] of was.filled) {
    const now = is.filled.get(argument);
    if (!now) continue;
    const isVariadic = old.takes.startsWith("more") || now.takes.startsWith("more");
    if (old.name !== now.name && !isVariadic && (has(after, old.name) || has(before, now.name)))
      return { weight: "differs", fault: `passes ${nameOf(old)} as ${nameOf(now)}` };
    const weight = typeMisfit(now.type, renamed(old.type), refit);
    if (weight === "differs") return { weight, fault: `type of ${nameOf(now)}` };
    if (weight) hunch = { weight, fault: `type of ${nameOf(now)}` };
    const key = changedKey(old, now);
    if (key) hunch = { weight: "may differ", fault: `key ${key}` };
    // Without types, only its name tells what a parameter means.
    const isUnvouched = isVariadic ? !old.takes.startsWith("more") : !old.type || !now.type;
    if (plain(old.name) !== plain(now.name) && isUnvouched)
      hunch = { weight: "may differ", fault: `passes ${nameOf(old)} as ${nameOf(now)}` };
  }
  // Unless types are hints, a header with no result type has no result.
  const cameOrWent = !before.typesAreHints && !before.result !== !after.result;
  const weight = cameOrWent ? "differs" : typeMisfit(renamed(before.result), after.result, refit);
  const mustBeHandled = /^(?:\w+ :: )*(?:Result|error)\b/.test(after.result) && before.result === "";
  if (weight && (call.usesResult || mustBeHandled)) return { weight, fault: "result type" };
  return hunch;
}

/** For a use whose arguments are unknown: the misfit of the shortest or the longest call that the old signature took. */
export function misfitOfAnyCall(refit: Refit): Misfit | undefined {
  const parameters = refit.before.parameters?.filter(({ takes }) => !takes.startsWith("more")) ?? [];
  const callWith = (passed: readonly Parameter[]): CallSite => ({
    positions: passed.filter(({ takes }) => takes !== "name").length,
    names: passed.filter(({ takes }) => takes === "name").map(({ name }) => name),
    ...{ spreads: false, isQualified: false, usesResult: true, lastLine: 0, words: [] },
  });
  return (
    misfitOf(callWith(parameters.filter(({ isOptional }) => !isOptional)), refit) ??
    misfitOf(callWith(parameters), refit)
  );
}

export function fitsShapeOf(call: CallSite, signature: Signature): boolean {
  const { unfilled, unknown, excess } = bind(call, signature);
  return (unfilled.length === 0 || call.spreads) && unknown.length === 0 && excess === 0;
}

/** The names of the parameters that a call gives a value. */
export function passedBy(call: CallSite, signature: Signature): string[] {
  return [...bind(call, signature).filled.values()].map(({ name }) => name);
}

interface Binding {
  /** By an argument's position or name. */
  readonly filled: Map<number | string, Parameter>;
  readonly unfilled: Parameter[];
  readonly unknown: string[];
  readonly excess: number;
}

function bind({ positions, names, isQualified }: CallSite, { parameters = [], hasReceiver }: Signature): Binding {
  const filled = new Map<number | string, Parameter>();
  const count = Math.max(0, positions - Number(isQualified && hasReceiver));
  const positional = parameters.filter(({ takes }) => takes === "position" || takes === "either");
  const taking = (more: Parameter["takes"]): Parameter | undefined => parameters.find(({ takes }) => takes === more);
  for (let index = 0; index < count; index++) {
    const parameter = positional[index] ?? taking("more positions");
    if (parameter) filled.set(index, parameter);
  }
  const excess = count - filled.size;
  for (const name of names) {
    const parameter = parameters.find((each) => each.name === name && /^(?:name|either)$/.test(each.takes));
    const found = parameter ?? taking("more names");
    const isTaken = parameter !== undefined && [...filled.values()].includes(parameter);
    if (found && !isTaken) filled.set(name, found);
  }
  const given = new Set(filled.values());
  const unfilled = parameters.filter((each) => !each.isOptional && !given.has(each));
  return { filled, unfilled, unknown: names.filter((name) => !filled.has(name)), excess };
}

/** Nothing if every value of the type `given` is one of `wanted`, going by how they are spelled. */
function typeMisfit(wanted: string, given: string, { types }: Refit): Misfit["weight"] | undefined {
  if (types === "described" || wanted === "" || given === "" || TAKES_ANYTHING.test(wanted)) return undefined;
  // What a hint says within brackets is seldom what a caller gets wrong, unless it is the length of a tuple.
  const [choices, olds] = [wanted, given].map((type) =>
    alternativesOf(type).map((each) => (types === "hinted" ? each.replace(/^(?!tuple)(\w+)\[.*/, "$1") : each)),
  ) as [string[], string[]];
  const kept = olds.map((old) => choices.some((choice) => choice === old || widens(choice, old)));
  if (kept.every(Boolean)) return undefined;
  return types === "hinted" || kept.includes(true) ? "may differ" : "differs";
}

/** Of an object that is taken apart: a key that is no longer read, or a new one that has no default and no type to excuse it. */
function changedKey({ keys: before }: Parameter, { keys: after, type }: Parameter): string | undefined {
  if (!before || !after) return undefined;
  const gone = [...before.keys()].find((key) => !after.has(key));
  return gone ?? [...after].find(([key, hasDefault]) => !before.has(key) && !hasDefault && !type)?.[0];
}

/** As `list[str|int]` does `list[str]`. */
function widens(wide: string, narrow: string): boolean {
  return wide.replace(/\|[\w.]+(?:\[\w*\])?/g, "") === narrow;
}

function alternativesOf(type: string): string[] {
  const bare = type
    .replace(OPTIONAL_MEMBER, "")
    .replace(/[;,] (?=\})|; /g, "")
    .replace(/["`]|\b(?:readonly|const) |' \w+ |\b\w+ (?:\.|::) /g, "")
    .replace(/^Optional \[ (.*) \]$|^(.*) \?$/, "$1$2 | None");
  const alternatives: string[] = [];
  const [tokens, separator] = bare.startsWith("Union [") ? [bare.split(" ").slice(2, -1), ","] : [bare.split(" "), "|"];
  while (tokens.length > 0) {
    alternatives.push(tokens.splice(0, outerIndex(tokens, separator)).join("").toLowerCase());
    tokens.shift();
  }
  return alternatives.filter(Boolean);
}

function plain(name: string): string {
  return name.toLowerCase().replaceAll("_", "");
}

/** Where the tokens go on after `<…>`, or else `start`. */
function afterTypeArguments(tokens: readonly string[], start: number): number {
  for (let index = start, depth = 0; TYPE_ARGUMENT.test(tokens[index] ?? ""); index++) {
    depth += Number(tokens[index] === "<") - Number(tokens[index] === ">");
    if (depth === 0) return index + 1;
  }
  return start;
}

/** Whether a line that looks like a statement is a value: part of the expression above, or the last of a block. */
function continuesAbove({ id }: Language, lines: Lines, line: number): boolean {
  return /^(?:rust|ruby|scala|kotlin)$/.test(id) || /(?:[(,=[]|=>)\s*$/.test(lines[line - 1]?.slice(-80) ?? "");
}
