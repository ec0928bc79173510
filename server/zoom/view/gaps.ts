// What lies between an outline's declarations, such as a model's associations, told by the words that start its lines.
import { LineFlag } from "../../syntax/facts.ts";
import { shorten } from "../../text/shortening.ts";
import type { Analysis } from "../analysis.ts";
import type { LineRange } from "../outline.ts";
import { commentStart } from "./focus.ts";
import { showRange } from "./rows.ts";

/** A gap with fewer lines that are not blank goes unmarked. */
const MIN_LINES = 4;
/** A comment of up to so many lines belongs to the declaration below it. */
const MAX_DOC_LINES = 20;
const MAX_READ_LINES = 2000;
/** A longer gap gets a longer row. */
const [MIN_LENGTH, LENGTH_PER_LINE, MAX_LENGTH] = [120, 10, 900];
/** Short of room, every word keeps its place and loses names. */
const NAMES_PER_WORD = [8, 4, 2, 1];
/** `has_many :posts` and `export let x` give two words, and `title = Text()` one. */
const HEAD = /^\s*([@$<]?[\p{L}_][\p{L}\d_.]*[?!]?)(?:[ (]+[:"']?([\p{L}_/][\p{L}\d_./-]*))?/u;
/** In `private final Map<K, V> cache = …`, the name comes last. */
const DECLARED = /^\s*(?:[\p{L}_][\p{L}\d_.<>,*&?[\]]*\s+)+[*&$]*([\p{L}_][\p{L}\d_]*)\s*[=;:](?![\w:])/u;

/** The row for the lines from `first` up to a declaration that starts at `end`, if they are worth one. */
export function gapRow(analysis: Analysis, first: number, end: number): string | undefined {
  const { lines, facts } = analysis;
  const doc = end < lines.length ? commentStart(facts, end) : end;
  let [from, to] = [first, (end - doc <= MAX_DOC_LINES ? doc : end) - 1];
  while (from <= to && lines[from]!.trim() === "") from++;
  while (from <= to && lines[to]!.trim() === "") to--;
  const read = lines.slice(from, Math.min(to + 1, from + MAX_READ_LINES));
  const imports = facts.lineFlags.subarray(from, to + 1).some((flags) => flags & LineFlag.import);
  if (!imports && read.filter((line) => line.trim() !== "").length < MIN_LINES) return undefined;
  const length = Math.min(MAX_LENGTH, MIN_LENGTH + LENGTH_PER_LINE * read.length);
  return `${showRange([from, to])} ${describe(analysis, [from, from + read.length - 1], length)}`;
}

function describe({ lines, facts }: Analysis, [first, last]: LineRange, length: number): string {
  const { lineFlags, indents } = facts;
  const code = Array.from({ length: last - first + 1 }, (_, offset) => first + offset).filter(
    (line) =>
      lineFlags[line]! & LineFlag.code &&
      /[\p{L}]/u.test(lines[line]!) &&
      !/^\s*(?:end\b|[rub]*["'`}])/.test(lines[line]!),
  );
  const outermost = code.reduce((least, line) => Math.min(least, indents[line]!), Infinity);
  const groups = new Map<string, Set<string>>();
  for (const line of code.filter((each) => indents[each] === outermost)) {
    const text = lines[line]!.slice(0, 200);
    const declared = DECLARED.exec(text)?.[1];
    const [, word, name] =
      lineFlags[line]! & LineFlag.import ? [0, "imports"] : declared ? [0, declared] : (HEAD.exec(text) ?? []);
    if (typeof word !== "string") continue;
    if (word.startsWith("<")) {
      groups.set(`${word}>`, new Set());
      continue;
    }
    if (!groups.has(word)) groups.set(word, new Set());
    if (name) groups.get(word)!.add(name as string);
  }
  const withNames = (count: number): string =>
    Array.from(groups, ([word, names]) => {
      const more = names.size > count ? [`+${names.size - count}`] : [];
      return [word, ...[...names].slice(0, count), ...more].join(" ");
    }).join(", ");
  const text = NAMES_PER_WORD.map(withNames).find((each) => each.length <= length) ?? [...groups.keys()].join(", ");
  return shorten(text, length) || (code.length > 0 ? "data" : "comment");
}
