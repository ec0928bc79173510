// A review as text.
import { groupBy } from "../graph/queries/answer.ts";
import { shorten } from "../text/shortening.ts";
import { counted } from "../zoom/text.ts";
import {
  CONFLICT,
  type DeclarationFinding,
  type FileFinding,
  type Findings,
  type StaleGroup,
  type StaleUse,
  type TestFindings,
} from "./model.ts";
import { fitSections, type Item, type Section } from "./sections.ts";

export interface EditorError {
  readonly file: string;
  readonly line: number;
  readonly message: string;
}

/** Of one change's possible uses, which can be hundreds for a common name. */
const MAX_POSSIBLE: number = 8;
const MAX_CALL_SITES: number = 3;
const MAX_RANGES: number = 4;
const MAX_MEMBERS: number = 30;
const MAX_MESSAGE_LENGTH: number = 200;
const MAX_TITLE_LENGTH: number = 70;
/** Two signatures that are longer than this together are shown from where they differ. */
const MAX_WHOLE_SIGNATURES: number = 200;
const SIGNATURE_CONTEXT: number = 12;

/** `since` completes "3 files changed since …". */
export function reviewText(findings: Findings, errors: readonly EditorError[], since: string, room: number): string {
  const { files, stale, declarations, tests } = findings;
  if (files.length === 0) return `No changes since ${since}.`;
  const conflicts = files.filter(({ marks }) => marks.some((mark) => mark.startsWith(CONFLICT))).length;
  const heading = [
    `${counted(files.length, "file")} changed since ${since}`,
    conflicts > 0 ? `, ${conflicts} with an unresolved conflict` : "",
    stale.length === 0 && declarations.some(concernsUsers) ? "; no use is known to be left behind" : "",
  ].join("");
  const declaring = new Set(declarations.map(({ file }) => file));
  const sections = [
    staleSection(stale),
    listSection(
      "errors:",
      0.15,
      "error",
      errors.map(({ file, line, message }) => `${shown(file)}:${line} ${oneLine(message, MAX_MESSAGE_LENGTH)}`),
    ),
    declarationSection(declarations, files),
    testSection(tests),
    listSection("other files:", 0.1, "file", files.filter(({ file }) => !declaring.has(file)).map(fileRow)),
    hunkSection(files),
  ];
  const rows = [heading, ...fitSections(sections, room - heading.length)];
  return shorten(rows.join("\n"), room);
}

function concernsUsers({ status, signatureBefore }: DeclarationFinding): boolean {
  return status === "removed" || status === "renamed" || signatureBefore !== undefined;
}

export function placeOf({ file, line }: { file: string; line: number }): string {
  return `${shown(file)}:${line}`;
}

export function useText({ text, isPossible, fault }: StaleUse): string {
  const remarks = [isPossible && "possible", fault].filter(Boolean).join(": ");
  return remarks ? `${text}  (${remarks})` : text;
}

export function declarationRow(finding: DeclarationFinding): string {
  const { status, name, line, endLine, origin, changedLines, members, callers, remarks } = finding;
  const place = status === "removed" ? "" : line === endLine ? ` ${line}` : ` ${line}-${endLine}`;
  const listed =
    members.slice(0, MAX_MEMBERS).join(", ") +
    (members.length > MAX_MEMBERS ? ` and ${members.length - MAX_MEMBERS} more` : "");
  const facts = [
    origin && `from ${origin}`,
    changedLines.length > 0 && line !== endLine && rangesOf(changedLines),
    callers !== undefined && (callers === 0 ? "no proved caller" : counted(callers, "caller") + placesOf(finding)),
    ...remarks,
    listed && `with ${listed}`,
    signaturesOf(finding),
  ].filter(Boolean);
  return `${status} ${name}${place}${facts.length > 0 ? `: ${facts.join("; ")}` : ""}`;
}

function placesOf({ calledAt }: DeclarationFinding): string {
  return calledAt.length > 0 && calledAt.length <= MAX_CALL_SITES ? ` (${calledAt.map(placeOf).join(", ")})` : "";
}

/** Every file that has a use comes before any file's second use, and what is proved before what is possible. */
function staleSection(groups: readonly StaleGroup[]): Section {
  const ranked = groups.flatMap(({ name, cause, uses }) => {
    const turns = new Map<string, number>();
    let possible = 0;
    return uses.map((use, order) => {
      const turn = turns.set(use.file, (turns.get(use.file) ?? 0) + 1).get(use.file)!;
      return { use, order, turn, group: `${shown(name)} ${cause}`, rank: use.isPossible ? ++possible : 0 };
    });
  });
  ranked.sort((a, b) => Math.sign(a.rank) - Math.sign(b.rank) || a.turn - b.turn || a.rank - b.rank);
  const seen = new Map<string, number>();
  const listed = ranked.filter(
    ({ group, rank }) => rank === 0 || seen.set(group, (seen.get(group) ?? 0) + 1).get(group)! <= MAX_POSSIBLE,
  );
  const provedCount = ranked.filter(({ rank }) => rank === 0).length;
  return {
    label: "not updated:",
    items: listed.map(({ use, group, order }) => ({ group, order, rows: [`  ${placeOf(use)} ${useText(use)}`] })),
    share: 0.5,
    rest(count: number): string | undefined {
      const proved = Math.max(0, provedCount - count);
      const parts = [
        proved > 0 && `${proved} more`,
        ranked.length > count + proved && `${ranked.length - count - proved} more possible`,
      ];
      return count < ranked.length ? `… ${parts.filter(Boolean).join(" and ")}; trace lists all of a name` : undefined;
    },
  };
}

function declarationSection(declarations: readonly DeclarationFinding[], files: readonly FileFinding[]): Section {
  const headings = new Map(files.map((file) => [file.file, fileRow(file)]));
  return {
    label: "declarations:",
    items: declarations.map((each) => ({
      group: headings.get(each.file),
      order: each.line,
      rows: [`  ${declarationRow(each)}`],
    })),
    share: 0.3,
    rest: (count) =>
      count < declarations.length ? `… ${declarations.length - count} more; give a path or a larger budget` : undefined,
  };
}

function testSection({ likeliest, more, commands, unreached, unexamined }: TestFindings): Section {
  const named = [...groupBy(likeliest, ({ file }) => file)].map(([file, tests]) =>
    `${shown(file)} ${tests.flatMap(({ name }) => (name ? oneLine(name, MAX_TITLE_LENGTH) : [])).join(", ")}`.trimEnd(),
  );
  const rows = [
    ...named.map((row, index) => (index === named.length - 1 && more > 0 ? `${row}; +${more}` : row)),
    ...commands.map((command) => `run: ${command}`),
    ...(unreached.length > 0 ? [`no test is known to reach: ${unreached.join(", ")}`] : []),
    ...(unexamined > 0 ? [`not looked at: the ${unexamined} least risky declarations`] : []),
  ];
  return listSection(
    "tests:",
    0.2,
    "row",
    rows.map((row) => `  ${row}`),
  );
}

function hunkSection(files: readonly FileFinding[]): Section {
  const items = files.flatMap(({ file, hunks }): Item[] => hunks.map((rows) => ({ group: shown(file), rows })));
  const total = files.reduce((sum, { hunkCount }) => sum + hunkCount, 0);
  return {
    label: "hunks:",
    items,
    share: 0,
    rest: (count) => (count < total ? `… ${total - count} more; give a path` : undefined),
  };
}

function listSection(label: string, share: number, noun: string, rows: readonly string[]): Section {
  const rest = (count: number): string | undefined =>
    count < rows.length ? `… ${counted(rows.length - count, `more ${noun}`)}` : undefined;
  return { label, share, items: rows.map((row) => ({ rows: [row] })), rest };
}

export function fileRow({ file, added, removed, marks }: FileFinding): string {
  return [
    shown(file),
    added > 0 && `+${added}`,
    removed > 0 && `-${removed}`,
    marks.length > 0 && `(${marks.join(", ")})`,
  ]
    .filter(Boolean)
    .join(" ");
}

function signaturesOf({ signatureBefore: before, signatureAfter: after }: DeclarationFinding): string | undefined {
  if (before === undefined || after === undefined || before === after) return after ?? before;
  if (before.length + after.length <= MAX_WHOLE_SIGNATURES) return `${before} → ${after}`;
  let [head, tail] = [0, 0];
  while (before[head] === after[head]) head++;
  while (head + tail < Math.min(before.length, after.length) && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const start = before.lastIndexOf(" ", Math.max(0, head - SIGNATURE_CONTEXT)) + 1;
  const kept = Math.max(0, tail - SIGNATURE_CONTEXT);
  return [before, after]
    .map((text) => `${start > 0 ? "…" : ""}${text.slice(start, text.length - kept)}${kept > 0 ? "…" : ""}`)
    .join(" → ");
}

function rangesOf(lines: readonly number[]): string {
  const ranges: [number, number][] = [];
  for (const line of lines) {
    const last = ranges.at(-1);
    if (last && (line <= last[1] + 2 || ranges.length === MAX_RANGES)) last[1] = line;
    else ranges.push([line, line]);
  }
  const text = ranges.map(([first, last]) => (first === last ? first : `${first}-${last}`)).join(", ");
  return `${/\D/.test(text) ? "lines" : "line"} ${text}`;
}

function oneLine(text: string, most: number): string {
  return shorten(text.replace(/\s+/g, " "), most);
}

/** A file's name may hold a line break, which must not start a row of its own. */
function shown(file: string): string {
  return /\p{Cc}/u.test(file) ? JSON.stringify(file) : file;
}
