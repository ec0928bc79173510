// What a newcomer should be told that a file declares, judged from its text alone.

import type { Declaration } from "../../syntax/facts.ts";
import { shorten } from "../../text/shortening.ts";
import type { Analysis } from "../analysis.ts";
import { isFunction, isValue, lengthOf, nest, type OutlineNode, ownName } from "../outline.ts";
import { strengthOf } from "../positions.ts";

export interface MainDeclaration {
  name: string;
  /** The language's word for its kind. Functions, being the most, go without. */
  keyword: string | undefined;
  line: number;
  strength: number;
  /** Of a class or the like: its strongest members, strongest first. */
  members: MainDeclaration[];
}

export interface MainDeclarations {
  /** The strongest of the top-level ones, strongest first. */
  main: MainDeclaration[];
  mainCount: number;
}

/** More than a row names, as the use that other files make of them reorders them. */
const MAX_MAIN = 40;
const MAX_MEMBERS = 12;
const MAX_NAME_LENGTH = 60;
const MAX_WRAPPERS = 8;
const PRIVATE_WEIGHT = 0.4;
const DETAIL_WEIGHT = 0.7;
const PUBLIC_MARK = /^(export|pub|public)\b/;
const PRIVATE_MARK = /^(private|fileprivate|protected|local)\b|^\(defn- /;
const TEST_MODULE = /^tests?$/;

export function mainDeclarations(analysis: Analysis): MainDeclarations {
  const roots = nest(analysis.facts.declarations).flatMap(unwrapped);
  const main = ranked(analysis, roots, true);
  return {
    main: main.slice(0, MAX_MAIN),
    mainCount: main.length,
  };
}

/** Sees through the modules and namespaces that only wrap types, and leaves out those that declare nothing of use. */
function unwrapped(node: OutlineNode): OutlineNode[] {
  const { declaration, members } = node;
  if (!isModule(declaration)) return [node];
  if (lengthOf(declaration) === 1 || TEST_MODULE.test(declaration.name)) return [];
  const first = members[0]?.declaration;
  const wraps = declaration.kind === "namespace" || (first && (isModule(first) || first.kind === "class"));
  return wraps && declaration.depth < MAX_WRAPPERS ? members.flatMap(unwrapped) : [node];
}

function isModule({ kind }: Declaration): boolean {
  return kind === "module" || kind === "namespace";
}

function isTellingMember({ declaration: { kind, name } }: OutlineNode): boolean {
  return kind !== "constructor" && !name.startsWith("__");
}

/** Those of one name count as one: overloads, or a type and its `impl` blocks. */
function ranked(analysis: Analysis, nodes: readonly OutlineNode[], withMembers: boolean): MainDeclaration[] {
  const declarations = nodes.map(({ declaration }) => declaration);
  const isPrivate = privacyTest(declarations, analysis.facts.language);
  const byName = new Map<string, { first: Declaration; strength: number; members: OutlineNode[] }>();
  for (const { declaration, members } of nodes) {
    const name = ownName(declaration);
    const known = byName.get(name);
    byName.set(name, {
      first: known && known.first.kind !== "impl" ? known.first : declaration,
      strength: Math.max(known?.strength ?? 0, strengthOf(analysis, declaration)),
      members: [...(known?.members ?? []), ...(withMembers && !isFunction(declaration) ? members : [])],
    });
  }
  return Array.from(byName, ([name, { first, strength, members }]) => ({
    name: shorten(name, MAX_NAME_LENGTH),
    keyword: isFunction(first) && first.kind !== "macro" ? undefined : first.label.split(" ", 1)[0],
    line: first.line,
    members: members.length === 0 ? [] : ranked(analysis, members.filter(isTellingMember), false).slice(0, MAX_MEMBERS),
    strength: strength * (isPrivate(first) ? PRIVATE_WEIGHT : 1) * (isDetail(first) ? DETAIL_WEIGHT : 1),
  })).sort((a, b) => b.strength - a.strength);
}

/** Where some declarations are marked as public, the others are not. */
function privacyTest(siblings: readonly Declaration[], language: string): (declaration: Declaration) => boolean {
  const marksPublic = siblings.some(({ signature }) => PUBLIC_MARK.test(signature));
  return ({ name, signature }: Declaration): boolean =>
    (marksPublic ? !PUBLIC_MARK.test(signature) : PRIVATE_MARK.test(signature)) ||
    name.startsWith("_") ||
    (language === "c" && signature.startsWith("static ")) ||
    (language === "go" && /^\p{Ll}/u.test(name));
}

function isDetail(declaration: Declaration): boolean {
  return isValue(declaration) || declaration.kind === "impl" || declaration.owner !== undefined;
}
