import type { Lines } from "../../../protocol/lines.ts";

/** The lines from `start` up to `oldEnd` became those up to `newEnd`. */
export interface Change {
  readonly start: number;
  readonly oldEnd: number;
  readonly newEnd: number;
}

/** Several steps of reading one edit ask about the same two texts. */
const known: WeakMap<Lines, WeakMap<Lines, Change | undefined>> = new WeakMap();

export function findChange(before: Lines, after: Lines): Change | undefined {
  const changes = known.get(after) ?? new WeakMap();
  known.set(after, changes);
  if (!changes.has(before)) changes.set(before, compare(before, after));
  return changes.get(before);
}

function compare(before: Lines, after: Lines): Change | undefined {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before[start] === after[start]) start++;
  let oldEnd = before.length;
  let newEnd = after.length;
  while (oldEnd > start && newEnd > start && before[oldEnd - 1] === after[newEnd - 1]) {
    oldEnd--;
    newEnd--;
  }
  return oldEnd === start && newEnd === start ? undefined : { start, oldEnd, newEnd };
}

/** One value per line, carried over a change. The changed lines get 0. */
export function carryOver<Values extends Uint8Array | Int32Array>(values: Values, change: Change): Values {
  const { start, oldEnd, newEnd } = change;
  const carried = new (values.constructor as new (length: number) => Values)(values.length + newEnd - oldEnd);
  carried.set(values.subarray(0, start));
  carried.set(values.subarray(oldEnd), newEnd);
  return carried;
}
