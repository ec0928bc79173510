import type { Change } from "../edits/change.ts";

/** The way between the 0-based lines of two versions of a text. */
export class Shift implements Change {
  readonly start: number;
  readonly oldEnd: number;
  readonly newEnd: number;
  readonly by: number;

  constructor({ start, oldEnd, newEnd }: Change) {
    this.start = start;
    this.oldEnd = oldEnd;
    this.newEnd = newEnd;
    this.by = newEnd - oldEnd;
  }

  wasChanged(oldLine: number): boolean {
    return this.start <= oldLine && oldLine < this.oldEnd;
  }

  isChanged(newLine: number): boolean {
    return this.start <= newLine && newLine < this.newEnd;
  }

  /** A changed line stays within the change, or goes to the line before it if nothing is left. */
  toNew(oldLine: number): number {
    if (oldLine >= this.oldEnd) return oldLine + this.by;
    return oldLine < this.start ? oldLine : Math.max(0, Math.min(oldLine, this.newEnd - 1));
  }

  toOld(newLine: number): number {
    return newLine >= this.newEnd ? newLine - this.by : newLine;
  }
}
