import { LineError } from "../errors.ts";
import { LINE_BREAK } from "../lines.ts";

/** What pasting from a web page or a word processor leaves, and the eye does not find. */
const LOOKALIKES: [pattern: RegExp, name: string][] = [
  [/[\u00a0\u2007\u202f\u3000]/, "a special space in place of a plain one"],
  [/[\u200b-\u200d\u2060\ufeff]/, "an invisible character"],
  [/[\u2018\u2019\u201c\u201d]/, "curly quotes"],
];

/** A parser's complaint about a 1-based line, with the likely cause if that is hard to see. */
export function syntaxFault(text: string, line: number, complaint: string): LineError {
  const written = text.split(LINE_BREAK)[line - 1] ?? "";
  const cause = LOOKALIKES.find(([pattern]) => pattern.test(written))?.[1];
  return new LineError(line, cause ? `${complaint} (the line has ${cause})` : complaint);
}
