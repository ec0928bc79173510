// What is being looked for, and how likely an unproved occurrence is to mean it.
import { isTestPath } from "../../../syntax/test-path.ts";
import { isTypeKind } from "../../../syntax/usage/symbols.ts";
import { conventionsOf } from "../../conventions.ts";
import { familyOf } from "../../families.ts";
import { type GraphSymbol, isFunction, qualifiedNameOf } from "../../model.ts";
import { baseOf, folderOf, stemOf } from "../../paths.ts";
import type { Project } from "../answer.ts";
import { extendsLibrary } from "./libraries.ts";
import { isInPlaceholder, wordIn } from "./occurrences.ts";

export interface Subject {
  readonly name: string;
  /** Absent for a bare word. */
  readonly symbol?: GraphSymbol;
  readonly family?: string;
  /** The name of the type that it is a member of. */
  readonly owner?: string | undefined;
  /** It holds a value, so that a key or a named argument may set it. */
  readonly holdsValue: boolean;
  readonly extendsLibrary: boolean;
  /** It is declared in a function, and so reaches other code only as a value, often under its own name. */
  readonly isClosure?: boolean;
  /** The ids of the methods that it overrides. */
  readonly bases: ReadonlySet<string>;
  /** The files that name its type or module. */
  isNear(file: string): boolean;
}

/** An occurrence that is not proved to be anything. */
export interface Doubt {
  readonly file: string;
  /** Of the file, if a parser read it. */
  readonly family: string | undefined;
  /** `doubted` is a site that resolved to something else without proof. `text` is code that made no site. */
  readonly form: "missing" | "unknown" | "doubted" | "text" | "string";
  readonly before: string;
  readonly after: string;
}

/** What ends a receiver or a qualifier. */
export const AFTER_RECEIVER: RegExp = /(?:(?<!\.)\.|->|::|\w:)\s*$/;
const DATA_FILE: RegExp =
  /\.(?:json[c5l]?|lock|sum|svg|csv|tsv|s?css|less|snap|map|log|golden)$|(?:^|\/)(?:locales?|i18n)\//;
const BORROWED: RegExp = /\.min\.js$|(?:^|\/)(?:vendor|third[_-]party)\//;
const BY_FORM: Readonly<Record<Doubt["form"], number>> = {
  missing: 0.6,
  unknown: 0.4,
  doubted: 0.15,
  text: 0.25,
  string: 0.2,
};

export function isBorrowed(file: string): boolean {
  return BORROWED.test(file);
}

export function wordSubject(name: string): Subject {
  return { name, holdsValue: true, extendsLibrary: false, bases: new Set(), isNear: () => false };
}

export function subjectOf(project: Project, symbol: GraphSymbol): Subject {
  const { graph } = project;
  const { id, name, kind, file, language } = symbol;
  const owner = ownerOf(project, symbol);
  const ownerName = kind === "method" || kind === "field" || owner ? outerName(symbol) : undefined;
  const stem = baseOf(stemOf(file));
  const module =
    /^(?:index|mod|lib|__init__)$/.test(stem) || conventionsOf(language).folders === "packages"
      ? baseOf(folderOf(file))
      : stem;
  let near: ReadonlySet<string> | undefined;
  return {
    name,
    symbol,
    family: familyOf(language),
    owner: ownerName,
    holdsValue: kind === "field" || kind === "variable" || kind === "constant",
    extendsLibrary: extendsLibrary(symbol, owner),
    isClosure: kind === "function" && isFunction(graph.symbol(id.slice(0, Math.max(0, id.lastIndexOf(`.${name}`))))),
    bases: new Set(graph.reachedThrough(id).map((base) => base.id)),
    isNear(other: string): boolean {
      const word = wordIn(ownerName ?? module);
      near ??= new Set(word ? project.filesWithClue(word) : []);
      return other === file || near.has(other);
    },
  };
}

function outerName(symbol: GraphSymbol): string | undefined {
  const path = qualifiedNameOf(symbol);
  return (
    path
      .slice(0, Math.max(0, path.length - symbol.name.length - 1))
      .split(".")
      .at(-1) || undefined
  );
}

/** The type that a symbol is a member of, which in Go or Rust may be declared in another file. */
export function ownerOf({ graph }: Project, symbol: GraphSymbol): GraphSymbol | undefined {
  const name = outerName(symbol);
  if (name === undefined) return undefined;
  const around = graph.symbol(symbol.id.slice(0, symbol.id.lastIndexOf(`.${symbol.name}`)));
  if (around) return isTypeKind(around.kind) ? around : undefined;
  const types = graph.symbolsNamed(name).filter(({ kind }) => isTypeKind(kind));
  return types.find(({ file }) => folderOf(file) === folderOf(symbol.file)) ?? types[0];
}

/** From 0 to 1. Only the order that this gives is meant, and that what is below 0.1 is most unlikely. */
export function likelihoodOf(subject: Subject, doubt: Doubt): number {
  const { file, family, form, before, after } = doubt;
  let likelihood = BY_FORM[form] * (form === "string" ? stringFit(doubt) : codeFit(subject, doubt));
  const receiver = /(\w+)\W{1,4}$/.exec(before.slice(-60))?.[1];
  if (receiver && subject.owner && resembles(receiver, subject.owner)) likelihood *= 1.6;
  if (subject.isNear(file)) likelihood *= 1.3;
  if (family !== undefined && family !== (subject.family ?? family)) likelihood *= 0.25;
  if (DATA_FILE.test(file)) likelihood *= 0.3;
  if (isBorrowed(file)) likelihood *= 0.2;
  if (isTestPath(file)) likelihood *= 0.85;
  // As in `nav-item`.
  if (/\w-$/.test(before) || /^-\w/.test(after)) likelihood *= 0.2;
  return Math.min(1, likelihood);
}

/** A string that is a name or a path of names may be looked up. A sentence hardly is. */
function stringFit({ before, after }: Doubt): number {
  if (isInPlaceholder(before) || /\{[\w.]*$/.test(before)) return 1.2;
  if (/["'`][\w.:#@\\]*$/.test(before) && /^[\w.:#@]*["'`]/.test(after)) return 1;
  return after.startsWith("(") ? 0.7 : 0.15;
}

function codeFit({ symbol, owner, holdsValue }: Subject, { family, form, before, after }: Doubt): number {
  const isMember = AFTER_RECEIVER.test(before);
  const isCall = /^\s*(?:<[^()]*>)?\(/.test(after);
  if (family === undefined) {
    if (isCall || isMember || isInPlaceholder(before)) return 1.5;
    return /\w \w+ $/.test(before) || /^ \w+[ <.]/.test(after) ? 0.2 : 0.5;
  }
  const isKey = !isMember && /^:\s/.test(after);
  const fit = holdsValue ? 1 : isCall ? 1.2 : isKey ? 0.3 : 1;
  if (!symbol || form === "missing") return fit;
  if (isMember) return owner ? fit : fit * 0.5;
  return owner && !holdsValue && conventionsOf(family).needsReceiver ? fit * 0.3 : fit;
}

/** As `user`, `current_user` and `userRepo` resemble `User` and `UserRepository`. */
function resembles(receiver: string, type: string): boolean {
  const [written, declared] = [receiver, type].map((name) => name.toLowerCase().replaceAll("_", "")) as [
    string,
    string,
  ];
  return written.length > 2 && (written.includes(declared) || declared.includes(written));
}
