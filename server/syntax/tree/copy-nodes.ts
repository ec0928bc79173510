// Copies a tree's nodes straight out of tree-sitter's memory. Walking it with a cursor, at several calls into
// WASM for each node, takes as long as the parse did. Since this relies on the layout, web-tree-sitter's version is
// pinned, and a test compares the copy with a cursor's for every grammar.
import type { Tree } from "web-tree-sitter";
import {
  AFTER,
  Bit,
  END,
  ERROR_SYMBOL,
  FIELD,
  FIELD_ENTRY_SIZE,
  FIRST,
  Grammar,
  Heap,
  HIDDEN_ERROR_SYMBOL,
  Inline,
  METADATA_SIZE,
  NEXT,
  PARENT,
  START,
  SUBTREE_SIZE,
  TYPE,
  WIDTH,
} from "./layout.ts";
import { runtimeMemory } from "./runtime.ts";

/** Most copies fit one buffer that is used again. */
const SPARE_SIZE = 1 << 19;
let spare: Int32Array | undefined;
/** Of the one tree that was copied last. */
let latest: WeakMap<Tree, CopiedNodes> = new WeakMap();

export interface CopiedNodes {
  readonly cells: Int32Array;
  /** The start and end of each comment. */
  readonly comments: readonly number[];
}

/** Tables of the grammar that a tree was made with. */
class GrammarTables {
  readonly bytes: Uint8Array;
  readonly shorts: Uint16Array;
  readonly words: Uint32Array;
  /** For each symbol, whether it is visible and whether it is named. Errors have no entry. */
  readonly metadata: number;
  private readonly slices: number;
  private readonly entries: number;
  private readonly aliases: number;
  private readonly maxAliases: number;

  constructor(tree: Tree) {
    const memory = runtimeMemory();
    const grammar = (tree.language as unknown as { 0: number })[0];
    this.bytes = new Uint8Array(memory);
    this.shorts = new Uint16Array(memory);
    this.words = new Uint32Array(memory);
    this.slices = this.words[(grammar + Grammar.fieldSlices) >> 2]!;
    this.entries = this.words[(grammar + Grammar.fieldEntries) >> 2]!;
    this.metadata = this.words[(grammar + Grammar.metadata) >> 2]!;
    this.aliases = this.words[(grammar + Grammar.aliases) >> 2]!;
    this.maxAliases = this.shorts[(grammar + Grammar.maxAliases) >> 1]!;
  }

  /** The symbol that a production shows its nth child as, or zero. */
  alias(production: number, index: number): number {
    return index >= this.maxAliases ? 0 : this.shorts[(this.aliases >> 1) + production * this.maxAliases + index]!;
  }

  /** The field that a production puts its nth child in, or zero. */
  field(production: number, index: number): number {
    if (this.slices === 0) return 0;
    const slice = (this.slices >> 1) + 2 * production;
    const first = this.entries + FIELD_ENTRY_SIZE * this.shorts[slice]!;
    for (
      let entry = first, end = first + FIELD_ENTRY_SIZE * this.shorts[slice + 1]!;
      entry < end;
      entry += FIELD_ENTRY_SIZE
    ) {
      if (this.bytes[entry + 2] === index && this.bytes[entry + 3] === 0) return this.shorts[entry >> 1]!;
    }
    return 0;
  }
}

/** The copy is overwritten by the next one. */
export function copyNodes(tree: Tree, isComment: readonly boolean[]): CopiedNodes {
  const known = latest.get(tree);
  if (known) return known;
  latest = new WeakMap();
  const root = tree.rootNode;
  const size = (root.descendantCount + 2) * WIDTH;
  spare ??= new Int32Array(SPARE_SIZE);
  const copy = { cells: size <= SPARE_SIZE ? spare.subarray(0, size) : new Int32Array(size), comments: [] };
  copyFrom(root.id, new GrammarTables(tree), isComment, copy.cells, copy.comments);
  if (copy.cells[WIDTH + END] !== root.endIndex)
    throw new Error("This version of web-tree-sitter lays out its trees in an unknown way.");
  latest.set(tree, copy);
  return copy;
}

/** One loop with its own stack, since this runs for every node of every file and trees may be very deep. */
function copyFrom(
  root: number,
  grammar: GrammarTables,
  isComment: readonly boolean[],
  cells: Int32Array,
  comments: number[],
): void {
  const { bytes, shorts, words, metadata } = grammar;
  const stack: number[] = [];
  let top = 0;
  let next = WIDTH;
  let token = cells.length;
  /** The nearest copied node around the subtree being visited, and its latest child. */
  let owner = 0;
  let previous = 0;
  /** In bytes of UTF-16. */
  let position = 0;
  // Of the subtree being visited: its remaining children, its production, how many of its children were not extras,
  // the field that it hands down if it is hidden, and its copy if it is not.
  let slot = root;
  let lastSlot = root + SUBTREE_SIZE;
  let production = 0;
  let index = 0;
  let inherited = 0;
  let parent = 0;
  while (slot !== lastSlot || top > 0) {
    if (slot === lastSlot) {
      if (parent !== 0) {
        cells[parent + AFTER] = next;
        owner = cells[parent + PARENT]!;
        previous = parent;
      }
      parent = stack[--top]!;
      inherited = stack[--top]!;
      index = stack[--top]!;
      production = stack[--top]!;
      lastSlot = stack[--top]!;
      slot = stack[--top]!;
      continue;
    }
    const heap = bytes[slot]! & Bit.inline ? 0 : words[slot >> 2]! | 0;
    const isExtra = (heap ? bytes[heap + Heap.flags]! & Bit.heapExtra : bytes[slot]! & Bit.inlineExtra) !== 0;
    const start = (position + (heap ? words[(heap + Heap.padding) >> 2]! : bytes[slot + Inline.padding]!)) | 0;
    const end = (start + (heap ? words[(heap + Heap.size) >> 2]! : bytes[slot + Inline.size]!)) | 0;
    const childCount = heap ? words[(heap + Heap.childCount) >> 2]! | 0 : 0;
    // Production zero, the usual one, has neither aliases nor fields.
    const isPlain = isExtra || production === 0;
    const alias = isPlain ? 0 : grammar.alias(production, index);
    const symbol = alias || (heap ? shorts[(heap + Heap.symbol) >> 1]! : bytes[slot + Inline.symbol]!);
    const isError = symbol === ERROR_SYMBOL;
    const entry = metadata + METADATA_SIZE * symbol;
    const isHidden = alias === 0 && !isError && (symbol === HIDDEN_ERROR_SYMBOL || bytes[entry] === 0);
    const isNamed = !isHidden && (isError || bytes[entry + 1] !== 0);
    const isKept = isNamed && (isError || !isComment[symbol]);
    const descends = childCount > 0 && (isKept || isHidden);
    const field =
      isExtra || (isHidden && !descends) ? 0 : (isPlain ? 0 : grammar.field(production, index)) || inherited;
    slot += SUBTREE_SIZE;
    if (!isExtra) index++;
    if (isKept) next += WIDTH;
    else if (!isHidden) token -= WIDTH;
    const node = isKept ? next - WIDTH : token;
    if (!isHidden) {
      cells[node + TYPE] = symbol;
      cells[node + FIELD] = field;
      cells[node + START] = start >> 1;
      cells[node + END] = end >> 1;
      cells[node + AFTER] = next;
      cells[node + PARENT] = owner;
      cells[node + FIRST] = 0;
      cells[node + NEXT] = 0;
      if (owner !== 0) cells[previous === 0 ? owner + FIRST : previous + NEXT] = node;
      previous = node;
    }
    if (isNamed && !isKept) comments.push(start >> 1, end >> 1);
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
    // Children lie just before their parent's data, and the first one starts with the parent's padding.
    slot = heap - childCount * SUBTREE_SIZE;
    lastSlot = heap;
    production = shorts[(heap + Heap.production) >> 1]!;
    index = 0;
    inherited = isKept ? 0 : field;
    parent = isKept ? node : 0;
    if (isKept) {
      owner = node;
      previous = 0;
    }
  }
  // The insides of comments are left out, so the two ends may not meet.
  cells.fill(0, next, token);
}
