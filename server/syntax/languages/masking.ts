// What masks are made of. A mask keeps every offset and line break of the text.

export type Mask = (text: string) => string;

export function chain(...masks: readonly Mask[]): Mask {
  return (text) => masks.reduce((masked, mask) => mask(masked), text);
}

/** The pattern must match no line break. */
export function overwrite(pattern: RegExp, filler: string): Mask {
  return (text) => text.replace(pattern, (found) => filler.repeat(found.length));
}

/** Puts `word` in the place of each match, which must be at least as long. */
export function substitute(pattern: RegExp, word: string): Mask {
  return (text) => text.replace(pattern, (found) => word.padEnd(found.length));
}
