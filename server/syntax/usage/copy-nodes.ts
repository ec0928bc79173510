// Copies a tree's named nodes straight out of tree-sitter's memory. Walking it with a cursor, at several calls into
// WASM for each node, takes as long as the parse did. The offsets below are those of `subtree.h` and `parser.h` on
// wasm32, so web-tree-sitter's version is pinned, and a test compares the copy with a cursor's for every grammar.
import type { Tree } from "web-tree-sitter";
import { runtimeMemory } from "../tree/grammar.ts";

/** The cells of a copied node. The first node stands for none, and the root comes next. */
export const TYPE = 0;
export const FIELD = 1;
export const START = 2;
export const END = 3;
/** The node after this one's last descendant. */
export const AFTER = 4;
export const WIDTH = 5;

/** A `Subtree` is a pointer, or a small leaf packed into the same eight bytes. */
const SUBTREE_SIZE = 8;
const Inline = { marker: 1, extra: 8, symbol: 1, padding: 6, size: 7 } as const;
const Heap = { padding: 4, size: 16, childCount: 36, symbol: 40, flags: 44, extra: 4, production: 66 } as const;
const Grammar = { maxAliases: 36, fieldSlices: 64, fieldEntries: 68, metadata: 72, aliases: 84 } as const;
const METADATA_SIZE = 3;
const ERROR_SYMBOL = 0xffff;
const HIDDEN_ERROR_SYMBOL = 0xfffe;

/** What is kept of a subtree while its children are visited. */
const FRAME_SIZE = 7;

export interface CopiedNodes {
  readonly cells: Int32Array;
  /** The start and end of each comment. */
  readonly comments: readonly number[];
}

export function copyNodes(tree: Tree, isComment: readonly boolean[]): CopiedNodes {
  const root = tree.rootNode;
  const cells = new Int32Array((root.descendantCount + 2) * WIDTH);
  const comments: number[] = [];
  const memory = runtimeMemory();
  const [bytes, shorts, words] = [new Uint8Array(memory), new Uint16Array(memory), new Uint32Array(memory)];
  const grammar = (tree.language as unknown as { 0: number })[0];
  const pointer = (offset: number): number => words[(grammar + offset) >> 2]!;
  const [slices, entries, metadata, aliases] = [
    pointer(Grammar.fieldSlices),
    pointer(Grammar.fieldEntries),
    pointer(Grammar.metadata),
    pointer(Grammar.aliases),
  ];
  const maxAliases = shorts[(grammar + Grammar.maxAliases) >> 1]!;

  const fieldOf = (production: number, index: number): number => {
    const first = entries + 4 * shorts[(slices >> 1) + 2 * production]!;
    const end = first + 4 * shorts[(slices >> 1) + 2 * production + 1]!;
    for (let entry = first; entry < end; entry += 4)
      if (bytes[entry + 2] === index && bytes[entry + 3] === 0) return shorts[entry >> 1]!;
    return 0;
  };

  const stack: number[] = [];
  let top = 0;
  let next = WIDTH;
  /** In bytes of UTF-16. */
  let position = 0;
  // The subtree being visited: its remaining children, its production, how many of its children were not extras,
  // the field that a hidden subtree hands down, its copy if it has one, and where it ends.
  let [slot, lastSlot, production, index, inherited, parent, parentEnd] = [
    root.id,
    root.id + SUBTREE_SIZE,
    0,
    0,
    0,
    0,
    0,
  ];
  for (;;) {
    if (slot === lastSlot) {
      if (top === 0) break;
      if (parent) cells[parent + AFTER] = next;
      position = parentEnd;
      top -= FRAME_SIZE;
      slot = stack[top]!;
      lastSlot = stack[top + 1]!;
      production = stack[top + 2]!;
      index = stack[top + 3]!;
      inherited = stack[top + 4]!;
      parent = stack[top + 5]!;
      parentEnd = stack[top + 6]!;
      continue;
    }
    const heap = bytes[slot]! & Inline.marker ? 0 : words[slot >> 2]!;
    const isExtra = heap ? bytes[heap + Heap.flags]! & Heap.extra : bytes[slot]! & Inline.extra;
    const start = position + (heap ? words[(heap + Heap.padding) >> 2]! : bytes[slot + Inline.padding]!);
    const end = start + (heap ? words[(heap + Heap.size) >> 2]! : bytes[slot + Inline.size]!);
    const childCount = heap && words[(heap + Heap.childCount) >> 2]!;
    const isPlain = isExtra || production === 0;
    const alias = isPlain || index >= maxAliases ? 0 : shorts[(aliases >> 1) + production * maxAliases + index]!;
    const symbol = alias || (heap ? shorts[(heap + Heap.symbol) >> 1]! : bytes[slot + Inline.symbol]!);
    const isError = symbol >= HIDDEN_ERROR_SYMBOL;
    const isVisible = isError ? symbol === ERROR_SYMBOL : alias !== 0 || bytes[metadata + METADATA_SIZE * symbol] !== 0;
    const isNamed = isVisible && (isError || bytes[metadata + METADATA_SIZE * symbol + 1] !== 0);
    const isKept = isNamed && (isError || !isComment[symbol]);
    const descends = childCount > 0 && (isKept || !isVisible);
    const field =
      isExtra || !(isKept || descends) ? 0 : (!isPlain && slices !== 0 && fieldOf(production, index)) || inherited;
    slot += SUBTREE_SIZE;
    if (!isExtra) index++;
    const node = isKept ? next : 0;
    if (isKept) {
      next += WIDTH;
      cells[node + TYPE] = symbol;
      cells[node + FIELD] = field;
      cells[node + START] = start >>> 1;
      cells[node + END] = end >>> 1;
      cells[node + AFTER] = next;
    } else if (isNamed) comments.push(start >>> 1, end >>> 1);
    if (!descends) {
      position = end;
      continue;
    }
    stack[top++] = slot;
    stack[top++] = lastSlot;
    stack[top++] = production;
    stack[top++] = index;
    stack[top++] = inherited;
    stack[top++] = parent;
    stack[top++] = parentEnd;
    // Children lie just before their parent's data, and the first one starts with the parent's padding.
    slot = heap - childCount * SUBTREE_SIZE;
    lastSlot = heap;
    production = shorts[(heap + Heap.production) >> 1]!;
    index = 0;
    inherited = isKept ? 0 : field;
    parent = node;
    parentEnd = end;
  }
  if (cells[WIDTH + END] !== root.endIndex)
    throw new Error("This version of web-tree-sitter lays out its trees in an unknown way.");
  return { cells, comments };
}
