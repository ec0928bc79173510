import { compareText } from "../graph/queries/answer.ts";
import { lineKey } from "../graph/queries/floor/floor.ts";
import { isTestPath } from "../syntax/test-path.ts";
import { sameLines } from "../text/compare.ts";
import { isFunction } from "../zoom/outline.ts";
import { sizeOf } from "../zoom/text.ts";
import { compareDeclarations, type DeclarationChange } from "./declarations.ts";
import { describeChange } from "./describe.ts";
import { sourceOf, topLevelTokens } from "./entries.ts";
import { isRenamed } from "./file-pairs.ts";
import { hunkRows } from "./hunks.ts";
import { lostUses } from "./lost-uses.ts";
import { type HeaderChange, headerChangesOf, misfitUses } from "./misfit-uses.ts";
import {
  CONFLICT,
  type DeclarationFinding,
  type FileChange,
  type FileFinding,
  type Findings,
  type StaleGroup,
  type StaleUse,
} from "./model.ts";
import { type Tested, testsOfChange } from "./tests.ts";
import type { Workspace } from "./workspace.ts";

/** What the largest budget could show. */
const MAX_HUNK_CHARACTERS: number = 40_000;

interface Impact {
  readonly changes: DeclarationChange[];
  readonly headers: Map<DeclarationChange, HeaderChange[]>;
  readonly groups: [cause: DeclarationChange | string, group: StaleGroup][];
}

/** Only the first part of a review. */
export function staleUsesOf(workspace: Workspace, within: readonly FileChange[]): StaleGroup[] {
  return inOrder(impactOf(workspace, within).groups.map(([, group]) => group));
}

/** `within` are the files under review. The workspace's other changed files only count as updated callers. */
export function findingsOf(workspace: Workspace, within: readonly FileChange[]): Findings {
  const { changes, headers, groups } = impactOf(workspace, within);
  const usesLeft = new Map<unknown, StaleUse[]>();
  for (const [cause, { uses }] of groups) usesLeft.set(cause, [...(usesLeft.get(cause) ?? []), ...uses]);
  const described = changes.map((change): [DeclarationChange, DeclarationFinding] => {
    const uses = usesLeft.get(change) ?? [];
    const possible = uses.filter(({ isPossible }) => isPossible).length;
    const consequences = {
      header: headers.get(change)?.[0],
      wereUsesSought: usesLeft.has(change),
      proved: uses.length - possible,
      possible,
    };
    return [change, describeChange(workspace, change, consequences)];
  });
  described.sort(([, a], [, b]) => b.risk - a.risk || compareText(a.file, b.file) || a.line - b.line);
  const declarations = described.map(([, finding]) => finding);
  const edited = described.filter(([, { remarks }]) => !remarks.includes("docstring only")).map(([change]) => change);
  return {
    files: fileFindings(within, declarations),
    stale: inOrder(groups.map(([, group]) => group)),
    declarations,
    tests: testsOfChange(workspace, testedBy(workspace, edited), within),
  };
}

function impactOf(workspace: Workspace, within: readonly FileChange[]): Impact {
  const changes = compareDeclarations(within);
  const renames = new Map(
    changes.flatMap(({ status, before, after }) =>
      status === "renamed" ? [[before!.main.name, after!.main.name] as const] : [],
    ),
  );
  const headers = new Map(
    changes.map((change) => [change, headerChangesOf(change, renames)] as const).filter(([, { length }]) => length > 0),
  );
  return { changes, headers, groups: [...lostUses(workspace, changes, within), ...misfitUses(workspace, headers)] };
}

/** Each line once, under the first change that is proved to have left it behind. */
function inOrder(groups: readonly StaleGroup[]): StaleGroup[] {
  const all = groups.flatMap(({ uses }) => uses);
  const kept = new Map(
    [...all.filter(({ isPossible }) => !isPossible), ...all].reverse().map((use) => [lineKey(use), use]),
  );
  const weightOf = ({ uses }: StaleGroup): number => uses.filter(({ isPossible }) => !isPossible).length;
  return groups
    .map((group) => {
      const uses = group.uses.filter((use) => kept.get(lineKey(use)) === use);
      const proved = uses.filter(({ isPossible }) => !isPossible);
      proved.sort(
        (a, b) =>
          Number(isTestPath(a.file)) - Number(isTestPath(b.file)) || compareText(a.file, b.file) || a.line - b.line,
      );
      return { ...group, uses: [...proved, ...uses.filter(({ isPossible }) => isPossible)] };
    })
    .filter(({ uses }) => uses.length > 0)
    .sort((a, b) => weightOf(b) - weightOf(a));
}

/** A function within another is tested through that. */
function testedBy(workspace: Workspace, changes: readonly DeclarationChange[]): Tested[] {
  const entries = changes.flatMap(({ status, after, isEdited, members }) =>
    after && (isEdited || status === "renamed") ? [after, ...members].map((entry) => entry.host ?? entry) : [],
  );
  return [...new Set(entries)].flatMap((entry) => {
    const symbol = workspace.symbolOf(entry);
    if (!symbol || symbol.isTestCase) return [];
    return { name: entry.qualifiedName, symbol, isFunction: isFunction(entry.main) && symbol.nodeKind !== "test" };
  });
}

/** Conflicts, then the files of the riskiest declarations, then other code, then the rest. */
function fileFindings(files: readonly FileChange[], declarations: readonly DeclarationFinding[]): FileFinding[] {
  const risks = new Map(declarations.toReversed().map(({ file, risk }) => [file, 1 + risk]));
  const riskOf = ({ file, marks, after }: FileChange): number =>
    marks.some((mark) => mark.startsWith(CONFLICT)) ? Infinity : (risks.get(file) ?? (after?.facts ? 0.5 : 0));
  let room = MAX_HUNK_CHARACTERS;
  return files
    .toSorted((a, b) => riskOf(b) - riskOf(a) || compareText(a.file, b.file))
    .map((change) => {
      const { file, before, after, hunks } = change;
      // A deleted file's text, and that of one which a program wrote, would tell nothing.
      const isTelling = after !== undefined && !change.marks.includes("generated");
      const rows = !isTelling ? [] : room > 0 ? hunkRows(change) : undefined;
      room -= sizeOf(rows?.flat() ?? []);
      const origin = isRenamed(change)
        ? `renamed from ${before!.file}`
        : before && !after
          ? "deleted"
          : after && !before
            ? "new"
            : [];
      return {
        file,
        marks: [origin, change.marks, !risks.has(file) && isLayoutOnly(change) ? "comments or layout" : []].flat(),
        added: hunks.reduce((sum, { newStart, newEnd }) => sum + newEnd - newStart, 0),
        removed: hunks.reduce((sum, { start, end }) => sum + end - start, 0),
        hunks: rows ?? [],
        hunkCount: (rows ?? hunks).length,
      };
    });
}

function isLayoutOnly(change: FileChange): boolean {
  const [before, after] = [change.before, change.after].map((version) => sourceOf(change, version));
  return (
    before !== undefined &&
    after !== undefined &&
    change.hunks.length > 0 &&
    sameLines(topLevelTokens(before), topLevelTokens(after))
  );
}
