// The floor under every answer about uses: each whole-word occurrence of a name is accounted for.
import { conventionsOf } from "../../conventions.ts";
import { familyOf } from "../../families.ts";
import type { EdgeKind } from "../../model.ts";
import type { Naming, Namings } from "../../namings.ts";
import { compareText, groupBy, type Project } from "../answer.ts";
import type { Ducks } from "./ducks.ts";
import { provesLibrary } from "./libraries.ts";
import { Contexts, type Occurrences, occurrencesIn, textAround, wordIn } from "./occurrences.ts";
import { AFTER_RECEIVER, type Doubt, likelihoodOf, type Subject } from "./subject.ts";

export interface Line {
  readonly file: string;
  readonly line: number;
}

/** A line that may use the subject. */
export interface Possible extends Line {
  readonly column: number;
  /** The symbol around it, or the file. */
  readonly from: string;
  /** Known only where the parser saw a use. */
  readonly kind?: EdgeKind | undefined;
  readonly isWrite?: boolean | undefined;
  readonly likelihood: number;
  /** It calls a variable of the subject's name, which holds the subject only if that is handed on somewhere. */
  readonly isHeld?: boolean | undefined;
}

export interface Floor {
  /** The likeliest first. */
  readonly possible: Possible[];
  /** In comments and prose. */
  readonly mentions: Line[];
}

type Verdict = "mention" | Pick<Possible, "column" | "kind" | "isWrite" | "likelihood" | "isHeld"> | undefined;

const NO_NAMINGS: Namings = { sites: [], declarations: [], locals: [], builtInMembers: [] };
/** What continues a name, beyond the letters of a word. */
const LONGER_NAME: Readonly<Record<string, readonly [before: RegExp, after: RegExp]>> = {
  ruby: [/^$./, /^[?!](?!=)/],
  ...Object.fromEntries(["clojure", "scheme", "commonlisp", "elisp"].map((id) => [id, [/[-*+>]$/, /^[-*+?!]/]])),
};
const NAMES_PACKAGE: RegExp = /^\s*(?:package|namespace|(?:pub\s+)?mod)\s+[\w.\\]*$/;
const BEFORE_SPECIFIER: RegExp = /\b(?:from|import|require)\s*\(?\s*["']$|^\s*(?:\w+\s+)?"$/;
/** A line of a minified file may hold a name thousands of times, and one doubt is enough. */
const MAX_PER_LINE: number = 50;

export function lineKey({ file, line }: Line): string {
  return `${line}:${file}`;
}

export function byLikelihood(a: Possible, b: Possible): number {
  return b.likelihood - a.likelihood || compareText(a.file, b.file) || a.line - b.line;
}

/** What is left of a name's occurrences beside the `proved` lines, given by `lineKey`, and those of other things. */
export function floorOf(project: Project, subject: Subject, proved: ReadonlySet<string>, ducks?: Ducks): Floor {
  const floor: Floor = { possible: [], mentions: [] };
  // Ruby's `name=` is written `name = …`.
  const spelling = subject.name.replace(/(?<=\w)=$/, "");
  const word = wordIn(spelling);
  for (const file of word ? project.filesWithWord(word) : project.graph.filesMentioning(spelling)) {
    const lines = project.linesOf(file);
    const open = occurrencesIn(lines, spelling).filter(({ line }) => !proved.has(lineKey({ file, line })));
    if (open.length === 0) continue;
    const judge = new Judge(project, subject, file, spelling.length, ducks);
    for (const occurrences of open) {
      const { line } = occurrences;
      // An operator's sign is everywhere, so only its sites count.
      const verdict = word ? judge.line(occurrences) : judge.sites(occurrences);
      if (verdict === "mention") floor.mentions.push({ file, line });
      else if (verdict) floor.possible.push({ file, line, from: judge.idAt(line), ...verdict });
    }
  }
  floor.possible.sort(byLikelihood);
  return floor;
}

/** A decorator is called too. */
function isCalled(before: string, after: string): boolean {
  return after.startsWith("(") || /^\s*@$/.test(before);
}

/** Decides the lines of one file, in order. */
class Judge {
  private readonly family: string | undefined;
  /** Only in a file of the subject's own family. */
  private readonly ducks: Ducks | undefined;
  private readonly namings: Namings;
  private readonly sitesByLine: Map<string, Naming[]>;
  private readonly declared: Map<number, number> = new Map();
  private readonly localLines: Map<number, "starts" | "within"> = new Map();
  private readonly builtInLines: Set<number>;
  private readonly contexts: Contexts;
  private enclosures: ReturnType<Project["graph"]["enclosuresIn"]>;

  constructor(
    private readonly project: Project,
    private readonly subject: Subject,
    private readonly file: string,
    private readonly length: number,
    ducks: Ducks | undefined,
  ) {
    const { graph } = project;
    const language = graph.languageOf(file);
    this.family = language === undefined || conventionsOf(language).isUnparsed ? undefined : familyOf(language);
    this.ducks = this.family === subject.family ? ducks : undefined;
    this.namings = graph.namingsIn(file, subject.name) ?? NO_NAMINGS;
    this.sitesByLine = groupBy(this.namings.sites, ({ line }) => String(line));
    const lines = project.linesOf(file);
    for (const { line, endLine } of this.namings.declarations) {
      // The signatures of its overloads come before a symbol's name.
      const isSignature = (text: string): boolean => /^[\w\s]*$/.test(text.split(`${subject.name}(`)[0]!);
      for (let at = line; at <= endLine; at++)
        if (at === endLine || isSignature(lines[at - 1] ?? "")) this.declared.set(at, 1 + this.declaredOn(at));
    }
    for (const { line, endLine } of this.namings.locals) {
      for (let at = line + 1; at <= endLine; at++) if (!this.localLines.has(at)) this.localLines.set(at, "within");
      this.localLines.set(line, "starts");
    }
    this.builtInLines = new Set(subject.extendsLibrary ? [] : this.namings.builtInMembers.map(({ line }) => line));
    this.contexts = new Contexts(file, lines, (line) => this.enclosed()?.stretchAt(line));
  }

  idAt(line: number): string {
    return this.enclosed()?.idAt(line) ?? this.file;
  }

  line(occurrences: Occurrences): Verdict {
    const { line, text, columns } = occurrences;
    const doubted = this.sites(occurrences);
    const sites = (this.sitesByLine.get(String(line)) ?? []).filter(({ specifier }) => specifier === undefined);
    const spare = sites.length + this.declaredOn(line);
    if (doubted || spare >= columns.length) return doubted;
    const members = sites.filter(({ isMember }) => isMember).length;
    // Sites have no columns, so they are matched with the bare occurrences and the others by number.
    const left = [spare - members, members + this.declaredOn(line)];
    let verdict: Verdict;
    for (const column of columns.length > MAX_PER_LINE ? columns.slice(spare, spare + MAX_PER_LINE) : columns) {
      const context = this.contexts.at(line, column);
      if (context === "prose") {
        verdict ??= "mention";
        continue;
      }
      const [before, after] = textAround(text, column, this.length);
      if (this.isInSpecifier(line, text, column)) continue;
      if (context === "code" && this.isOtherName(before, after)) continue;
      const isMember = AFTER_RECEIVER.test(before);
      // What a string interpolates is code too.
      const isCode = context === "code" || /(?:\{[^}"']*|\$|\\\()$/.test(before);
      const isHeld = isCode && !isMember && this.isLocal(line, before, after);
      if (isHeld ? !this.mayHold(line, before, after) : isCode && isMember && this.builtInLines.has(line)) continue;
      if (isCode && columns.length <= MAX_PER_LINE && left[Number(isMember)]!-- > 0) continue;
      const likelihood = this.likelihood(context === "code" ? "text" : "string", before, after);
      const isOnlyHeld = isHeld && (typeof verdict !== "object" || verdict.isHeld === true);
      if (typeof verdict !== "object" || likelihood > verdict.likelihood) verdict = { column, likelihood };
      verdict = { ...verdict, isHeld: isOnlyHeld };
    }
    return verdict;
  }

  /** The first site on a line that is not proved to be something else. */
  sites({ line, text, columns }: Occurrences): Verdict {
    for (const site of this.sitesByLine.get(String(line)) ?? []) {
      const doubt = this.doubtOf(site);
      const duck = !doubt && this.mayBeDuck(site);
      const form = doubt ?? (duck && "doubted");
      if (!form) continue;
      const fits = (column: number): boolean => AFTER_RECEIVER.test(textAround(text, column, 0)[0]) === site.isMember;
      const column = columns.slice(0, MAX_PER_LINE).find(fits) ?? columns[0]!;
      const likelihood = this.likelihood(form, ...textAround(text, column, this.length));
      return { column, kind: site.kind, isWrite: site.isWrite, likelihood, isHeld: duck === "if handed on" };
    }
    return undefined;
  }

  private doubtOf({ meaning, isMember, kind, specifier }: Naming): Doubt["form"] | undefined {
    const { subject, family } = this;
    switch (meaning.is) {
      case "symbol": {
        if (meaning.id === subject.symbol?.id || subject.bases.has(meaning.id) || specifier) return undefined;
        const mayImplement =
          meaning.isSignature && conventionsOf(family!).implementsUnnamed && family === subject.family;
        const mayHold = meaning.isRenamed && subject.holdsValue;
        // A condition that we do not evaluate picks between a macro and whatever else has its name.
        const mayReplace =
          family === subject.family &&
          conventionsOf(family!).hasPrototypes &&
          (meaning.isMacro || subject.symbol?.kind === "macro");
        return meaning.isGuess || ((mayImplement || mayHold || mayReplace) && kind === "calls") ? "doubted" : undefined;
      }
      case "library":
        if (isMember && subject.extendsLibrary && family === subject.family) return "unknown";
        if (meaning.mayPointTo?.some((type) => type === subject.owner)) return "unknown";
        if (provesLibrary(this.project, family!, meaning)) return undefined;
        return meaning.package !== undefined && !isMember && !specifier ? "unknown" : "doubted";
      case "inherited":
        return "doubted";
      case "other":
        return undefined;
      default:
        return meaning.is;
    }
  }

  private mayBeDuck(site: Naming): ReturnType<Ducks["mayBeCalled"]> {
    if (!this.ducks) return false;
    const isVariable =
      !site.isMember && this.namings.locals.some(({ line }) => this.idAt(line) === this.idAt(site.line));
    return this.ducks.mayBeCalled(this.file, site, isVariable);
  }

  /** Whether a local is called here, and may hold the subject under its own name. */
  private mayHold(line: number, before: string, after: string): boolean {
    if (!this.ducks || !isCalled(before, after)) return false;
    const local = this.namings.locals.findLast((range) => range.line <= line && line <= range.endLine);
    return !local || this.ducks.mayBeHeld(this.project.linesOf(this.file)[local.line - 1] ?? "");
  }

  private isLocal(line: number, before: string, after: string): boolean {
    if (this.subject.isClosure && isCalled(before, after)) return false;
    const place = this.localLines.get(line);
    const opensItem = /(?:^|[({,])\s*$/.test(before);
    const isNamedArgument = opensItem && /^=(?!=)/.test(after) && conventionsOf(this.family ?? "").keywordArguments;
    if (isNamedArgument && !this.subject.holdsValue) return true;
    // A key or a named argument is no use of the local, unless it is a parameter's declaration.
    const isKey = isNamedArgument || (opensItem && /^:(?![:=])/.test(after));
    const isShorthand = this.subject.holdsValue && /\{ (?:[\w\s,.]*, )?$/.test(before) && /^(?:,| \})/.test(after);
    return !isShorthand && (place === "starts" || (place === "within" && !isKey));
  }

  private isOtherName(before: string, after: string): boolean {
    const longer = LONGER_NAME[this.family ?? ""];
    if (longer && (longer[0].test(before) || longer[1].test(after))) return true;
    return this.family !== undefined && NAMES_PACKAGE.test(before);
  }

  /** Whether the word is part of an import's path that is known to name a module. */
  private isInSpecifier(line: number, text: string, column: number): boolean {
    if (!/\b(?:from|import|require|include|use)\b|^\s*(?:\w+\s+)?"[^"]*"$/.test(text.slice(0, 2000))) return false;
    return this.namings.sites.some((site) => {
      const start = site.specifier === undefined ? -1 : text.lastIndexOf(site.specifier, column);
      if (start < 0 || column >= start + site.specifier!.length || this.doubtOf(site)) return false;
      const before = text.slice(0, start);
      return BEFORE_SPECIFIER.test(before) || (site.line === line && start === text.indexOf(site.specifier!));
    });
  }

  private likelihood(form: Doubt["form"], before: string, after: string): number {
    // What no parser read in a template may be in any language.
    const family = (form === "text" || form === "string") && this.contexts.isMarkup ? undefined : this.family;
    return likelihoodOf(this.subject, { file: this.file, family, form, before, after });
  }

  private declaredOn(line: number): number {
    return this.declared.get(line) ?? 0;
  }

  private enclosed(): typeof this.enclosures {
    this.enclosures ??= this.project.graph.enclosuresIn(this.file);
    return this.enclosures;
  }
}
