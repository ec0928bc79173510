export const MAX_LINE_LENGTH = 500;

/** `text` within `limit` characters, ending in an ellipsis if it was cut. */
export function shorten(text: string, limit: number): string {
  return text.length <= limit ? text : `${head(text, limit - 1)}…`;
}

/** A source line as replies show it: a very long one is cut, with a mark. */
export function showLine(line: string, limit: number = MAX_LINE_LENGTH): string {
  if (line.length <= limit) return line;
  const kept = head(line, limit);
  return `${kept}… [+${line.length - kept.length} chars]`;
}

/** At most `count` UTF-16 units, never half a character. */
function head(text: string, count: number): string {
  return text.slice(0, Math.max(0, count)).replace(/[\ud800-\udbff]$/, "");
}
