// Brings into an excerpt the lines that bind the names which it uses, and renews the lines that use a changed name.
import { isInCallable, unitsAround } from "../edits/layout.ts";
import { LineFlag } from "../facts.ts";
import { type Draft, NOTE, type Row } from "./draft.ts";
import { type Excerpt, Level } from "./excerpt.ts";
import { rangeOn } from "./line-rows.ts";
import { Reach, Role, wordsOn } from "./notes.ts";

/** How the needed lines use a word. */
const Use = { named: 1, outsideFunctions: 2, followed: 4, followedAsMember: 8, bound: 16 } as const;

export class Needs {
  private readonly excerpt: Excerpt;
  private readonly base: Draft;
  /** By a word's string. Strings that are newer than the base are in none of its notes. */
  private readonly uses: Uint8Array;
  /** The names that renewed lines bind in a table, each with that table. */
  private readonly bound = new Set<string>();
  private readonly readLines = new Map<number, number>();
  private isMet = false;

  constructor(excerpt: Excerpt, base: Draft) {
    this.excerpt = excerpt;
    this.base = base;
    this.uses = new Uint8Array(base.pool.stringCount);
  }

  /** Grows the excerpt until it lacks nothing, and says whether it then has at most so many lines. */
  meet(most: number): boolean {
    const { excerpt } = this;
    while (excerpt.grew) {
      excerpt.gather();
      if (excerpt.rows.length > most) return false;
      this.readWords();
      this.isMet = false;
      this.add(this.base, excerpt.oldRows(), (line) => excerpt.levelOfOld(line));
    }
    return true;
  }

  /** Takes in what a draft's notes on some lines ask for. */
  add(draft: Draft, lines: readonly number[], levelOf: (line: number) => number): void {
    const { notes } = draft;
    for (const line of lines) {
      const level = levelOf(line);
      const [start, end] = level < Level.needed ? [0, 0] : rangeOn(draft, "notes", line, line + 1);
      for (let at = start; at < end; at += NOTE.width) {
        const [role, word] = [notes[at + NOTE.role]!, notes[at + NOTE.word]!];
        if (role === Role.follows || role === Role.assigns)
          this.use(word, notes[at + NOTE.reach] === Reach.member ? Use.followedAsMember : Use.followed);
        else if (level === Level.renewed && notes[at + NOTE.table]! > 0 && !this.bound.has(keyOf(notes, at))) {
          this.bound.add(keyOf(notes, at));
          this.use(word, Use.bound);
          this.isMet = false;
        }
      }
    }
    if (!this.isMet) this.pullBindings();
    this.isMet = true;
  }

  /** Renews whatever depends on a note that a change added, removed or altered. Its lines are the new text's. */
  renewDependents(note: Row): void {
    const { excerpt, base } = this;
    const [role, reach, scopeLine] = [note[NOTE.role], note[NOTE.reach], note[NOTE.scopeLine]!];
    const { layout, lines } = excerpt.next;
    const scope = (scopeLine > 0 && unitsAround(layout, scopeLine - 1, 1)[0]) || ([0, lines.length - 1] as const);
    if (role === Role.opens) excerpt.raise(...scope, Level.renewed);
    else if (reach === Reach.local || reach === Reach.redefined) {
      for (const line of excerpt.mentions(base.pool.textOf(note[NOTE.word]!), scope)) {
        if (excerpt.levels[line] !== Level.renewed && (reach === Reach.local || !this.isInFunction(line)))
          excerpt.renewUnit(line);
      }
    }
    if (note[NOTE.table]! > 0) this.renewWriters(note[NOTE.name]!, note[NOTE.table]! - 1, role !== Role.gives);
  }

  /** Renews the lines that give a name of a table its value, and perhaps those that look through it. */
  renewWriters(name: number, table: number, andFollowers: boolean): void {
    const { excerpt } = this;
    const { notes } = this.base;
    for (let at = 0; at < notes.length; at += NOTE.width) {
      if (notes[at + NOTE.name] !== name) continue;
      const owner = notes[at + NOTE.table]!;
      const [role, line] = [notes[at + NOTE.role], notes[at + NOTE.line]! - 1];
      const matters =
        owner === table + 1 || (owner === 0 && (role === Role.assigns || (andFollowers && role === Role.follows)));
      if (matters && excerpt.levelOfOld(line) < Level.renewed) excerpt.renewUnit(excerpt.shift.toNew(line));
    }
  }

  /** A field's value is made of all that is written to it, so those lines need their bindings too. */
  needWriters(name: number): void {
    const { excerpt } = this;
    const { notes } = this.base;
    for (let at = 0; at < notes.length; at += NOTE.width) {
      if (notes[at + NOTE.name] !== name || !this.bound.has(keyOf(notes, at))) continue;
      const [first, last] = [NOTE.line, NOTE.lastLine].map((column) => excerpt.shift.toNew(notes[at + column]! - 1));
      excerpt.raise(first!, last!, Level.needed);
    }
  }

  private use(word: number, use: number): void {
    if (word >= this.uses.length || (this.uses[word]! & use) === use) return;
    this.uses[word]! |= use;
    this.isMet = false;
  }

  private isInFunction(line: number): boolean {
    const { layout } = this.excerpt.next;
    return isInCallable(layout, unitsAround(layout, line, 1)[0]?.[0] ?? line);
  }

  private readWords(): void {
    const { rows, levels, old, next, shift } = this.excerpt;
    const read = (text: string, flags: number, use: number): void => {
      for (const word of wordsOn(text, flags)) this.use(this.base.pool.find(word) ?? Infinity, use);
    };
    let use: number = Use.named;
    let isInImport = false;
    for (const row of rows) {
      const flags = next.facts.lineFlags[row]!;
      if (next.layout.spans[row]! > 0) {
        use = Use.named | (isInCallable(next.layout, row) ? 0 : Use.outsideFunctions);
        isInImport = (flags & LineFlag.import) !== 0;
      }
      // An import that came in for one name would else bring the other definitions of all its names, and so on.
      const own = isInImport && levels[row] === Level.needed ? Use.named : use;
      if (levels[row]! < Level.needed || this.readLines.get(row) === own) continue;
      this.readLines.set(row, own);
      read(next.lines[row]!, flags, own);
    }
    for (let line = shift.start; line < shift.oldEnd; line++) {
      const isOutside = old.layout.spans[line]! > 0 && !isInCallable(old.layout, line);
      read(old.lines[line]!, old.facts.lineFlags[line]!, Use.named | (isOutside ? Use.outsideFunctions : 0));
    }
  }

  private pullBindings(): void {
    const { excerpt, uses } = this;
    const { notes } = this.base;
    for (let at = nextUsed(notes, uses, 0); at < notes.length; at = nextUsed(notes, uses, at + NOTE.width)) {
      const role = notes[at + NOTE.role]!;
      const use = uses[notes[at + NOTE.word]!]!;
      const [reach, scopeLine] = [notes[at + NOTE.reach]!, notes[at + NOTE.scopeLine]!];
      const inScope = scopeLine === 0 || excerpt.levelOfOld(scopeLine - 1) >= Level.needed;
      const isCopied =
        inScope &&
        (role === Role.opens ||
          (reach === Reach.local && (use & (Use.named | Use.followed)) !== 0) ||
          (reach === Reach.redefined && (use & Use.outsideFunctions) !== 0));
      const isFollowed =
        (use & Use.followed && inScope && reach !== Reach.member) ||
        (use & Use.followedAsMember && notes[at + NOTE.table]! > 0 && role !== Role.gives);
      const first = excerpt.shift.toNew(notes[at + NOTE.line]! - 1);
      if (isCopied ? role !== Role.names : isFollowed && role === Role.aliases)
        excerpt.raise(first, excerpt.shift.toNew(notes[at + NOTE.lastLine]! - 1), Level.needed);
      else if (isCopied || isFollowed || (use & Use.bound && this.bound.has(keyOf(notes, at))))
        excerpt.raise(first, first, Level.kept);
    }
  }
}

/** The first note from a cell on that may bind a used word. Few do, so this loop is kept small enough to be optimised early. */
function nextUsed(notes: Uint32Array, uses: Uint8Array, from: number): number {
  const { width, role, word } = NOTE;
  const { opens, follows } = Role;
  let at = from;
  for (; at < notes.length; at += width)
    if (notes[at + role] === opens || (uses[notes[at + word]!] !== 0 && notes[at + role] !== follows)) break;
  return at;
}

function keyOf(notes: Uint32Array, at: number): string {
  return `${notes[at + NOTE.table]} ${notes[at + NOTE.name]}`;
}
