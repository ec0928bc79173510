import { CHARACTERS_PER_TOKEN } from "../../zoom/text.ts";

export const SEPARATOR: string = "\n\n";

/** Texts that together fit `budget` tokens. Each is made at most twice, and a short one leaves its share to the others. */
export async function withSharedBudget(
  views: readonly ((budget: number) => Promise<string>)[],
  budget: number,
): Promise<string[]> {
  const texts = await Promise.all(views.map((view) => view(budget)));
  if (texts.length === 1) return texts;
  const tokensOf = (text: string): number => (text.length + SEPARATOR.length) / CHARACTERS_PER_TOKEN;
  const shortestFirst = [...texts.keys()].sort((a, b) => texts[a]!.length - texts[b]!.length);
  let left = budget;
  for (const [place, index] of shortestFirst.entries()) {
    const share = Math.floor(left / (texts.length - place));
    if (tokensOf(texts[index]!) > share) texts[index] = await views[index]!(share - 1);
    left -= tokensOf(texts[index]!);
  }
  return texts;
}
