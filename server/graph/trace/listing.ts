// Lines of source grouped by file, within a budget. What has no room for its text keeps at least its number.
import { groupBy } from "../queries/answer.ts";
import type { Line } from "../queries/floor/floor.ts";
import { byPlace } from "../queries/uses.ts";

export interface Entry extends Line {
  /** The symbol around the line. */
  readonly from: string;
  /** What follows the line's number, with or without that symbol's name. An unlikely use has none. */
  readonly text: ((isNamed: boolean) => string) | undefined;
  /** The higher, the longer it is kept. */
  readonly worth: number;
}

export interface Section {
  /** Shown if any entry is. */
  readonly label?: string;
  /** Always shown, before the entries. */
  readonly heading?: readonly string[];
  readonly entries: readonly Entry[];
}

/** For the row that counts what was left out. */
const CUT_ROW_CHARS: number = 170;
/** Short of room, this share goes to text before the remaining lines get their numbers. */
const TEXT_SHARE: number = 0.55;

export function sizeOf(rows: readonly string[]): number {
  return rows.reduce((sum, row) => sum + row.length + 1, 0);
}

/** Within a section, a file comes as early as its best entry deserves. */
export function listing(sections: readonly Section[], room: number, howToGetMore: string): string[] {
  const all = sections
    .flatMap((section, index) => section.entries.map((entry) => ({ entry, group: `${index} ${entry.file}` })))
    .sort((a, b) => b.entry.worth - a.entry.worth || byPlace(a.entry, b.entry));
  const fixed = sizeOf(sections.flatMap(({ heading = [], label = [] }) => [...heading, label].flat()));
  let shown = allot(all, room - fixed, 1);
  const isWhole = (): boolean => all.every(({ entry }) => shown.has(entry) && (!entry.text || shown.get(entry)));
  const isCut = !isWhole();
  if (isCut) shown = allot(all, room - fixed - CUT_ROW_CHARS, TEXT_SHARE);
  const rows = sections.flatMap(({ heading = [], label, entries }) => {
    const kept = entries.filter((entry) => shown.has(entry)).sort((a, b) => b.worth - a.worth || byPlace(a, b));
    const files = [...groupBy(kept, ({ file }) => file)].flatMap(([file, own]) => [file, ...rowsOf(own, shown)]);
    return [...heading, ...(label && kept.length > 0 ? [label] : []), ...files];
  });
  if (!isCut) return rows;
  const left = all.map(({ entry }) => entry).filter((entry) => !shown.has(entry));
  const files = new Set(left.map(({ file }) => file)).size;
  const missing = left.length > 0 ? `${left.length} more in ${files} file${files === 1 ? "" : "s"}` : "";
  return [...rows, `… ${missing || "some lines have only their numbers"}: ${howToGetMore}`];
}

/** Each entry that gets a place, with its text or else an empty string. */
function allot(all: readonly { entry: Entry; group: string }[], room: number, textShare: number): Map<Entry, string> {
  const shown = new Map<Entry, string>();
  const groups = new Set<string>();
  let used = 0;
  const fill = (limit: number, withText: boolean): void => {
    for (const { entry, group } of all) {
      if (withText ? !entry.text || shown.get(entry) : shown.has(entry)) continue;
      const text = withText ? entry.text!(true) : "";
      const place = shown.has(entry)
        ? 0
        : String(entry.line).length + 3 + (groups.has(group) ? 0 : entry.file.length + 1);
      const cost = place + (text ? text.length + 1 : 0);
      if (used + cost > limit) return;
      used += cost;
      groups.add(group);
      shown.set(entry, text);
    }
  };
  fill(room * textShare, true);
  fill(room, false);
  fill(room, true);
  return shown;
}

function rowsOf(entries: readonly Entry[], shown: ReadonlyMap<Entry, string>): string[] {
  const inOrder = entries.toSorted(byPlace);
  const numbers = (hasText: boolean, mark: string): string[] => {
    const own = inOrder.filter((entry) => !shown.get(entry) && (entry.text !== undefined) === hasText);
    return own.length > 0 ? [`  ${own.map(({ line }) => line).join(", ")}${mark}`] : [];
  };
  const full = inOrder.filter((entry) => shown.get(entry));
  return [
    ...full.map((entry, at) => `  ${entry.line} ${entry.text!(entry.from !== full[at - 1]?.from)}`),
    ...numbers(true, ""),
    ...numbers(false, " (unlikely)"),
  ];
}
