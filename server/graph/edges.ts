// Reads edges out of a file's sites and links.
import { SITE_KINDS, Sites, Symbols, Terms } from "../syntax/usage/summary.ts";
import { isTypeKind } from "../syntax/usage/symbols.ts";
import { Op } from "../syntax/usage/terms.ts";
import { DIRECT, type GraphFile, type Links, OUTCOME_BITS, OUTCOME_MASK, Outcome, type Place } from "./file.ts";
import { dataName } from "./keys.ts";
import type { Edge, EdgeKind } from "./model.ts";
import { drivesThroughPort } from "./ports.ts";
import type { Registry } from "./registry.ts";

const RESOLUTIONS = ["static", "typed", "inferred"] as const;

export function targetOf({ files, outcomes, symbols }: Links, site: number): Place | undefined {
  const outcome = outcomes[site]!;
  return (outcome & OUTCOME_MASK) <= Outcome.inferred
    ? { file: files[outcome >>> OUTCOME_BITS]!, symbol: symbols[site]! - 1 }
    : undefined;
}

/** The edge of a site, unless it leads to a library or to something that is no symbol. */
export function edgeAt(names: Registry, file: GraphFile, links: Links, site: number): Edge | undefined {
  const { summary, path } = file;
  const outcome = links.outcomes[site]! & OUTCOME_MASK;
  if (outcome === Outcome.none) return undefined;
  const source = summary.get(Sites.from, site) - 1;
  const from = file.idOf(source);
  const line = summary.get(Sites.line, site);
  const written = SITE_KINDS[summary.get(Sites.kind, site)]!;
  const kind = written === "writes" ? "references" : written;
  const target = targetOf(links, site);
  if (target) {
    const edge: Edge = {
      from,
      to: target.file.idOf(target.symbol),
      kind: refine(kind, { file, symbol: source }, target),
      resolution: RESOLUTIONS[outcome]!,
      file: path,
      line,
    };
    if (written === "writes" && edge.to!.endsWith("=")) return { ...edge, kind: "calls" };
    const isWrite = written === "writes" || drivesThroughPort(file, site, (at) => targetOf(links, at));
    if (isWrite) return { ...edge, access: "write" };
    if (edge.kind === "references" && holdsValue(target)) return { ...edge, access: "read" };
    return links.outcomes[site]! & DIRECT ? { ...edge, direct: true } : edge;
  }
  const term = summary.get(Sites.term, site);
  const name = summary.writtenName(term);
  const isOurs =
    outcome === Outcome.missing ||
    mayBeOurs(names, file, name, outcome === Outcome.unknownName) ||
    (kind === "references" && names.providers(dataName(name)).some(({ family }) => family === file.family));
  const isField = kind === "references" && outcome === Outcome.unknownMember && summary.get(Terms.op, term) === Op.name;
  return isOurs && name && !isField
    ? { from, to: null, name, kind, resolution: "unresolved", file: path, line }
    : undefined;
}

function holdsValue({ file, symbol }: Place): boolean {
  return symbol >= 0 && /^(?:field|variable|constant)$/.test(file.summary.kindOf(symbol));
}

function mayBeOurs(names: Registry, { family, conventions }: GraphFile, name: string, isBare: boolean): boolean {
  return names.providers(name).some((file) => {
    if (file.family !== family) return false;
    return (
      !isBare ||
      !conventions.needsReceiver ||
      file.symbolsWith(Symbols.name, name).some((symbol) => file.summary.kindOf(symbol) !== "method")
    );
  });
}

/** What only the target can tell: a Go conversion is no call, and a class implements an interface in its bases. */
function refine(kind: EdgeKind, source: Place, target: Place): EdgeKind {
  if (target.symbol < 0) return kind;
  // To call what a field holds, or to derive from it, is to read the field.
  if (kind !== "imports" && target.file.summary.is("data", target.symbol) && holdsValue(target)) return "references";
  if (source.symbol < 0) return kind;
  const targetKind = target.file.summary.kindOf(target.symbol);
  if (kind === "calls" && source.file.conventions.callsConvert && isTypeKind(targetKind)) return "references";
  const isImplemented = targetKind === "interface" && source.file.summary.kindOf(source.symbol) !== "interface";
  return kind === "extends" && isImplemented && !source.file.conventions.statesImplements ? "implements" : kind;
}
