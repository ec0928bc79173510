// One changed declaration as a finding, with how much attention it deserves.
import { stepsInto } from "../graph/queries/steps.ts";
import { isTestPath } from "../syntax/test-path.ts";
import { sameLines } from "../text/compare.ts";
import { entropyOf, levelOf } from "../zoom/entropy.ts";
import { isFunction, isValue } from "../zoom/outline.ts";
import type { DeclarationChange } from "./declarations.ts";
import type { Entry } from "./entries.ts";
import type { HeaderChange } from "./misfit-uses.ts";
import type { DeclarationFinding, Status } from "./model.ts";
import type { Workspace } from "./workspace.ts";

export interface Consequences {
  readonly header: HeaderChange | undefined;
  readonly wereUsesSought: boolean;
  /** How many uses it left behind. */
  readonly proved: number;
  readonly possible: number;
}

const LEVELS: readonly string[] = ["flat", "simple", "branchy", "tangled"];
const RISK: Readonly<Record<Status, number>> = { removed: 4, modified: 4, renamed: 3, added: 2, moved: 1 };
const DOCSTRING: RegExp = /^(?:"""|''')/;

export function describeChange(
  workspace: Workspace,
  change: DeclarationChange,
  { header, wereUsesSought, proved, possible }: Consequences,
): DeclarationFinding {
  const { status, before, after, isEdited, members } = change;
  const entry = (after ?? before)!;
  const { main, source } = entry;
  const symbol = after && workspace.symbolOf(after);
  const isTest = isTestPath(source.file) || symbol?.nodeKind === "test";
  const isProse = before && after && isEdited && differsInDocstringOnly(before, after);
  const uses =
    symbol && !isTest && !isProse && isFunction(main) ? stepsInto(workspace.project.graph, symbol.id) : undefined;
  const calls = uses?.map(({ edge }) => edge).filter(({ kind }) => kind === "calls");
  const callers = calls && new Set(calls.map(({ from }) => from)).size;
  const isCleanlyGone = status === "removed" && !isTest && wereUsesSought && proved + possible === 0;
  const rise = after && isEdited && isFunction(main) ? entropyRise(before, after) : undefined;
  const changedLines = before && after && isEdited ? changedLinesOf(before, after) : [];
  const isTypeRespelled =
    before &&
    after &&
    isEdited &&
    !isFunction(main) &&
    !isValue(main) &&
    before.main.signature !== main.signature.replace(main.name, before.main.name);
  const weight =
    RISK[status] +
    (header ? 4 : 0) +
    (rise ? 3 : 0) +
    Math.log2(1 + (callers ?? 0)) +
    Math.log2(1 + changedLines.length) / 2;
  return {
    status,
    name: entry.qualifiedName,
    file: source.change.file,
    line: main.line + 1,
    endLine: main.endLine + 1,
    origin: before && after && originOf(before, after),
    signatureBefore:
      header?.before.signature ??
      (isTypeRespelled || (!after && !isTest && isFunction(main)) ? before!.main.signature : undefined),
    signatureAfter:
      header?.after.signature ??
      (isTypeRespelled || (!before && !isTest && isFunction(main)) ? main.signature : undefined),
    changedLines,
    members: members.map(({ qualifiedName }) => qualifiedName.slice(entry.qualifiedName.length + 1)),
    callers,
    calledAt:
      (header && calls?.filter(({ file }) => !isTestPath(file)).map(({ file, line }) => ({ file, line }))) ?? [],
    remarks: [isProse && "docstring only", isCleanlyGone && "no use is left", rise].filter(
      (remark) => typeof remark === "string",
    ),
    risk: (proved > 0 ? 1000 : 0) + (possible > 0 ? 100 : 0) + weight / (isTest || isProse ? 10 : 1),
  };
}

function originOf(before: Entry, after: Entry): string | undefined {
  const place = before.source.change === after.source.change ? "" : before.source.file;
  const hasOtherName = before.name !== after.name || before.parent?.name !== after.parent?.name;
  return [place, hasOtherName ? before.qualifiedName : ""].filter(Boolean).join(" ") || undefined;
}

/** From `flat` to `simple` is any first `if`, so it is not worth a word. */
function entropyRise(before: Entry | undefined, after: Entry): string | undefined {
  const bitsOf = ({ source, main }: Entry): number => entropyOf(source, main).bits;
  const [was, is] = [before ? bitsOf(before) : 0, bitsOf(after)];
  if (LEVELS.indexOf(levelOf(is)) <= Math.max(1, LEVELS.indexOf(levelOf(was)))) return undefined;
  return before ? `entropy ${was} → ${is} bits, now ${levelOf(is)}` : `${levelOf(is)}, ${is} bits`;
}

/** A deletion counts at the line after it. */
function changedLinesOf(before: Entry, after: Entry): number[] {
  if (before.source.change !== after.source.change) return [];
  const holds = ({ declarations }: Entry, line: number): boolean =>
    declarations.some(({ startLine, endLine }) => startLine <= line && line <= endLine);
  const isOwn = (entry: Entry, line: number): boolean =>
    holds(entry, line) &&
    !entry.members.some((member) => holds(member, line)) &&
    entry.source.lines[line]!.trim() !== "";
  const ownIn = (entry: Entry, start: number, end: number): number[] => {
    const [first, last] = [
      Math.max(start, entry.declarations[0]!.startLine),
      Math.min(end, entry.declarations.at(-1)!.endLine + 1),
    ];
    return Array.from({ length: Math.max(0, last - first) }, (_, offset) => first + offset).filter((line) =>
      isOwn(entry, line),
    );
  };
  return after.source.change.hunks.flatMap(({ start, end, newStart, newEnd }) => {
    const written = ownIn(after, newStart, newEnd).map((line) => line + 1);
    if (written.length > 0 || ownIn(before, start, end).length === 0) return written;
    return holds(after, newStart) || holds(after, newStart - 1) ? Math.min(newStart, after.main.endLine) + 1 : [];
  });
}

/** Only a language whose blocks are made by indentation has a token for that, and docstrings. */
function differsInDocstringOnly(before: Entry, after: Entry): boolean {
  const isDocstring = (tokens: readonly string[], index: number): boolean =>
    DOCSTRING.test(tokens[index] ?? "") && /^\t/.test(tokens[index - 1] ?? "");
  const [old, current] = [before, after].map(({ ownTokens }) =>
    ownTokens.filter((_, index) => !isDocstring(ownTokens, index) && !isDocstring(ownTokens, index + 1)),
  );
  return sameLines(old!, current!);
}
