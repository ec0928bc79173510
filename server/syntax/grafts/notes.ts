// What reading a file learns about how its lines depend on each other.
import { LineFlag } from "../facts.ts";

export const Role = {
  /** Binds a name to a symbol or a table. Other lines depend on its first line alone. */
  names: 0,
  /** Binds a name to what another name means. */
  aliases: 1,
  /** Binds a name to any other value. */
  gives: 2,
  /** Changes the value of a name that is bound elsewhere. */
  assigns: 3,
  /** Looks through a name to what it holds, as `a.b = c` does through `a`. */
  follows: 4,
  /** Opens a scope for the statements after it. */
  opens: 5,
} as const;
export type Role = (typeof Role)[keyof typeof Role];

/** Which uses of a name depend on its bindings. */
export const Reach = {
  /** All in its scope: their terms hold a copy of its value. So it is with a name that hides a built-in, too. */
  local: 0,
  /** Those that follow it. The others keep the name, for the resolver to look up. */
  open: 1,
  /** As `open`, and also those outside functions, since which of its definitions they mean depends on their place. */
  redefined: 2,
  /** None: it is in no scope. */
  member: 3,
} as const;
export type Reach = (typeof Reach)[keyof typeof Reach];

/** Offsets. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** 0-based and inclusive. */
export type LineRange = readonly [first: number, last: number];

export interface Note {
  readonly name: string;
  /** How the name is found in a text. */
  readonly word: string;
  readonly role: Role;
  readonly reach: Reach;
  /** The table that has the name, plus one. */
  readonly table: number;
  readonly holds: number;
  readonly line: number;
  readonly lastLine: number;
  /** Where the name's scope starts, or zero for the whole file. */
  readonly scopeLine: number;
}

/** What a table is known by from one reading to the next: its place among those made on a line, or else a name. */
export interface Place {
  readonly table: number;
  readonly line: number;
  readonly ordinal: number;
  /** Of the one table for all that the file adds to a type, that type's name. */
  readonly sharedAs: string | undefined;
}

const WORD = /[\p{L}\p{N}_]+|\$/gu;
const BARE_WORD = /(?<![\p{L}\p{N}_]|[\w)\]]\.)[\p{L}_][\p{L}\p{N}_]*|\$/gu;
const DOCUMENTED_TYPE = /@\w+\s+\{[^{}]*\}/g;

export function wordOf(name: string): string {
  return /^\w+$/.test(name) ? name : (name.match(WORD)?.at(-1) ?? name);
}

/** The words of a line that may be names in scope. In a comment, only those of a documented type are. */
export function wordsOn(text: string, flags: number): readonly string[] {
  const code = flags === LineFlag.comment ? (text.match(DOCUMENTED_TYPE)?.join(" ") ?? "") : text;
  return code.match(BARE_WORD) ?? [];
}
