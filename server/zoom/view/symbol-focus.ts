// From a name that someone typed to the declaration that they mean.
import { UserError } from "../../../protocol/errors.ts";
import type { Declaration, Facts } from "../../syntax/facts.ts";
import { shorten } from "../../text/shortening.ts";
import { qualifiedNames, rangeOf } from "../outline.ts";
import type { Focus } from "./focus.ts";
import { showRange } from "./rows.ts";

interface Named {
  readonly declaration: Declaration;
  readonly parent: Declaration | undefined;
  readonly qualifiedName: string;
  readonly index: number;
}

/** Gives how well a name resembles `query`, lower for better, or nothing if it does not. */
type NameMatcher = (query: string) => (name: string) => number | undefined;

const MAX_CANDIDATES = 12;
const MAX_OVERLOADS = 100;
const MAX_SIGNATURE_LENGTH = 80;
const MAX_PLACE_LENGTH = 300;

/**
 * The declaration that `symbol` names, and among several the nearest to `line`.
 * Nothing if there is none; an error that lists them if there are several.
 */
export function focusOnSymbol(facts: Facts, symbol: string, line?: number): Focus | undefined {
  const all = namedIn(facts);
  const byName = all.filter(nameTest(symbol));
  const found = byName.length > 0 ? byName : all.filter(({ declaration }) => declaration.label === symbol);
  if (found.length === 0) return undefined;
  const declarations = found.map(({ declaration }) => declaration);
  if (line !== undefined) {
    const nearest = nearestTo(line, declarations);
    return { ...nearest, namesakes: declarations.filter((other) => other !== nearest.declaration) };
  }

  // A whole name must win over a member of that name, or there would be no way to ask for it.
  const matches = preferring(
    found,
    ({ qualifiedName }) => dotted(qualifiedName) === dotted(symbol),
    ({ declaration }) => declaration.kind !== "impl",
    ({ parent }) => parent?.kind !== "interface" && parent?.kind !== "trait",
  );
  if (areOneThing(matches)) {
    const { declaration } = matches.at(-1)!;
    const namesakes = declarations.toSpliced(found.indexOf(matches[0]!), matches.length);
    return { range: [matches[0]!.declaration.startLine, declaration.endLine], declaration, namesakes, isNamed: true };
  }
  throw new UserError(
    `${matches.length} declarations match "${symbol}". Give a qualified name, or a line too:\n${listNamed(matches)}`,
  );
}

export function unknownSymbol(facts: Facts, symbol: string, path: string, matcher: NameMatcher): UserError {
  const fitOf = matcher(dotted(symbol).split(".").at(-1) || symbol);
  const near = namedIn(facts)
    .map((named) => ({ ...named, fit: fitOf(named.declaration.name) }))
    .filter(({ fit }) => fit !== undefined)
    .sort((a, b) => a.fit! - b.fit!);
  const advice =
    near.length > 0
      ? `Near names:\n${listNamed(near)}`
      : "Leave out symbol for its outline, or path to search the workspace.";
  return new UserError(`No declaration in ${path} is named "${symbol}". ${advice}`);
}

/** Whether a qualified name is `symbol` or ends in it. Any language's separators will do. */
function nameTest(symbol: string): (named: { readonly qualifiedName: string }) => boolean {
  const wanted = dotted(symbol);
  // A Rust trait's method is asked for as `Box.show`, and declared in `impl Show for Box`.
  const endings = [`.${wanted}`, ` for ${wanted}`];
  return ({ qualifiedName }) => endings.some((ending) => `.${dotted(qualifiedName)}`.endsWith(ending));
}

/** Narrows `items` by each preference in turn, passing over one that would leave none. */
function preferring<T>(items: T[], ...preferences: ((item: T) => boolean)[]): T[] {
  return preferences.reduce((left, isPreferred) => (left.some(isPreferred) ? left.filter(isPreferred) : left), items);
}

export function listCandidates(candidates: readonly { place: string; signature: string }[]): string {
  const rows = candidates
    .slice(0, MAX_CANDIDATES)
    .map(({ place, signature }) => `${shorten(place, MAX_PLACE_LENGTH)}: ${shorten(signature, MAX_SIGNATURE_LENGTH)}`);
  if (candidates.length > rows.length) rows.push(`… and ${candidates.length - rows.length} more`);
  return rows.join("\n");
}

function listNamed(named: readonly Named[]): string {
  return listCandidates(
    named.map(({ declaration, qualifiedName }) => ({
      place: `${showRange(rangeOf(declaration))} ${qualifiedName}`,
      signature: declaration.signature,
    })),
  );
}

function namedIn(facts: Facts): Named[] {
  const latestByDepth: Declaration[] = [];
  return qualifiedNames(facts).map((qualifiedName, index) => {
    const declaration = facts.declarations[index]!;
    latestByDepth[declaration.depth] = declaration;
    return { declaration, parent: latestByDepth[declaration.depth - 1], qualifiedName, index };
  });
}

function dotted(name: string): string {
  return name
    .trim()
    .replace(/(?<=\w)\(\)$/, "")
    .replace(/(?<=\w)(?:::|->|[#:\\])(?=[\w~])/g, ".");
}

function nearestTo(line: number, declarations: readonly Declaration[]): Focus {
  const distance = ({ startLine, endLine }: Declaration): number => Math.max(0, startLine - line, line - endLine);
  const declaration = declarations.reduce((best, next) => (distance(next) <= distance(best) ? next : best));
  const isInBody = distance(declaration) === 0 && line > declaration.line;
  return { range: rangeOf(declaration), declaration, isNamed: true, ...(isInBody && { point: [line, line] }) };
}

/** One declaration, or neighbours of one name, like overloads or a getter and its setter, which are read together. */
function areOneThing(matches: readonly Named[]): boolean {
  const first = matches[0]!;
  return (
    matches.length <= MAX_OVERLOADS &&
    matches.every(
      ({ qualifiedName, index }, offset) => qualifiedName === first.qualifiedName && index === first.index + offset,
    )
  );
}
