// The uses of a function whose signature changed that no longer fit it.
import { conventionsOf } from "../graph/conventions.ts";
import type { EdgeKind, GraphSymbol } from "../graph/model.ts";
import type { Line } from "../graph/queries/floor/floor.ts";
import { overridesOf, stepsInto } from "../graph/queries/steps.ts";
import { floorUnder } from "../graph/queries/uses.ts";
import { detectLanguage } from "../syntax/detect.ts";
import type { Declaration } from "../syntax/facts.ts";
import { isTestPath } from "../syntax/test-path.ts";
import { sameLines } from "../text/compare.ts";
import { isFunction } from "../zoom/outline.ts";
import {
  type CallSite,
  callsAt,
  fitsShapeOf,
  type Misfit,
  misfitOf,
  misfitOfAnyCall,
  passedBy,
  type Refit,
} from "./calls.ts";
import type { DeclarationChange } from "./declarations.ts";
import type { Entry } from "./entries.ts";
import { LIKELIHOOD } from "./lost-uses.ts";
import type { StaleGroup, StaleUse } from "./model.ts";
import { dialectOf, outerIndex, signatureOf } from "./signatures.ts";
import type { Workspace } from "./workspace.ts";

/** One header that is gone, with the way from it to each header that the name has now. */
export interface HeaderChange {
  readonly before: Declaration;
  readonly after: Declaration;
  readonly refits: readonly Refit[];
}

interface Use extends Line {
  readonly kind: EdgeKind | undefined;
  readonly isProved: boolean;
  /** How it spells what it calls, which for a constructor is a class. */
  readonly names: readonly string[];
}

interface FittingCall {
  readonly use: Use;
  readonly call: CallSite;
  readonly isUpdated: boolean;
}

const FEW_CALLS: number = 3;
const LIGHTEST_FIRST: readonly (Misfit["weight"] | undefined)[] = [undefined, "may differ", "differs", "breaks"];
const MAX_OVERLOADS: number = 50;

export function headerChangesOf(
  { before, after, isEdited }: DeclarationChange,
  renames: Refit["renames"],
): HeaderChange[] {
  if (!before || !after || !isEdited || !isFunction(before.main) || !isFunction(after.main)) return [];
  const hasOverloads = conventionsOf(after.source.language.id).overloads !== undefined;
  const [olds, currents] = [before, after].map((entry) =>
    (hasOverloads ? entry.declarations.slice(0, MAX_OVERLOADS) : [entry.main]).map((declaration) => ({
      declaration,
      signature: signatureOf(entry.source, declaration),
    })),
  );
  const hints = (): Refit["types"] => (sameLines(bodyOf(before), bodyOf(after)) ? "described" : "hinted");
  const types = dialectOf(after.source.language).typesAreUnchecked ? hints() : "checked";
  const lacks = (side: typeof olds, key: string): boolean => !side!.some(({ signature }) => signature.key === key);
  const fresh = currents!.find(({ signature }) => lacks(olds, signature.key)) ?? currents![0]!;
  return olds!
    .filter(({ signature }) => lacks(currents, signature.key))
    .map(({ declaration, signature }) => ({
      before: declaration,
      after: fresh.declaration,
      refits: [...new Set([fresh, ...currents!])].map((current) => ({
        before: signature,
        after: current.signature,
        types,
        renames,
      })),
    }));
}

export function misfitUses(
  workspace: Workspace,
  headers: ReadonlyMap<DeclarationChange, readonly HeaderChange[]>,
): Map<DeclarationChange, StaleGroup> {
  // Which overload a call meant is known only in the old graph.
  const overloaded = [...headers].filter(
    ([{ after }]) => conventionsOf(after!.source.language.id).overloads !== undefined,
  );
  const oldUses = workspace.asBefore(
    overloaded.map(([{ before }]) => before!.source.change),
    () =>
      new Map(
        overloaded.flatMap(([{ before }, all]) =>
          all.map((header) => [header, provedUses(workspace, workspace.symbolOf(before!, header.before))] as const),
        ),
      ),
  );
  const groups = new Map<DeclarationChange, StaleGroup>();
  for (const [change, all] of headers) {
    const uses = all.flatMap((header) => {
      const symbol = workspace.symbolOf(change.after!, header.after);
      if (!symbol) return [];
      const proved = oldUses.get(header) ?? provedUses(workspace, symbol);
      return [
        ...staleCalls(workspace, symbol, header, proved),
        ...staleOverrides(workspace, symbol, header.refits[0]!),
      ];
    });
    groups.set(change, { name: change.after!.qualifiedName, cause: "has a new signature", uses });
  }
  return groups;
}

function provedUses(workspace: Workspace, symbol: GraphSymbol | undefined): Use[] {
  const { graph } = workspace.project;
  return (symbol ? stepsInto(graph, symbol.id) : []).flatMap(({ edge, via }) => {
    const place = workspace.placeNow(edge);
    const names = [...spellingsOf(symbol!), graph.symbol(edge.to!)!.name];
    return place ? { ...place, kind: edge.kind, isProved: via === undefined, names } : [];
  });
}

function spellingsOf({ id, name, kind }: GraphSymbol): string[] {
  const word = name.match(/[\p{L}\p{N}_$]+/gu)?.at(-1) ?? name;
  return kind === "constructor" ? [word, /([^#.]*)\.[^.]*$/.exec(id)?.[1] ?? word, "super", "new"] : [word];
}

function staleCalls(
  workspace: Workspace,
  symbol: GraphSymbol,
  { refits }: HeaderChange,
  proved: readonly Use[],
): StaleUse[] {
  const { project } = workspace;
  const [refit] = refits as [Refit];
  const anyMisfit = lightest(refits.map(misfitOfAnyCall));
  const isHidden = isNarrowed(refit);
  const keepsNames = refit.before.parameters?.every(({ name }) =>
    refit.after.parameters?.some((each) => each.name === name),
  );
  const possible =
    anyMisfit || !keepsNames ? floorUnder(project, symbol, stepsInto(project.graph, symbol.id)).possible : [];
  const doubted = possible
    .filter(({ likelihood }) => likelihood >= LIKELIHOOD.plausible)
    .map(({ file, line, kind }) => ({ file, line, kind, isProved: false, names: spellingsOf(symbol) }));

  const stale: StaleUse[] = [];
  const fitting: FittingCall[] = [];
  const note = ({ file, line, isProved, names }: Use, { weight, fault }: Misfit): number =>
    stale.push({
      file,
      line,
      text: workspace.textAt({ file, line }, names[0]!),
      fault,
      isPossible: !isProved || weight === "may differ",
    });
  for (const use of [...proved, ...doubted]) {
    const { file, line, kind, isProved } = use;
    const isTouched = workspace.isTouched(file, line);
    if (isHidden && isProved && file !== symbol.file && !isTouched)
      note(use, { weight: "may differ", fault: "no longer public" });
    if (kind === "imports") continue;
    const lines = project.linesOf(file);
    const calls = callsAt(detectLanguage(file, { firstLine: lines[0] }), lines, line - 1, use.names);
    // It is passed as a value, or called in a way that cannot be read.
    if (calls.length === 0 && anyMisfit && !isTouched && (isProved || kind === "calls"))
      note({ ...use, isProved: isProved && kind === "calls" }, { ...anyMisfit, fault: "" });
    for (const call of calls) {
      const misfit = lightest(refits.map((each) => misfitOf(call, each)));
      const isUpdated = workspace.isTouched(file, line, call.lastLine + 1);
      if ((isUpdated || !isProved) && misfit && !fitsShapeOf(call, refit.before)) continue;
      if (!misfit) fitting.push({ use, call, isUpdated });
      else if (!isUpdated || misfit.weight === "breaks")
        note(use, isAdapted(workspace, use, call, misfit) ? { ...misfit, weight: "may differ" } : misfit);
    }
  }
  for (const { use, fault } of leftOut(workspace, refit, fitting)) note(use, { weight: "may differ", fault });
  return stale;
}

/** A call of the right shape may have been put right by a change to what it passes or to how its result is used. */
function isAdapted(workspace: Workspace, { file, line, names }: Use, call: CallSite, { weight }: Misfit): boolean {
  const around = workspace.project.graph.symbolAt(file, line);
  const change = workspace.changeOf(file);
  if (weight !== "differs" || !around || !change?.after) return false;
  const written = change.hunks
    .flatMap(({ newStart, newEnd }) =>
      change.after!.lines.slice(Math.max(newStart, around.startLine - 1), Math.min(newEnd, around.endLine)),
    )
    .flatMap((text) => text.match(/[\p{L}\p{N}_$]+/gu) ?? []);
  return call.words.some((word) => !names.includes(word) && written.includes(word));
}

/**
 * A new optional parameter troubles nobody, unless the change looks unfinished: it gave the parameter to some of the old
 * calls and not to the rest, or only to tests although the function has just a few callers.
 */
function leftOut(
  workspace: Workspace,
  { before, after }: Refit,
  fitting: readonly FittingCall[],
): { use: Use; fault: string }[] {
  if ((after.parameters?.length ?? 0) <= (before.parameters?.length ?? 0)) return [];
  const isNew = (name: string): boolean => !before.parameters?.some((each) => each.name === name);
  const passedIn = (calls: readonly FittingCall[]): string[] => [
    ...new Set(calls.flatMap(({ call }) => passedBy(call, after).filter(isNew))),
  ];
  const wasCalled = ({ use: { file, names } }: FittingCall): boolean =>
    workspace.changeOf(file)?.before?.lines.some((text) => names.some((name) => text.includes(`${name}(`))) ?? false;
  const proved = fitting.filter(({ use }) => use.isProved);
  const calls = proved.filter(({ use }) => !isTestPath(use.file));
  const updated = calls.filter(({ isUpdated }) => isUpdated);
  const isForTestsOnly = calls.length <= FEW_CALLS && passedIn(updated).length === 0;
  const passed = passedIn(isForTestsOnly ? proved.filter(({ isUpdated }) => isUpdated) : updated.filter(wasCalled));
  const fault = `still fits, without ${passed.join(", ")}`;
  return passed.length === 0 ? [] : calls.filter(({ isUpdated }) => !isUpdated).map(({ use }) => ({ use, fault }));
}

/** An override must take whatever its base now takes, optional or not. */
function staleOverrides(workspace: Workspace, symbol: GraphSymbol, refit: Refit): StaleUse[] {
  const misfit = misfitOfAnyCall(refit);
  const hasGrown = (refit.after.parameters?.length ?? 0) > (refit.before.parameters?.length ?? 0);
  if (symbol.kind !== "method" || (!hasGrown && (!misfit || misfit.weight === "may differ"))) return [];
  const headerLines = (each: GraphSymbol): number =>
    workspace.project
      .linesOf(each.file)
      .slice(each.line - 1, each.endLine)
      .findIndex((text) => text.includes(")"));
  return overridesOf(workspace.project.graph, symbol)
    .filter(
      (each) =>
        !/\*\*\w|\.\.\.\w/.test(each.signature) &&
        !workspace.isTouched(each.file, each.line, each.line + Math.max(0, headerLines(each))),
    )
    .map(({ file, line }) => ({
      file,
      line,
      text: workspace.textAt({ file, line }, symbol.name),
      fault: "overrides it",
      isPossible: misfit?.weight !== "breaks",
    }));
}

function isNarrowed({ before, after }: Refit): boolean {
  const isLost = (word: string): boolean => before.modifiers.has(word) && !after.modifiers.has(word);
  return (
    ["export", "pub", "public"].some(isLost) || (after.modifiers.has("private") && !before.modifiers.has("private"))
  );
}

/** A call needs to fit only one overload. Of equal misfits, the first counts. */
function lightest(misfits: readonly (Misfit | undefined)[]): Misfit | undefined {
  return misfits.reduce((a, b) => (LIGHTEST_FIRST.indexOf(b?.weight) < LIGHTEST_FIRST.indexOf(a?.weight) ? b : a));
}

/** Of a Python function. */
function bodyOf({ ownTokens }: Entry): string[] {
  return ownTokens.slice(outerIndex(ownTokens, ":"));
}
