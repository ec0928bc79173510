import type { Declaration } from "../../syntax/facts.ts";
import type { Analysis } from "../analysis.ts";
import { isValue, lengthOf, ownName } from "../outline.ts";
import { importantPositions, type Position, strengthOf } from "../positions.ts";
import { shorten } from "../text.ts";

/** No directory answer can use more positions of one file than the largest `limit`. */
const MOST_POSITIONS: number = 100;
const MOST_MAIN_DECLARATIONS: number = 12;
const MAX_LABEL_LENGTH: number = 60;
const HEADER_LINES: number = 12;
const GENERATED_MARK: RegExp = /@generated|do not (edit|modify)|auto-?generated|(code|file) (is |was )?generated/i;
/** People do not write lines that are this long on average. */
const MINIFIED_LINE_LENGTH: number = 300;

export interface MainDeclaration {
  label: string;
  name: string;
  line: number;
  strength: number;
}

/** What directory answers need of one file. It depends on the text alone. */
export interface Digest {
  language: string;
  lineCount: number;
  looksGenerated: boolean;
  /** Strongest first, as are the declarations. */
  positions: Position[];
  main: MainDeclaration[];
  mainCount: number;
}

export interface DigestedFile {
  /** Relative to the directory, with forward slashes. */
  path: string;
  digest: Digest;
  unsaved: boolean;
}

export function digestOf(analysis: Analysis): Digest {
  const { lines, facts } = analysis;
  const main = mainDeclarations(facts.declarations)
    .map((declaration) => ({
      label: shorten(
        declaration.label.replace(/\S+$/, (last) => (last === declaration.name ? ownName(declaration) : last)),
        MAX_LABEL_LENGTH,
      ),
      name: shorten(ownName(declaration), MAX_LABEL_LENGTH),
      line: declaration.line,
      strength: strengthOf(analysis, declaration) * prominenceOf(declaration, facts.language),
    }))
    .sort((a, b) => b.strength - a.strength);
  const characters = lines.reduce((sum, line) => sum + line.length, 0);
  return {
    language: facts.language,
    lineCount: lines.length,
    looksGenerated:
      characters > lines.length * MINIFIED_LINE_LENGTH ||
      lines.slice(0, HEADER_LINES).some((line) => GENERATED_MARK.test(line)),
    positions: importantPositions(analysis, 0, MOST_POSITIONS),
    main: main.slice(0, MOST_MAIN_DECLARATIONS),
    mainCount: main.length,
  };
}

/** A reader of an overview wants the types and functions that other files can use. */
function prominenceOf(declaration: Declaration, language: string): number {
  const { name, kind, owner } = declaration;
  const isPrivate = name.startsWith("_") || (language === "go" && /^\p{Ll}/u.test(name));
  const isDetail = isValue(declaration) || kind === "impl" || owner !== undefined;
  return (isPrivate ? 0.6 : 1) * (isDetail ? 0.7 : 1);
}

/** The top-level declarations, seen through the modules and namespaces that only wrap them. */
function mainDeclarations(all: readonly Declaration[]): Declaration[] {
  const main: Declaration[] = [];
  let insideDepth = Number.POSITIVE_INFINITY;
  all.forEach((declaration, index) => {
    if (declaration.depth > insideDepth) return;
    const isWrapper = isModule(declaration) && (declaration.kind === "namespace" || wrapsTypes(all, index));
    const isForwardDeclaration = isModule(declaration) && lengthOf(declaration) === 1;
    insideDepth = isWrapper ? Number.POSITIVE_INFINITY : declaration.depth;
    if (!isWrapper && !isForwardDeclaration) main.push(declaration);
  });
  return main;
}

function isModule({ kind }: Declaration): boolean {
  return kind === "module" || kind === "namespace";
}

/** As Ruby's `module App` around a class does, and a module of methods does not. */
function wrapsTypes(all: readonly Declaration[], index: number): boolean {
  const first = all[index + 1];
  return first !== undefined && first.depth > all[index]!.depth && (isModule(first) || first.kind === "class");
}
