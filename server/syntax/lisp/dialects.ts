import type { DeclarationKind } from "../facts.ts";
import { words } from "../words.ts";
import type { Form } from "./form.ts";

export type DialectId = "clojure" | "scheme" | "commonlisp" | "elisp";

/** How text becomes forms. Patterns are sticky, and are tried where a token starts. */
export interface Notation {
  readonly brackets: Readonly<Record<string, Form["type"]>>;
  readonly atom: RegExp;
  /** Reader macros that apply to the next form. */
  readonly prefix: RegExp;
  readonly commaIsSpace?: boolean;
  /** Comments out the next form. */
  readonly discard?: RegExp;
  /** Takes the next form as a remark on the one after it: metadata, or a feature test. */
  readonly annotation?: RegExp;
  /** Opens a list that is a comment. */
  readonly commentForm?: RegExp;
  /** Whether `#| |#` is a comment. */
  readonly nestedComments?: boolean;
  /** Opens a comment that runs to `!#`. */
  readonly scriptHeader?: RegExp;
  /** Opens a string that runs to the line that equals the first group. */
  readonly hereString?: RegExp;
}

/** What forms mean, by their head. */
export interface Dialect extends Notation {
  readonly id: DialectId;
  readonly ignoresCase?: boolean;
  /** Defining forms of a known kind. Any other `def…` counts at the top level only. */
  readonly definers: ReadonlyMap<string, DeclarationKind>;
  /** Definers whose lists of the shape `(name [parameters] …)` are methods. */
  readonly methodHolders?: ReadonlySet<string>;
  readonly imports: ReadonlySet<string>;
  readonly exports: ReadonlySet<string>;
  readonly lambdas: ReadonlySet<string>;
  /** Forms that are one branch, loop, handler or boolean operator. */
  readonly branches: ReadonlySet<string>;
  /** Forms with a branch per clause, and the index of their first clause. */
  readonly clauses: Readonly<Record<string, number>>;
  /** How many forms make a clause. */
  readonly clauseWidth: number;
}

function byWord(
  kinds: Partial<Record<Exclude<DeclarationKind, "constructor">, string>>,
): ReadonlyMap<string, DeclarationKind> {
  const entries = Object.entries(kinds) as [DeclarationKind, string][];
  return new Map(entries.flatMap(([kind, text]) => [...words(text)].map((word) => [word, kind] as const)));
}

const clojure: Dialect = {
  id: "clojure",
  brackets: { "(": "list", "[": "vector", "{": "map" },
  atom: /\\.?[^\s,()[\]{}";\\]*|[^\s,()[\]{}";\\@^`~]+/y,
  prefix: /~@|[`'~@]|#(?:['=]|\?@?|(?=[({"]))/y,
  commaIsSpace: true,
  discard: /#_/y,
  annotation: /#?\^/y,
  commentForm: /\(comment(?![^\s,()[\]{}";])/y,
  definers: byWord({
    namespace: "ns",
    class: "defrecord deftype",
    struct: "defstruct",
    interface: "defprotocol definterface",
    impl: "extend-type extend-protocol",
    function: "defn defn- defmulti definline deftest",
    method: "defmethod",
    macro: "defmacro",
    variable: "def defonce",
  }),
  methodHolders: words("defrecord deftype defprotocol definterface extend-type extend-protocol"),
  imports: words("require use import load :require :use :import :require-macros"),
  exports: new Set(),
  lambdas: words("fn fn*"),
  branches: words(`if if-not if-let if-some when when-not when-let when-some when-first and or loop for doseq
    dotimes while catch`),
  clauses: { cond: 1, case: 2, condp: 3, "cond->": 2, "cond->>": 2 },
  clauseWidth: 2,
};

const scheme: Dialect = {
  id: "scheme",
  brackets: { "(": "list", "[": "list", "{": "list" },
  atom: /#\\.?[^\s()[\]{}";]*|#\{.{0,200}?\}#|(?:[^\s()[\]{}";'`,|]+|\|[^|]{0,200}\||\|){1,99}/y,
  prefix: /#?(?:,@?|[`'])|#(?:[a-z]{0,7}\d{0,3}(?=[([{])|[pr]x#?(?=")|(?="))/y,
  discard: /#;/y,
  nestedComments: true,
  scriptHeader: /#!(?=[\s/]|$)/y,
  hereString: /#<<(.+)/y,
  definers: byWord({
    module: "define-module define-library library module module* module+",
    class: "define-class",
    struct: "define-record-type define-immutable-record-type define-struct define-structure struct",
    type: "define-type define-condition-type define-exception-type",
    function: "define-inlinable define-generic",
    method: `define-method define/public define/public-final define/pubment define/override define/override-final
      define/overment define/augment define/augride define/private`,
    macro: `define-syntax define-syntax-rule define-macro defmacro define-syntax-parameter define-simple-macro
      define-syntax-parse-rule`,
    variable: `define define* define-public define*-public define/contract define-values define-once define-for-syntax
      define-runtime-path`,
  }),
  imports: words("import require use-modules load include"),
  exports: words("export provide re-export"),
  lambdas: words("lambda lambda* λ case-lambda case-lambda* match-lambda match-lambda*"),
  branches: words("if when unless and or and-let* do while guard catch with-handlers for for* for/list for/fold"),
  clauses: { cond: 1, case: 2, match: 2, "match-lambda": 1, "syntax-case": 3, "syntax-rules": 2 },
  clauseWidth: 1,
};

const commonlisp: Dialect = {
  id: "commonlisp",
  ignoresCase: true,
  brackets: { "(": "list" },
  atom: /(?:[^\s()";'`,|\\]+|\\.?|\|[^|]{0,200}\||\|){1,99}/y,
  prefix: /,[@.]?|[`']|#(?:['.]|\d{0,9}[acps=]?(?=[("]))/iy,
  discard: /#\+(?:nil|ignore|\(or\))(?![^\s(])|#-\(and\)/iy,
  annotation: /#[+-]/y,
  nestedComments: true,
  definers: byWord({
    module: "defpackage define-package defsystem",
    class: "defclass define-condition",
    struct: "defstruct",
    type: "deftype",
    function: "defun defgeneric",
    method: "defmethod",
    macro: "defmacro define-compiler-macro define-modify-macro define-symbol-macro define-setf-expander defsetf",
    constant: "defconstant define-constant",
    variable: "defvar defparameter",
  }),
  imports: words("require import use-package load :use :import-from"),
  exports: words("export provide :export"),
  lambdas: words("lambda"),
  branches: words("if when unless and or loop do do* dolist dotimes when-let if-let ignore-errors handler-bind"),
  clauses: { cond: 1, case: 2, ecase: 2, typecase: 2, etypecase: 2, "handler-case": 2, "restart-case": 2 },
  clauseWidth: 1,
};

const elisp: Dialect = {
  id: "elisp",
  brackets: { "(": "list", "[": "vector" },
  atom: /\?(?:\\[ACHMSs]-|\\\^){0,6}\\?.?[^\s()[\]";'`,]*|(?:[^\s()[\]";'`,\\]+|\\.?){1,99}/y,
  prefix: /,@?|[`']|#(?:'|s?(?=[([]))/y,
  definers: byWord({
    class: "defclass",
    struct: "cl-defstruct",
    type: "cl-deftype define-error",
    function: `defun defsubst cl-defun cl-defsubst cl-defgeneric defalias define-inline define-advice defadvice
      define-minor-mode define-derived-mode define-globalized-minor-mode ert-deftest`,
    method: "cl-defmethod",
    macro: "defmacro cl-defmacro",
    constant: "defconst",
    variable: "defvar defvar-local defvar-keymap defcustom defface defgroup",
  }),
  imports: words("require load autoload use-package"),
  exports: words("provide"),
  lambdas: words("lambda"),
  branches: words(`if when unless and or while dolist dotimes cl-loop if-let if-let* when-let when-let* and-let*
    while-let pcase-dolist ignore-errors`),
  clauses: {
    cond: 1,
    pcase: 2,
    "pcase-exhaustive": 2,
    "cl-case": 2,
    "cl-ecase": 2,
    "cl-typecase": 2,
    "condition-case": 3,
  },
  clauseWidth: 1,
};

export const DIALECTS: Readonly<Record<DialectId, Dialect>> = { clojure, scheme, commonlisp, elisp };
