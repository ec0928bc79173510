// Fits the parts of a reply into a budget, so that no part crowds out the next.
import { sizeOf } from "../zoom/text.ts";

export interface Item {
  /** The row that stands above all the items that share it. */
  readonly group?: string | undefined;
  readonly rows: readonly string[];
  /** Its place among the items of its group, if not that of its importance. */
  readonly order?: number;
}

export interface Section {
  readonly label: string;
  /** The most important first. */
  readonly items: readonly Item[];
  /** Of the room, what it gets before any earlier section may have more. */
  readonly share: number;
  /** The row that counts what was left out, given how many items are shown. */
  rest(shown: number): string | undefined;
}

export function fitSections(sections: readonly Section[], room: number): string[] {
  const sizes = sections.map(sizesOf);
  const shown = sections.map(() => 0);
  const total = (): number => shown.reduce((sum, count, index) => sum + sizes[index]!(count), 0);
  for (const isLimited of [true, false]) {
    for (const [index, { items, share }] of sections.entries()) {
      const size = sizes[index]!;
      const most = Math.min(room - total() + size(shown[index]!), isLimited ? share * room : Infinity);
      if (size(items.length) <= most) shown[index] = items.length;
      while (shown[index]! < items.length && size(shown[index]! + 1) <= most) shown[index]!++;
    }
  }
  return sections.flatMap((section, index) => rowsOf(section, shown[index]!));
}

/** How many characters a section takes with so many of its items. */
function sizesOf(section: Section): (count: number) => number {
  const groups = new Set<string | undefined>([undefined]);
  const sums = [0];
  for (const { group, rows } of section.items) {
    sums.push(sums.at(-1)! + sizeOf(groups.has(group) ? rows : [group!, ...rows]));
    groups.add(group);
  }
  return (count) => sums[count]! + sizeOf(frameOf(section, count, []));
}

function rowsOf(section: Section, count: number): string[] {
  const groups = new Map<string | undefined, Item[]>();
  for (const item of section.items.slice(0, count))
    if (!groups.get(item.group)?.push(item)) groups.set(item.group, [item]);
  const rows = [...groups].flatMap(([group, items]) => [
    ...(group === undefined ? [] : [group]),
    ...items.sort((a, b) => (a.order ?? 0) - (b.order ?? 0)).flatMap(({ rows }) => rows),
  ]);
  return frameOf(section, count, rows);
}

function frameOf({ label, rest }: Section, count: number, rows: string[]): string[] {
  const more = rest(count);
  if (count === 0) return more === undefined ? [] : [`${label} ${more}`];
  return [label, ...rows, ...(more === undefined ? [] : [more])];
}
