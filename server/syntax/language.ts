// What the table says about a language. languages/README.md shows how to add one.
import type { Lines } from "../../protocol/lines.ts";
import type { Code } from "./embedded/code.ts";
import type { DeclarationKind, Facts } from "./facts.ts";

export interface Language {
  readonly id: string;
  /** In lower case, with the dot. */
  readonly extensions: readonly string[];
  /** Whole file names, such as `Rakefile`. */
  readonly filenames?: readonly string[];
  /** What editors call the language, besides its id. */
  readonly aliases?: readonly string[];
  /** Programs that a shebang may name, without a version. */
  readonly interpreters?: readonly string[];
  /** With neither a grammar nor a reader, the generic scorer reads the language. */
  readonly grammar?: Grammar;
  readonly read?: (lines: Lines) => Facts;
  /** For a file in which only some of the text is code, of another language. */
  readonly host?: Host;
  /** For the generic scorer, which also stands in where the grammar fails. */
  readonly lexicon?: Lexicon;
  /** By kind, the word that starts a label where it is not the kind itself: `def` for a Python function. */
  readonly keywords?: Readonly<Record<string, string>>;
  /** Keywords whose declarations run to the same word after `end`. They stand in for indentation where the grammar fails. */
  readonly endKeywords?: Readonly<Record<string, DeclarationKind>>;
  /** Names that make a method a constructor. */
  readonly constructors?: readonly string[];
  /** Whether a method named like its type is a constructor. */
  readonly namedConstructors?: boolean;
  /** Whether the text is Markdown, which declares headings and nothing else. */
  readonly headings?: boolean;
}

export interface Host {
  readonly embed: (text: string) => Code;
  /** What the rest of the file is. A component is markup that has a name, and data is not for people to read. */
  readonly around: "component" | "markup" | "data";
}

export interface Grammar {
  /** The file `dist/grammars/<wasm>.wasm.gz`. */
  readonly wasm: string;
  readonly query: string;
  /** Lets V8 optimise the grammar's code. For some lexers that takes gigabytes, which the memory test would show. */
  readonly optimise?: boolean;
  /** Blocks end with a word such as `end`, so that counting brackets does not tell whether all are closed. */
  readonly endsWithWords?: boolean;
  /** Whether the mask hides `#if` directives, and some of their branches. */
  readonly hasConditionals?: boolean;
  /** Node types that belong to the declaration inside them, as `export …` and `template <…> …` do. */
  readonly wrappers?: readonly string[];
  /** Node types whose children are independent statements or members. An edit reparses only the nearest of those. */
  readonly blocks?: readonly string[];
  /** Rewrites a text for the parser alone, keeping every offset: blanks what the grammar is known to reject. */
  readonly mask?: (text: string) => string;
  /** Another grammar, for the files that have this pragma near their top. */
  readonly dialect?: { readonly pragma: RegExp; readonly grammar: Grammar };
}

export type Delimiters = readonly [open: string, close: string];

export interface Lexicon {
  readonly lineComments: readonly string[];
  readonly blockComments?: readonly Delimiters[];
  readonly nestedComments?: boolean;
  /** Quotes of strings that end with their line. */
  readonly quotes: readonly string[];
  /** Strings that may span lines. A backslash escapes in the first kind, and not in the second. */
  readonly longStrings?: readonly Delimiters[];
  readonly rawStrings?: readonly Delimiters[];
  /** Whether `R"tag(` starts a string that runs to `)tag"`. */
  readonly taggedStrings?: boolean;
  /** Whether `/…/` may be a regular expression. */
  readonly regexLiterals?: boolean;
  /** Whether `<<WORD` starts a string that runs to a line holding that word. */
  readonly heredocs?: boolean;
}
