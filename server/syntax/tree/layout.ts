// Where things lie in a copied node, and in tree-sitter's own memory. The latter are the offsets of `subtree.h` and
// `parser.h` on wasm32. The bundler inlines the constants of a file only if that imports nothing.

/**
 * The cells of a copied node. The first node stands for none, and the named ones follow in the text's order, the root
 * first. Tokens and comments fill the array from its other end.
 */
export const TYPE = 0;
export const FIELD = 1;
export const START = 2;
export const END = 3;
/** The named node after this one's last named descendant. */
export const AFTER = 4;
export const PARENT = 5;
/** These two link children of every kind. */
export const FIRST = 6;
export const NEXT = 7;
export const WIDTH = 8;

/** A `Subtree` is a pointer, or a small leaf packed into the same eight bytes. */
export const SUBTREE_SIZE = 8;
export enum Inline {
  symbol = 1,
  padding = 6,
  size = 7,
}
export enum Heap {
  padding = 4,
  size = 16,
  childCount = 36,
  symbol = 40,
  flags = 44,
  production = 66,
}
export enum Grammar {
  maxAliases = 36,
  fieldSlices = 64,
  fieldEntries = 68,
  metadata = 72,
  aliases = 84,
}
/** Bits of a subtree's first byte, or of the flags that it points to. */
export enum Bit {
  inline = 1,
  inlineExtra = 8,
  heapExtra = 4,
}
export const METADATA_SIZE = 3;
export const FIELD_ENTRY_SIZE = 4;
export const ERROR_SYMBOL = 0xffff;
export const HIDDEN_ERROR_SYMBOL = 0xfffe;
