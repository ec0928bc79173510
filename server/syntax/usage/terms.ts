// A term says how to find what an expression denotes. Local names are already worked out of it; what is left
// needs other files. Each is an operator and two operands, and comes after the terms that it is made of.

export enum Op {
  unknown = 0,
  /** `null`, `None`, an empty list of terms: no alternative at all. */
  nil = 1,
  /** Something that the language provides, by name. */
  library = 2,
  /** A name to look for in a table and then in those around it. */
  name = 3,
  symbol = 4,
  /** What an import's specifier leads to. */
  module = 5,
  /** A package or namespace that many files may add to. */
  space = 6,
  table = 7,
  member = 8,
  /** The result of calling a term with a list of arguments, which only languages with overloads fill in. */
  call = 9,
  /** A term, looked up among types where a value has the same name. */
  type = 10,
  /** A value of a type, with a list of type arguments, or `unknown` for one that `new` makes on the spot. */
  instance = 11,
  /** The head and the rest of a list. */
  pair = 12,
  /** A result and a list of parameters. */
  function = 13,
  /** The type of a function's nth parameter. */
  parameter = 14,
  /** What a collection holds. */
  element = 15,
  awaited = 16,
  tuple = 17,
  /** The nth part of a tuple. */
  item = 18,
  /** One of two, and it is not known which. */
  either = 19,
  /** Both at once; the first has precedence. */
  both = 20,
  /** The bases of a table. */
  super = 21,
  /** The nth type parameter of a table. */
  generic = 22,
  /** What a loop over a collection yields, which for a map is not what it holds. */
  iterated = 23,
  /** A field or variable, and the term that it holds. Only a site that names it sees the symbol. */
  stored = 24,
  /** A symbol that a framework looks for and can do without. */
  optional = 25,
  /** What a term denotes, by a convention that proves nothing. */
  likely = 26,
  /** A receiver, and the class that it is named after, which says what it is if nothing else does. */
  namesake = 27,
  /** An argument or parameter with its label, where labels tell overloads apart. */
  labelled = 28,
}

export type Operand = "term" | "string" | "number" | "symbol" | "table";

export const OPERANDS: Readonly<Record<Op, readonly [Operand, Operand]>> = {
  [Op.unknown]: ["number", "number"],
  [Op.nil]: ["number", "number"],
  [Op.library]: ["string", "number"],
  [Op.name]: ["table", "string"],
  [Op.symbol]: ["symbol", "number"],
  [Op.module]: ["string", "number"],
  [Op.space]: ["string", "number"],
  [Op.table]: ["table", "number"],
  [Op.member]: ["term", "string"],
  [Op.call]: ["term", "term"],
  [Op.type]: ["term", "number"],
  [Op.instance]: ["term", "term"],
  [Op.pair]: ["term", "term"],
  [Op.function]: ["term", "term"],
  [Op.parameter]: ["term", "number"],
  [Op.element]: ["term", "number"],
  [Op.awaited]: ["term", "number"],
  [Op.tuple]: ["term", "number"],
  [Op.item]: ["term", "number"],
  [Op.either]: ["term", "term"],
  [Op.both]: ["term", "term"],
  [Op.super]: ["table", "number"],
  [Op.generic]: ["table", "number"],
  [Op.iterated]: ["term", "number"],
  [Op.stored]: ["symbol", "term"],
  [Op.optional]: ["term", "number"],
  [Op.likely]: ["term", "number"],
  [Op.namesake]: ["term", "string"],
  [Op.labelled]: ["term", "string"],
};

/** Every file's first two terms. */
export const UNKNOWN_TERM = 0;
export const NIL_TERM = 1;

/** Every file's first two tables: its top level, and what an import of it sees where that differs. */
export const TOP_TABLE = 0;
export const EXPORTS_TABLE = 1;

/** The entry of the exports that stands for the whole module: `module.exports = …`, or Lua's `return …`. */
export const WHOLE_MODULE = "=";
/** The entry by which a table that gives another type more bases, as `impl Trait for Type` does, is found. */
export const ADDED_BASES = "^";

/** The entries of a Python file's top level that hold the folders which it adds to `sys.path`. */
export const SEARCH_PATH = "(sys.path)";
/** The specifier of the `conftest.py` files around a Python file, the nearest first. */
export const CONFTESTS = "(conftest)";

/** The entry for what happens when an instance is called. Python spells it so itself. */
export const CALL_SIGNATURE = "__call__";

/** The entry of a class's constructors, where they have no name of their own. */
export const CONSTRUCTOR = "(new)";
/** What an extension is named that adds to every type. */
export const ANY_TYPE = "*";

/** FNV-1a. */
export function hashText(text: string): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash;
}
