/** From 0 to 1: the share of their items that two sets have in common. */
export function likeness(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  if (a.size > b.size) return likeness(b, a);
  let shared = 0;
  for (const item of a) if (b.has(item)) shared++;
  return b.size === 0 ? 0 : (2 * shared) / (a.size + b.size);
}

/** The candidate with the highest score, if any is above 0. */
export function bestOf<Item>(candidates: Iterable<Item>, scoreOf: (item: Item) => number): Item | undefined {
  let best: { item?: Item; score: number } = { score: 0 };
  for (const item of candidates) {
    const score = scoreOf(item);
    if (score > best.score) best = { item, score };
  }
  return best.item;
}
