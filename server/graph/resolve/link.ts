// Resolves every site of one file.
import { SITE_KINDS, Sites, Tables, Terms } from "../../syntax/usage/summary.ts";
import { Op } from "../../syntax/usage/terms.ts";
import { DIRECT, type GraphFile, type Links, OUTCOME_BITS, Outcome, type Place } from "../file.ts";
import { Key } from "../keys.ts";
import { Evaluator } from "./evaluator.ts";
import { inferMethod } from "./infer.ts";
import { MISSING, type Named, OPAQUE, UNBOUND, UNTYPED, type Value } from "./values.ts";
import { View, type Workspace } from "./view.ts";

const IMPORTS = SITE_KINDS.indexOf("imports");
const CALLS = SITE_KINDS.indexOf("calls");

export function link(workspace: Workspace, file: GraphFile): Links {
  const { summary } = file;
  const evaluator = new Evaluator(new View(workspace));
  const count = summary.count(Sites.term);
  const files = new Map<GraphFile, number>();
  const outcomes = count < 2 ** (16 - OUTCOME_BITS) ? new Uint16Array(count) : new Uint32Array(count);
  const symbols = new Uint32Array(count);
  const packages: [number, string][] = [];
  const guesses: number[] = [];
  let edgeCount = 0;
  const point = (site: number, target: Place, outcome: number): void => {
    if (!files.has(target.file)) files.set(target.file, files.size);
    if (target.symbol < 0) evaluator.view.topics.add(target.file.topic);
    else evaluator.view.readSymbol(target);
    outcomes[site] = (files.get(target.file)! << OUTCOME_BITS) | outcome;
    symbols[site] = target.symbol + 1;
    edgeCount++;
  };

  for (let site = 0; site < count; site++) {
    const kind = summary.get(Sites.kind, site);
    const value = denoted(evaluator, file, site);
    if (value.is === "symbol")
      point(site, value, Outcome[value.resolution] | (value.direct && kind === CALLS ? DIRECT : 0));
    else if (kind === IMPORTS && (value.is === "module" || value.is === "space") && value.file)
      point(site, { file: value.file, symbol: -1 }, Outcome.static);
    else outcomes[site] = outcomeOf(value, kind === IMPORTS);
    const from = kind === IMPORTS && packageOf(evaluator.view, value);
    if (from) packages.push([site, from]);
    if (kind === CALLS && value === UNTYPED) guesses.push(site);
  }
  const inReach = new Set([file, ...files.keys()]);
  for (const site of guesses) {
    const method = inferMethod(evaluator.view, file, summary.writtenName(summary.get(Sites.term, site)), inReach);
    if (method) point(site, method, Outcome.inferred);
  }
  const { topics, names } = evaluator.view;
  return {
    files: [...files.keys()],
    outcomes,
    symbols,
    edgeCount,
    packages,
    topics: [...topics],
    names: Int32Array.from(names).sort(),
  };
}

function denoted(evaluator: Evaluator, file: GraphFile, site: number): Value {
  evaluator.nextSite();
  const { summary } = file;
  const frame = evaluator.frameOf(file);
  const term = summary.get(Sites.term, site);
  const op = summary.get(Terms.op, term);
  const value = op === Op.call ? evaluator.callee(frame, term) : evaluator.evaluate(frame, term);
  const kind = SITE_KINDS[summary.get(Sites.kind, site)];
  if (kind === "imports" || kind === "references") return value;
  // In `class Base(Base)` the base is an earlier thing of that name.
  if (
    kind !== "calls" &&
    value.is === "symbol" &&
    value.file === file &&
    value.symbol === summary.get(Sites.from, site) - 1
  )
    return OPAQUE;
  // `super(…)`, `cls(…)` and `Self { … }` name a class without naming it.
  const type = value.is === "super" ? evaluator.basesOf(value.of)[0] : evaluator.wholeModule(value);
  if (type?.is !== "table" || (type.instance && op === Op.call && value.is !== "super")) return type ?? value;
  const symbol = type.file.summary.get(Tables.symbol, type.table) - 1;
  return symbol >= 0 ? ({ is: "symbol", file: type.file, symbol, resolution: "typed" } satisfies Named) : type;
}

function packageOf(view: View, value: Value): string | undefined {
  if (value.is === "space") return view.exists(Key.space(value.family, value.name)) ? undefined : value.name;
  return value.is === "library" ? value.package : undefined;
}

function outcomeOf(value: Value, isImport: boolean): Outcome {
  if (value === MISSING) return Outcome.missing;
  if (isImport) return Outcome.none;
  if (value === UNBOUND) return Outcome.unknownName;
  const isUnsure =
    value.is === "untyped" ||
    value.is === "opaque" ||
    (value.is === "either" && value.parts.some(({ is }) => is === "symbol"));
  return isUnsure ? Outcome.unknownMember : Outcome.none;
}
