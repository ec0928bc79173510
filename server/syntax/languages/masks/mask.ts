// What a grammar would stumble over is overwritten before it parses. A mask keeps every offset and line break, and
// names and signatures are still read from the real text. Every repetition in a pattern is bounded, to keep it linear.

export type Mask = (text: string) => string;

/** Blanks at the end of a line are kept from the mask, so that no pattern needs to allow for them. */
export function applyMask(mask: Mask, text: string): string {
  if (!/[ \t]\n/.test(text)) return mask(text);
  const lines = text.split("\n");
  const masked = mask(lines.map((line) => line.trimEnd()).join("\n")).split("\n");
  return masked.map((line, index) => line + lines[index]!.slice(line.length)).join("\n");
}

export function chain(...masks: readonly Mask[]): Mask {
  return (text) => masks.reduce((masked, mask) => mask(masked), text);
}

export function overwrite(pattern: RegExp, filler: string): Mask {
  return (text) => text.replace(pattern, (found) => filler.repeat(found.length));
}

/** Blanks what matches `hidden` between the two other patterns. None of the three may capture. */
export function blank(before: string, hidden: string, after: string = ""): Mask {
  const pattern = new RegExp(`(${before})(${hidden})(?=${after})`, "gm");
  return (text) => text.replace(pattern, (_, kept: string, found: string) => kept + spaces(found));
}

export function spaces(text: string): string {
  return text.replace(/[^\n]+/g, (run) => " ".repeat(run.length));
}

/** Parentheses, nested once at most, around characters that are not in the class `excluded`. */
export function parenthesised(excluded: string, longest: number = 200): string {
  return String.raw`\((?:[^()${excluded}]|\([^()${excluded}]{0,80}\)){0,${longest}}\)`;
}

/** Puts `word` in the place of each match, which must be at least as long. */
export function substitute(pattern: RegExp, word: string): Mask {
  return (text) => text.replace(pattern, (found) => word.padEnd(found.length));
}
