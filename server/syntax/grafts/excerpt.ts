// Which lines must be read again after a change: those whose rows may differ, and those that these depend on.
import { isInCallable, unitsAround } from "../edits/layout.ts";
import { reachOf } from "../edits/skeleton.ts";
import type { Version } from "../edits/version.ts";
import { LineFlag } from "../facts.ts";
import { wordsOn } from "./notes.ts";
import type { Shift } from "./shift.ts";

export const Level = {
  /** In the excerpt, perhaps with names that are bound only in its holes. */
  kept: 1,
  /** Everything that it names is in the excerpt too. */
  needed: 2,
  /** The same, and its rows are taken from the excerpt. */
  renewed: 3,
} as const;
export type Level = (typeof Level)[keyof typeof Level];

/** Lines are 0-based, and those of the new text unless they are called old. */
export class Excerpt {
  readonly old: Version;
  readonly next: Version;
  readonly shift: Shift;
  /** Per line, its level or zero. */
  readonly levels: Uint8Array;
  rows: number[] = [];
  /** Whether a level has risen since `rows` were gathered. */
  grew = true;

  constructor(old: Version, next: Version, shift: Shift, levels: Uint8Array = new Uint8Array(next.lines.length)) {
    this.old = old;
    this.next = next;
    this.shift = shift;
    this.levels = levels;
    const { start, newEnd } = shift;
    const { first, last } = reachOf(old, shift);
    this.raise(shift.toNew(first), shift.toNew(last), start === newEnd ? Level.needed : Level.kept);
    this.raise(start, newEnd - 1, Level.renewed);
  }

  raise(first: number, last: number, level: Level): void {
    const { levels } = this;
    for (let line = Math.max(first, 0), end = Math.min(last + 1, levels.length); line < end; line++) {
      if (levels[line]! >= level) continue;
      levels[line] = level;
      this.grew = true;
    }
  }

  levelOfOld(line: number): number {
    return this.shift.wasChanged(line) ? Level.renewed : (this.levels[this.shift.toNew(line)] ?? 0);
  }

  /** Renews the statements that were and are on the changed lines, or a function around them of at most so many lines. */
  renewChanged(wholeFunction: number): void {
    const { old, next, shift } = this;
    const renew = (version: Version, end: number, toNew: (line: number) => number): void => {
      const { lines, layout, facts } = version;
      for (let line = shift.start; line < end; line++) {
        const isComment = facts.lineFlags[line] === LineFlag.comment;
        if (!isComment && lines[line]!.trim() === "") continue;
        // A comment may state the types of the code below it.
        let code = line;
        while (isComment && code < lines.length && !(facts.lineFlags[code]! & LineFlag.code)) code++;
        const units = unitsAround(layout, code);
        const [first, last] = units[0] ?? [code, code];
        if (!isComment || (first === code && last - first < wholeFunction)) {
          const isFunction = ([from, to]: readonly [number, number], depth: number): boolean =>
            to - from < wholeFunction && depth > 0 && isInCallable(layout, units[depth - 1]![0]);
          const [from, to] = units.findLast(isFunction) ?? [first, last];
          if (!(shift.start <= from && to < end)) this.raise(toNew(from), toNew(to), Level.renewed);
        }
        line = Math.max(line, isComment ? code - 1 : last);
      }
    };
    renew(old, shift.oldEnd, (line) => shift.toNew(line));
    renew(next, shift.newEnd, (line) => line);
  }

  /** Renews the innermost statement or member around a line. */
  renewUnit(line: number): void {
    const [first, last] = unitsAround(this.next.layout, line, 1)[0] ?? [line, line];
    this.raise(first, last, Level.renewed);
  }

  /** The lines from `first` to `last` that have a word. */
  mentions(word: string, [first, last]: readonly [number, number]): number[] {
    const { lines, facts } = this.next;
    const found: number[] = [];
    for (let line = first; line <= last; line++)
      if (lines[line]!.includes(word) && wordsOn(lines[line]!, facts.lineFlags[line]!).includes(word)) found.push(line);
    return found;
  }

  /** Finds `rows`: the lines that have a level, and the frames of the units around them, which get one too. */
  gather(): void {
    const { levels } = this;
    const { lengths, spans } = this.next.layout;
    const rows: number[] = [];
    const frames: { last: number; level: Level }[] = [];
    // Per level, the next line that has it.
    const next = [-1, -1, -1, -1];
    const seek = (from: number, least: Level): number => {
      let first = Infinity;
      for (let level: number = least; level <= Level.renewed; level++) {
        if (next[level]! < from) next[level] = levels.indexOf(level, from) >>> 0;
        first = Math.min(first, next[level]!);
      }
      return first;
    };
    let [nextKept, nextNeeded] = [-1, -1];
    // A comment that states types must not come to stand above another unit than its own.
    let isDocumented = false;
    for (let line = 0; line < levels.length; ) {
      if (nextKept < line) nextKept = seek(line, Level.kept);
      const length = lengths[line]!;
      if (length > 0 && !isDocumented && nextKept >= line + length && this.wasHole(line, length)) {
        line += length;
        continue;
      }
      while (frames.length > 0 && frames.at(-1)!.last < line) frames.pop();
      if (spans[line]! > 0) {
        if (nextNeeded < line) nextNeeded = seek(line, Level.needed);
        const last = line + spans[line]! - 1;
        frames.push({ last, level: nextNeeded <= last ? Level.needed : Level.kept });
      }
      levels[line] = Math.max(levels[line]!, frames.at(-1)?.level ?? Level.kept);
      isDocumented = this.statesTypes(line) || (isDocumented && !(this.next.facts.lineFlags[line]! & LineFlag.code));
      rows.push(line++);
    }
    this.rows = rows;
    this.grew = false;
    for (const row of rows) if (levels[row]! >= Level.needed && spans[row]! > 0) this.needTypesAbove(row);
  }

  /** The same lines in the old text. */
  oldRows(): number[] {
    const { rows, shift } = this;
    const changed = Array.from({ length: shift.oldEnd - shift.start }, (_, at) => shift.start + at);
    const below = rows.filter((row) => row >= shift.newEnd).map((row) => row - shift.by);
    return [...rows.filter((row) => row < shift.start), ...changed, ...below];
  }

  private wasHole(line: number, length: number): boolean {
    const [old, { contexts }] = [this.old.layout, this.next.layout];
    const oldLine = this.shift.toOld(line);
    return old.lengths[oldLine] === length && old.contexts[oldLine] === contexts[line];
  }

  private needTypesAbove(unit: number): void {
    const { lines, facts } = this.next;
    for (let line = unit - 1; facts.lineFlags[line] === LineFlag.comment || lines[line]?.trim() === ""; line--)
      if (this.statesTypes(line)) this.raise(line, line, Level.needed);
  }

  private statesTypes(line: number): boolean {
    const { lines, facts } = this.next;
    const text = lines[line]!;
    return (
      facts.lineFlags[line] === LineFlag.comment && text.includes("{") && wordsOn(text, LineFlag.comment).length > 0
    );
  }
}
