// A file's declarations as a tree of names.
import { detectLanguage, type Language } from "../syntax/detect.ts";
import type { Declaration, Facts } from "../syntax/facts.ts";
import type { Span } from "../syntax/line-flags.ts";
import { isFunction, nest, type OutlineNode, ownName } from "../zoom/outline.ts";
import type { FileChange, Version } from "./model.ts";
import { type Token, tokensIn, withoutLayout } from "./tokens.ts";

/** Members nested deeper than this count as their parent's text. */
const MAX_DEPTH: number = 32;

/** One side of a file of code. */
export interface Source extends Version {
  readonly facts: Facts;
  readonly language: Language;
  readonly change: FileChange;
}

/** The declarations of one name in one parent: overloads, or a Rust type and its `impl` blocks. */
export class Entry {
  readonly members: Entry[];
  private own: string[] | undefined;

  constructor(
    readonly source: Source,
    readonly name: string,
    readonly parent: Entry | undefined,
    private readonly nodes: readonly OutlineNode[],
  ) {
    this.members = entriesOf(
      source,
      nodes.flatMap(({ members }) => members),
      this,
    );
  }

  get declarations(): Declaration[] {
    return this.nodes.map(({ declaration }) => declaration);
  }

  /** The type rather than its `impl` blocks, and the definition rather than the signatures before it. */
  get main(): Declaration {
    const { declarations } = this;
    return declarations.findLast(isFunction) ?? declarations.find(({ kind }) => kind !== "impl") ?? declarations[0]!;
  }

  get qualifiedName(): string {
    return this.parent ? `${this.parent.qualifiedName}.${this.name}` : this.name;
  }

  /** The outermost function around it, if there is one. */
  get host(): Entry | undefined {
    return this.parent?.host ?? (this.parent && isFunction(this.parent.main) ? this.parent : undefined);
  }

  /** Its text outside its members, so that a changed method does not make its class modified. */
  get ownText(): string {
    const textOf = ({ startLine, startColumn, endLine, endColumn }: Span): string => {
      const rows = this.source.lines.slice(startLine, endLine + 1);
      return [...rows.slice(0, -1), rows.at(-1)?.slice(0, endColumn)].join("\n").slice(startColumn);
    };
    return this.nodes.flatMap(({ declaration, members }) => gapsIn(declaration, members).map(textOf)).join("\0");
  }

  get ownTokens(): string[] {
    this.own ??= this.nodes.flatMap(({ declaration, members }) => codeIn(this.source, declaration, members));
    return this.own;
  }

  /** Itself, then all that it holds. */
  withDescendants(): Entry[] {
    return [this, ...this.members.flatMap((member) => member.withDescendants())];
  }
}

export function sourceOf(change: FileChange, version: Version | undefined): Source | undefined {
  if (!version?.facts) return undefined;
  const language = detectLanguage(version.file, { firstLine: version.lines[0] });
  return { ...version, facts: version.facts, language, change };
}

export function topEntries(source: Source | undefined): Entry[] {
  return source ? entriesOf(source, outlineOf(source), undefined) : [];
}

/** The code that lies in no declaration. */
export function topLevelTokens(source: Source): string[] {
  const whole = { startLine: 0, startColumn: 0, endLine: source.lines.length, endColumn: 0 };
  return codeIn(source, whole, outlineOf(source));
}

export function tokensOf({ language, lines, facts }: Source, span: Span): Token[] {
  return tokensIn(language, lines, span, facts.lineFlags);
}

function outlineOf({ facts }: Source): OutlineNode[] {
  return nest(facts.declarations.filter(({ depth, kind }) => depth < MAX_DEPTH && kind !== "heading"));
}

function entriesOf(source: Source, nodes: readonly OutlineNode[], parent: Entry | undefined): Entry[] {
  const byName = new Map<string, OutlineNode[]>();
  for (const node of nodes) {
    const name = ownName(node.declaration);
    if (!byName.get(name)?.push(node)) byName.set(name, [node]);
  }
  return [...byName].map(([name, group]) => new Entry(source, name, parent, group));
}

function codeIn(source: Source, whole: Span, members: readonly OutlineNode[]): string[] {
  // The separators after members come and go with them.
  const tokens = gapsIn(whole, members).flatMap((gap, index) =>
    tokensOf(source, gap).filter(({ text }, place) => index === 0 || place > 0 || !/^[;,]$/.test(text)),
  );
  return withoutLayout(source.language, tokens, source.facts, source.facts.indents[whole.startLine] ?? 0);
}

function gapsIn(whole: Span, members: readonly OutlineNode[]): Span[] {
  const inner = members.map(({ declaration }) => declaration);
  return [...inner, undefined].map((next, index) => ({
    startLine: inner[index - 1]?.endLine ?? whole.startLine,
    startColumn: inner[index - 1]?.endColumn ?? whole.startColumn,
    endLine: next?.startLine ?? whole.endLine,
    endColumn: next?.startColumn ?? whole.endColumn,
  }));
}
