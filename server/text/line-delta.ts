// A text's next version as it crosses to another thread: only the lines that changed, as one string.
import type { Lines } from "../../protocol/lines.ts";
import { commonStart } from "./compare.ts";

export interface LineDelta {
  /** How many lines at the start and at the end stay. */
  readonly head: number;
  readonly tail: number;
  /** The lines between, each after a line break. */
  readonly middle: string;
}

export function lineDeltaOf(lines: Lines, before: Lines = []): LineDelta {
  const head = commonStart(before, lines);
  const most = Math.min(before.length, lines.length) - head;
  let tail = 0;
  while (tail < most && before[before.length - 1 - tail] === lines[lines.length - 1 - tail]) tail++;
  return { head, tail, middle: ["", ...lines.slice(head, lines.length - tail)].join("\n") };
}

export function applyLineDelta({ head, tail, middle }: LineDelta, before: Lines = []): Lines {
  return before.slice(0, head).concat(middle.split("\n").slice(1), before.slice(before.length - tail));
}
