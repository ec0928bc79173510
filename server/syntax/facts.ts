// What one version of a file contains. Plain data, never changed once returned, so it can cross to a worker.
// Lines and columns are 0-based, columns count UTF-16 units, and line ranges are inclusive.

export type DeclarationKind =
  | "class"
  | "struct"
  | "interface"
  | "trait"
  | "type"
  | "enum"
  | "impl"
  | "module"
  | "namespace"
  | "function"
  | "method"
  | "constructor"
  | "macro"
  | "constant"
  | "variable"
  | "heading";

export interface Declaration {
  readonly kind: DeclarationKind;
  readonly name: string;
  /** The language's word for the kind, then the name: `class Parser`, `def parse`, `impl Show for Box`. */
  readonly label: string;
  /** The type that a member declared outside it belongs to: a Go receiver, `Foo::bar`, `Foo.prototype.bar`. */
  readonly owner?: string | undefined;
  /** The header on one line, without body, decorators or comments, and at most 200 characters. */
  readonly signature: string;
  /** Where the name is. */
  readonly line: number;
  readonly column: number;
  readonly nameEndColumn: number;
  /** The whole declaration, with its decorators and modifiers. */
  readonly startLine: number;
  readonly startColumn: number;
  readonly endLine: number;
  readonly endColumn: number;
  /** How many declarations enclose this one. Its parent is the nearest one before it with a smaller depth. */
  readonly depth: number;
}

/** Bits of `Facts.lineFlags`. A blank line, and one wholly inside a string, has none. */
export enum LineFlag {
  /** Holds something other than comments and the inside of a multi-line string. */
  code = 1,
  /** A comment starts on this line or runs through it. */
  comment = 2,
  /** An import starts here. */
  import = 4,
  /** An export that declares nothing itself starts here, as `export { a }` does. */
  export = 8,
  /** A decorator, annotation or attribute starts here. */
  decorator = 16,
}

export interface Facts {
  /** A language's id, or `text`. */
  readonly language: string;
  readonly source: "tree-sitter" | "lisp" | "generic";
  /** Why the facts are worse than usual, as when the parse ran out of time. */
  readonly note?: string | undefined;
  /** False when a region did not parse and its declarations were recovered by other means. */
  readonly clean: boolean;
  readonly lineCount: number;
  /** In order of their start, a parent before its members. */
  readonly declarations: readonly Declaration[];
  readonly lineFlags: Uint8Array;
  /** Per line, the branches, loops, cases, handlers and boolean operators that start on it. */
  readonly branches: Uint8Array;
  /** Per line, the indentation in levels, so that tabs and spaces agree. */
  readonly indents: Uint8Array;
}
