import type { Draft } from "../syntax/grafts/draft.ts";
import { type FileSummary, Summary, Symbols } from "../syntax/usage/summary.ts";
import { type Conventions, conventionsOf } from "./conventions.ts";
import { familyOf } from "./families.ts";
import { findSymbols } from "./find-symbols.ts";
import type { LinkCache } from "./link-cache.ts";
import type { Topic } from "./registry.ts";

/** What became of a site. The first three have a target. */
export const Outcome = {
  static: 0,
  typed: 1,
  inferred: 2,
  /** It names something of the project's that is not there. */
  missing: 3,
  /** A member of an unknown value. It is unresolved if any symbol has its name, and else a library's. */
  unknownMember: 4,
  /** A name that nothing in scope has. The same holds, but of symbols other than methods. */
  unknownName: 5,
  /** A library's, or a field or variable that is no symbol. */
  none: 6,
} as const;
export type Outcome = (typeof Outcome)[keyof typeof Outcome];

export const OUTCOME_MASK = 7;
/** Set beside the outcome of a call that no override can receive. */
export const DIRECT = 8;
export const OUTCOME_BITS = 4;

/** Where a file's sites lead, and what that depends on. */
export interface Links {
  /** The files that they lead to. */
  readonly files: readonly GraphFile[];
  /** Per site, the target's place in `files` above the outcome's bits. */
  readonly outcomes: Uint32Array;
  /** Per site, the target's symbol plus one, or zero for the file itself. */
  readonly symbols: Uint32Array;
  readonly edgeCount: number;
  /** The import sites that lead out of the workspace, with their package. */
  readonly packages: readonly (readonly [site: number, name: string])[];
  readonly topics: readonly Topic[];
  /** The hashes of the names that were looked for in any file, sorted. */
  readonly names: Int32Array;
  /** The same of the names at sites that have no target. A buffer's links lack these, and its cache has its dependencies. */
  readonly unresolved: Int32Array | undefined;
}

export class GraphFile {
  readonly path: string;
  readonly family: string;
  readonly conventions: Conventions;
  /** Those who read this file. */
  readonly topic: Topic;
  summary: Summary;
  /** Absent while the file waits to be resolved. */
  links: Links | undefined;
  /** Of a buffer that is followed from edit to edit. */
  draft: Draft | undefined;
  cache: LinkCache | undefined;

  constructor(path: string, summary: FileSummary, topic: Topic) {
    this.path = path;
    this.family = familyOf(summary.language);
    this.conventions = conventionsOf(summary.language);
    this.topic = topic;
    this.summary = new Summary(summary);
  }

  /** The symbols whose name or id, as the column says, is this text. */
  symbolsWith(column: typeof Symbols.name, text: string): readonly number[] {
    return findSymbols(this.summary, column, text, this.draft?.pool);
  }

  idOf(symbol: number): string {
    return symbol < 0 ? this.path : `${this.path}#${this.summary.getString(Symbols.id, symbol)}`;
  }
}

/** A symbol, or with the index -1 a whole file. */
export interface Place {
  readonly file: GraphFile;
  readonly symbol: number;
}

export function byPath(a: GraphFile, b: GraphFile): number {
  return a.path < b.path ? -1 : 1;
}

export function isUnresolved(outcome: number): boolean {
  return (outcome & OUTCOME_MASK) >= Outcome.missing && (outcome & OUTCOME_MASK) !== Outcome.none;
}

export function includesSorted(values: Int32Array, value: number): boolean {
  let low = 0;
  let high = values.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (values[middle]! < value) low = middle + 1;
    else high = middle;
  }
  return values[low] === value;
}
