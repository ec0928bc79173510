/** Texts that together fit `budget` tokens. Each is made at most twice, and a short one leaves its share to the others. */
export async function withSharedBudget(
  views: readonly ((budget: number) => Promise<string>)[],
  budget: number,
  tokensOf: (text: string) => number,
): Promise<string[]> {
  const texts = await Promise.all(views.map((view) => view(budget)));
  const shortestFirst = [...texts.keys()].sort((a, b) => texts[a]!.length - texts[b]!.length);
  let left = budget;
  for (const [place, index] of shortestFirst.entries()) {
    const share = Math.floor(left / (texts.length - place));
    if (tokensOf(texts[index]!) > share) texts[index] = await views[index]!(share - 1);
    left -= tokensOf(texts[index]!);
  }
  return texts;
}
