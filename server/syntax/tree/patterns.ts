// Reads a `.scm` file: the part of tree-sitter's query language that `../languages/README.md` lists.
import type { Vocabulary } from "./flat-tree.ts";

/** What one node must be like. */
export interface Shape {
  /** 1 at the id of each type that it may have. */
  readonly types: Uint8Array;
  readonly children: readonly Slot[];
  readonly absentFields: readonly string[];
  readonly captures: readonly string[];
}

/** A child, somewhere after the one before. */
export interface Slot {
  readonly shapes: readonly Shape[];
  readonly field: string | undefined;
  /** No named node may stand before it, or between it and the one before. */
  readonly isAnchored: boolean;
  readonly isOptional: boolean;
}

export interface Pattern {
  readonly index: number;
  readonly shapes: readonly Shape[];
  readonly tests: readonly { readonly capture: string; passes(text: string): boolean }[];
  /** From `#set!`. */
  readonly properties: Readonly<Record<string, string>>;
}

const TOKEN: RegExp = /;.*|"(?:[^"\\]|\\.)*"|[@!]?\w+:?|#[\w-]+[?!]|\S/g;

const PREDICATES: Readonly<Record<string, (values: string[]) => (text: string) => boolean>> = {
  "#eq?": (values) => (text) => text === values[0],
  "#any-of?": (values) => (text) => values.includes(text),
  "#match?": (values) => RegExp.prototype.test.bind(new RegExp(values[0]!)),
  "#not-match?": (values) => {
    const pattern = new RegExp(values[0]!);
    return (text) => !pattern.test(text);
  },
};

/** Throws for a type or field that the grammar lacks, and for syntax that is not supported. */
export function readPatterns(query: string, vocabulary: Vocabulary): Pattern[] {
  return new PatternReader(query, vocabulary).readAll();
}

class PatternReader {
  /** The next one last. */
  private readonly tokens: string[];
  private tests: Pattern["tests"][number][] = [];
  private properties: Record<string, string> = {};

  constructor(
    query: string,
    private readonly vocabulary: Vocabulary,
  ) {
    this.tokens = (query.match(TOKEN) ?? []).filter((token) => !token.startsWith(";")).reverse();
  }

  readAll(): Pattern[] {
    const patterns: Pattern[] = [];
    while (this.tokens.length > 0) {
      [this.tests, this.properties] = [[], {}];
      const { shapes } = this.slot();
      patterns.push({ index: patterns.length, shapes, tests: this.tests, properties: this.properties });
    }
    return patterns;
  }

  private slot(): Slot {
    const isAnchored = this.takes(".");
    const field = this.peek().endsWith(":") ? this.field(this.take().slice(0, -1)) : undefined;
    const bare = this.shapes();
    const isOptional = this.takes("?");
    const names: string[] = [];
    while (this.peek().startsWith("@")) names.push(this.take().slice(1));
    const shapes = bare.map((shape) => ({ ...shape, captures: [...shape.captures, ...names] }));
    return { shapes, field, isAnchored, isOptional };
  }

  private shapes(): readonly Shape[] {
    const token = this.take();
    if (token === "[") {
      const choices: Shape[] = [];
      while (!this.takes("]")) choices.push(...this.slot().shapes);
      return choices;
    }
    if (token !== "(") return [{ types: this.types(token, false), children: [], absentFields: [], captures: [] }];
    const types = /^\w/.test(this.peek()) ? this.types(this.take(), true) : undefined;
    const [children, absentFields]: [Slot[], string[]] = [[], []];
    while (!this.takes(")")) {
      if (this.peek().startsWith("!")) absentFields.push(this.field(this.take().slice(1)));
      else if (this.tokens.at(-2)?.startsWith("#") && this.takes("(")) this.predicate();
      else children.push(this.slot());
    }
    if (types) return [{ types, children, absentFields, captures: [] }];
    if (children.length !== 1) throw new Error("A group in a query must hold one node.");
    return children[0]!.shapes;
  }

  private predicate(): void {
    const [name, subject] = [this.take(), this.take()];
    const values: string[] = [];
    while (!this.takes(")")) values.push(JSON.parse(this.take()) as string);
    const test = PREDICATES[name];
    if (name === "#set!") this.properties[subject] = values[0]!;
    else if (test) this.tests.push({ capture: subject.slice(1), passes: test(values) });
    else throw new Error(`A query has the unknown predicate ${name}`);
  }

  private types(token: string, isNamed: boolean): Uint8Array {
    const { types, tokens } = this.vocabulary;
    const [names, wanted] = isNamed ? [types, token] : [tokens, token.startsWith('"') && JSON.parse(token)];
    const fitting = new Uint8Array(types.length);
    if (token === "_") return fitting.map((_, id) => Number(!isNamed || types[id] !== ""));
    for (let id = names.indexOf(wanted); id >= 0; id = names.indexOf(wanted, id + 1)) fitting[id] = 1;
    if (!fitting.includes(1)) throw new Error(`A query has ${token}, which is no node type of its grammar.`);
    return fitting;
  }

  private field(name: string): string {
    const field = this.vocabulary.fields.find((known) => known === name);
    if (!field) throw new Error(`A query has ${name}, which is no field of its grammar.`);
    return field;
  }

  private peek(): string {
    return this.tokens.at(-1) ?? "";
  }

  private take(): string {
    const token = this.tokens.pop();
    if (token === undefined) throw new Error("A query ends inside a pattern.");
    return token;
  }

  private takes(token: string): boolean {
    return this.peek() === token && this.take() === token;
  }
}
