// Which declarations were added, removed, modified, renamed or moved.
import { groupBy } from "../graph/queries/answer.ts";
import { sameLines } from "../text/compare.ts";
import { type Hunk, hunksBetween } from "../text/line-diff.ts";
import { isFunction, isValue } from "../zoom/outline.ts";
import { type Entry, sourceOf, topEntries } from "./entries.ts";
import { isRenamed } from "./file-pairs.ts";
import { bestOf, likeness } from "./likeness.ts";
import type { FileChange, Status } from "./model.ts";

export interface DeclarationChange {
  readonly status: Status;
  readonly before?: Entry | undefined;
  readonly after?: Entry | undefined;
  /** Whether its own code differs, its name aside. */
  readonly isEdited: boolean;
  /** For one that was added or removed, the members that were too. */
  readonly members: readonly Entry[];
}

/** How alike two declarations must be to count as one, by what else they share. */
const MIN_LIKENESS = { name: 0.4, parent: 0.6, nothing: 0.85 } as const;
/** Declarations shorter than this resemble each other by chance, and must be all but equal. */
const MIN_TELLING_TOKENS: number = 20;
/** With more pairs than this to try, none are looked for that have another name and lie in another file. */
const MAX_PAIRS: number = 20_000;
const MAX_CANDIDATES: number = 200;

export function compareDeclarations(files: readonly FileChange[]): DeclarationChange[] {
  const pairs = new Pairs();
  const sides = files.map((file) => [file.before, file.after].map((side) => topEntries(sourceOf(file, side))));
  for (const [old, current] of sides) pairs.byName(old!, current!);
  const [olds, currents] = [0, 1].map((side) =>
    sides.flatMap((both) => both[side]!.flatMap((entry) => entry.withDescendants())),
  ) as [Entry[], Entry[]];
  pairs.byLikeness(olds, currents);

  const isAlone = (entry: Entry): boolean => !pairs.has(entry);
  const lone = (entries: Entry[], status: "added" | "removed"): DeclarationChange[] =>
    entries
      .filter((entry) => isAlone(entry) && !(entry.parent && isAlone(entry.parent)))
      .map((entry) => ({
        status,
        [status === "added" ? "after" : "before"]: entry,
        isEdited: true,
        members: entry.withDescendants().slice(1).filter(isAlone),
      }));
  const changes = [
    ...lone(olds, "removed"),
    ...currents.flatMap((entry) => pairs.changeOf(entry) ?? []),
    ...lone(currents, "added"),
  ];
  return changes.filter(({ before, after }) => isWritten(before, "old") || isWritten(after, "new"));
}

/** Where only one side parses, the two outlines differ even in lines that nobody touched. */
function isWritten(entry: Entry | undefined, side: "old" | "new"): boolean {
  if (!entry) return false;
  const { change } = entry.source;
  const isSure = [change.before, change.after].every((version) => version?.facts?.clean && !version.facts.note);
  const overlaps = ({ start, end, newStart, newEnd }: Hunk): boolean => {
    const [first, past] = side === "old" ? [start, end] : [newStart, newEnd];
    return entry.declarations.some(({ startLine, endLine }) => first <= endLine && past > startLine);
  };
  return isSure || isRenamed(change) || change.hunks.some(overlaps);
}

class Pairs {
  /** Both ways. */
  private readonly partners: Map<Entry, Entry> = new Map();
  private readonly reordered: Set<Entry> = new Set();
  private readonly shingles: Map<Entry, Set<string>> = new Map();

  has(entry: Entry): boolean {
    return this.partners.has(entry);
  }

  byName(olds: readonly Entry[], currents: readonly Entry[]): void {
    const named = new Map(currents.filter((entry) => !this.has(entry)).map((entry) => [entry.name, entry]));
    const kept = olds.filter((old) => !this.has(old) && named.has(old.name));
    for (const old of kept) this.join(old, named.get(old.name)!);
    const now = [...named.values()].filter((entry) => this.has(entry));
    const [namesBefore, namesNow] = [kept, now].map((entries) => entries.map(({ name }) => name));
    for (const { newStart, newEnd } of hunksBetween(namesBefore!, namesNow!)) {
      for (const entry of now.slice(newStart, newEnd)) this.reordered.add(entry);
    }
  }

  /** Parents come before their members, which they take along. */
  byLikeness(olds: readonly Entry[], currents: readonly Entry[]): void {
    const [gone, fresh] = [olds, currents].map((entries) => entries.filter((entry) => !this.has(entry))) as [
      Entry[],
      Entry[],
    ];
    const byName = groupBy(fresh, ({ main }) => main.name);
    const byFile = groupBy(fresh, ({ source }) => source.change.file);
    const triesAll = gone.length * fresh.length <= MAX_PAIRS;
    const namesakes = (old: Entry): Entry[] => byName.get(old.main.name)?.slice(0, MAX_CANDIDATES) ?? [];
    const others = (old: Entry): Entry[] =>
      triesAll ? fresh : (byFile.get(old.source.change.file)?.slice(0, MAX_CANDIDATES) ?? []);
    // What kept its name chooses first, so that a rename cannot take its partner. Orphaned members choose last.
    for (const takesOrphans of [false, true]) {
      for (const candidatesFor of [namesakes, others]) {
        for (const old of gone) {
          if (this.has(old) || (old.parent && !this.has(old.parent) && !takesOrphans)) continue;
          const partner = bestOf(candidatesFor(old), (entry) => (this.has(entry) ? 0 : this.score(old, entry)));
          if (partner) this.join(old, partner);
        }
      }
    }
  }

  changeOf(after: Entry): DeclarationChange | undefined {
    const before = this.partners.get(after);
    if (!before) return undefined;
    const isEdited = before.ownText !== after.ownText && !sameCode(before, after);
    const status = this.statusOf(before, after, isEdited);
    return status && { status, before, after, isEdited, members: [] };
  }

  private statusOf(before: Entry, after: Entry, isEdited: boolean): Status | undefined {
    const hasStayed = this.areSiblings(before, after);
    if (before.main.name !== after.main.name || (hasStayed && before.name !== after.name)) return "renamed";
    if (!hasStayed) return "moved";
    if (isEdited) return "modified";
    return this.reordered.has(after) || (!after.parent && isRenamed(after.source.change)) ? "moved" : undefined;
  }

  private areSiblings(before: Entry, after: Entry): boolean {
    if (before.parent && after.parent) return this.partners.get(before.parent) === after.parent;
    return !before.parent && !after.parent && before.source.change === after.source.change;
  }

  private join(old: Entry, current: Entry): void {
    this.partners.set(old, current).set(current, old);
    this.byName(old.members, current.members);
  }

  private score(old: Entry, current: Entry): number {
    if (isFunction(old.main) !== isFunction(current.main) || isValue(old.main) !== isValue(current.main)) return 0;
    const [before, after] = [this.shinglesOf(old), this.shinglesOf(current)];
    const areSiblings = this.areSiblings(old, current);
    const isNamesake = old.main.name === current.main.name;
    const isShort = Math.min(before.size, after.size) < MIN_TELLING_TOKENS;
    // Every class has its `__init__`, and many a function has its `callback`.
    const isCommon = old.parent !== undefined && (old.main.kind === "constructor" || old.host !== undefined);
    if (isShort && !areSiblings && (!isNamesake || isCommon)) return 0;
    const shared = isNamesake && !isCommon ? "name" : areSiblings ? "parent" : "nothing";
    const score = likeness(before, after);
    return score >= (isShort && !isNamesake ? 0.9 : MIN_LIKENESS[shared]) ? score + Number(areSiblings) / 10 : 0;
  }

  /** Its pairs of neighbouring tokens. */
  private shinglesOf(entry: Entry): Set<string> {
    if (!this.shingles.has(entry)) {
      const tokens = entry.withDescendants().flatMap((each) => nameless(each.ownTokens, entry));
      this.shingles.set(entry, new Set(tokens.map((token, index) => `${tokens[index - 1]} ${token}`)));
    }
    return this.shingles.get(entry)!;
  }
}

function sameCode(before: Entry, after: Entry): boolean {
  return sameLines(nameless(before.ownTokens, before), nameless(after.ownTokens, after));
}

function nameless(tokens: readonly string[], { main: { name } }: Entry): string[] {
  return tokens.map((token) => (token === name ? "" : token));
}
