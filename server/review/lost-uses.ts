// The uses of what is no longer there: removed, renamed or moved declarations, fields, and files.
import { familyOf } from "../graph/families.ts";
import type { GraphSymbol } from "../graph/model.ts";
import { baseOf, stemOf } from "../graph/paths.ts";
import { floorOf, type Line, lineKey } from "../graph/queries/floor/floor.ts";
import { provesLibrary } from "../graph/queries/floor/libraries.ts";
import { type Subject, subjectOf } from "../graph/queries/floor/subject.ts";
import { overridesOf } from "../graph/queries/steps.ts";
import { Summary, Symbols } from "../syntax/usage/summary.ts";
import type { DeclarationChange } from "./declarations.ts";
import type { Entry } from "./entries.ts";
import { isRenamed } from "./file-pairs.ts";
import type { FileChange, StaleGroup, StaleUse } from "./model.ts";
import type { Workspace } from "./workspace.ts";

/** What was there, as the old graph knows it. */
interface Loss {
  readonly name: string;
  readonly cause: string;
  readonly proved: (Line & { name: string; fault?: string })[];
  /** Whose unproved uses count too, if they are at least this likely. */
  readonly subject?: Subject | undefined;
  readonly leastLikelihood: number;
  readonly change?: DeclarationChange;
}

/** Below the first, an occurrence is most unlikely. A field's name is often a common word, so it needs the second. */
export const LIKELIHOOD = { plausible: 0.1, likely: 0.5 } as const;

export function lostUses(
  workspace: Workspace,
  changes: readonly DeclarationChange[],
  within: readonly FileChange[],
): [cause: DeclarationChange | string, group: StaleGroup][] {
  const gone = changes.filter(isLoss);
  const vacated = within.filter((file) => file.before?.summary && (!file.after || isRenamed(file)));
  const fields = new Map(within.map((file) => [file, lostDataIds(file)]));
  const files = new Set([
    ...gone.flatMap(({ before, after }) => [before!.source.change, after?.source.change ?? []].flat()),
    ...vacated,
    ...within.filter((file) => fields.get(file)!.length > 0),
  ]);
  const { graph } = workspace.project;
  const losses = workspace.asBefore(files, (): Loss[] => [
    ...vacated.map((file) => lossOfFile(workspace, file)),
    ...gone.map((change) => lossOf(workspace, change)),
    ...[...fields.values()].flat().flatMap((id) => {
      const symbol = graph.symbol(id);
      if (!symbol) return [];
      const [name, subject] = [id.slice(symbol.file.length + 1), subjectOf(workspace.project, symbol)];
      return {
        name,
        cause: "was removed",
        proved: provedUses(workspace, symbol),
        subject,
        leastLikelihood: LIKELIHOOD.likely,
      };
    }),
  ]);
  return losses.map((loss) => [
    loss.change ?? loss.name,
    { name: loss.name, cause: loss.cause, uses: staleUses(workspace, loss) },
  ]);
}

function isLoss({ status, before, after }: DeclarationChange): boolean {
  if (!before || status === "modified") return false;
  // An object is still made, compared or printed without these.
  if (before.main.kind === "constructor" || /^__\w+__$/.test(before.main.name)) return false;
  return before.qualifiedName !== after?.qualifiedName || before.source.file !== after.source.file;
}

/** The fields and variables, which no outline has, that a file has lost while it kept their type. */
function lostDataIds({ before, after }: FileChange): string[] {
  if (!before?.summary || after?.facts?.note) return [];
  const idsOf = (summary: Summary): string[] =>
    Array.from({ length: summary.count(Symbols.id) }, (_, symbol) => summary.getString(Symbols.id, symbol));
  const old = new Summary(before.summary);
  const kept = new Set(after?.summary ? idsOf(new Summary(after.summary)) : []);
  return idsOf(old).flatMap((id, symbol) => {
    const owner = id.slice(0, Math.max(0, id.lastIndexOf(".")));
    return old.is("data", symbol) && !kept.has(id) && (owner === "" || kept.has(owner)) ? `${before.file}#${id}` : [];
  });
}

function lossOfFile(workspace: Workspace, { file, before, after }: FileChange): Loss {
  const imports = workspace.project.graph.edgesTo(before!.file).flatMap((edge) => workspace.placeNow(edge) ?? []);
  const proved = imports.map((place) => ({ ...place, name: "" }));
  return { name: before!.file, cause: after ? `is now ${file}` : "was deleted", proved, leastLikelihood: Infinity };
}

function lossOf(workspace: Workspace, change: DeclarationChange): Loss {
  const { status, before, after, members } = change as DeclarationChange & { before: Entry };
  const symbolsOf = (entry: Entry): GraphSymbol[] =>
    entry.declarations.flatMap((each) => workspace.symbolOf(entry, each) ?? []);
  const own = symbolsOf(before);
  const proved: Loss["proved"] = [...own, ...members.flatMap(symbolsOf)].flatMap((symbol) =>
    provedUses(workspace, symbol),
  );
  if (status === "renamed" && own[0]?.kind === "method") {
    const overrides = overridesOf(workspace.project.graph, own[0]).flatMap((each) => workspace.placeNow(each) ?? []);
    proved.push(...overrides.map((place) => ({ ...place, name: before.main.name, fault: "overrides it" })));
  }
  const place = after && (after.source.file === before.source.file ? after.qualifiedName : after.source.file);
  return {
    name: before.qualifiedName,
    cause: !after ? "was removed" : status === "renamed" ? `is now ${after.qualifiedName}` : `moved to ${place}`,
    proved,
    subject: own[0] && !own[0].isTestCase ? subjectOf(workspace.project, own[0]) : undefined,
    // What kept its name is still what an unproved use may mean.
    leastLikelihood: before.main.name === after?.main.name ? Infinity : LIKELIHOOD.plausible,
    change,
  };
}

function provedUses(workspace: Workspace, { id, name }: GraphSymbol): Loss["proved"] {
  return workspace.project.graph.edgesTo(id).flatMap((edge) => {
    const place = workspace.placeNow(edge);
    return place ? { ...place, name } : [];
  });
}

function staleUses(workspace: Workspace, { proved, subject, leastLikelihood, change }: Loss): StaleUse[] {
  const uses: StaleUse[] = proved.flatMap(({ name, fault, ...place }) => {
    const state = fault ? "broken" : stateNow(workspace, place, name);
    return state === "mended"
      ? []
      : { ...place, text: workspace.textAt(place, name), isPossible: state !== "broken", fault };
  });
  if (!subject) return uses;
  const { file: home } = subject.symbol!;
  // A string that names the old module, as one that is given to a mock does.
  const oldPath = `${baseOf(stemOf(home))}.${subject.name}`;
  const isLocal = change?.before?.host !== undefined;
  for (const { file, line, likelihood } of floorOf(workspace.project, subject, new Set(proved.map(lineKey))).possible) {
    const text = workspace.textAt({ file, line }, subject.name);
    const hasLeft = change?.after?.source.file !== home && text.includes(oldPath);
    if ((likelihood >= leastLikelihood || hasLeft) && (!isLocal || file === home))
      uses.push({ file, line, text, isPossible: true });
  }
  return uses;
}

/** An untouched line may have been mended elsewhere: by a new import, a re-export or an inherited method. */
function stateNow({ project }: Workspace, { file, line }: Line, name: string): "mended" | "broken" | "unknown" {
  const { graph } = project;
  const sites =
    (name && graph.namingsIn(file, name)?.sites.filter((site) => site.line === line && !site.specifier)) || [];
  if (sites.length === 0) {
    // It is written under another name, or is the import of a file.
    const edges = graph.edgesIn(file, line, line).filter(({ kind }) => name !== "" || kind === "imports");
    if (name === "") return edges.some(({ to }) => to !== null) ? "mended" : "broken";
    return edges.some(({ to }) => to === null) ? "broken" : "mended";
  }
  const family = familyOf(graph.languageOf(file)!);
  const states = sites.map(({ meaning }) => {
    if (meaning.is === "symbol") return meaning.isGuess ? "unknown" : "mended";
    if (meaning.is !== "library")
      return meaning.is === "other" ? "mended" : meaning.is === "inherited" ? "unknown" : "broken";
    return meaning.package !== undefined && provesLibrary(project, family, meaning) ? "mended" : "broken";
  });
  return states.includes("broken") ? "broken" : states.includes("unknown") ? "unknown" : "mended";
}
