export const CHARACTERS_PER_TOKEN = 4;
/** In tokens. */
export const DEFAULT_BUDGET = 2000;

const MAX_INDENT_DEPTH = 8;

/** Two spaces for each enclosing declaration. */
export function indentFor(depth: number): string {
  return "  ".repeat(Math.min(depth, MAX_INDENT_DEPTH));
}

/** The characters that rows take, each with its line break. */
export function sizeOf(rows: readonly string[]): number {
  return rows.reduce((sum, row) => sum + row.length + 1, 0);
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** The characters that a row takes inside a JSON string, with its line break. */
export function jsonCost(row: string): number {
  return JSON.stringify(row).length;
}

/** The best of `items` that fit in `room`, in their original order. Stops at the first that does not fit. */
export function keepBest<T>(
  items: readonly T[],
  worth: (item: T) => number,
  cost: (item: T) => number,
  room: number,
): T[] {
  const ranked = items.map((item, index) => ({ item, index, worth: worth(item) })).sort((a, b) => b.worth - a.worth);
  let left = room;
  const firstUnfit = ranked.findIndex(({ item }) => {
    left -= cost(item);
    return left < 0;
  });
  return (firstUnfit < 0 ? ranked : ranked.slice(0, firstUnfit))
    .sort((a, b) => a.index - b.index)
    .map(({ item }) => item);
}

/** As `keepBest` of items that cost one each, in one pass and no sort: a section may have thousands, and keep three. */
export function keepTop<T>(items: readonly T[], worth: (item: T) => number, count: number): T[] {
  const kept: { item: T; worth: number }[] = [];
  let least = -Infinity;
  for (const item of items) {
    const value = worth(item);
    if (value <= least || kept.push({ item, worth: value }) <= count) continue;
    least = Math.min(...kept.map((each) => each.worth));
    kept.splice(
      kept.findLastIndex((each) => each.worth === least),
      1,
    );
  }
  return kept.map(({ item }) => item);
}
