// A copy of a syntax tree in one array, since every question to tree-sitter itself is a call into WASM. Only the
// methods that say so see tokens and comments.
import type { Language, Tree } from "web-tree-sitter";
import { copyNodes } from "./copy-nodes.ts";
import { AFTER, END, FIELD, FIRST, NEXT, PARENT, START, TYPE, WIDTH } from "./layout.ts";

/** A node of a `FlatTree`. Zero is no node, and has no type, text or children. */
export type Node = number;
export const NONE: Node = 0;

/** By id. A name is empty where the id is not of its kind. */
export interface Vocabulary {
  readonly types: readonly string[];
  readonly tokens: readonly string[];
  readonly comments: readonly boolean[];
  readonly fields: readonly string[];
}

const vocabularies = new WeakMap<Language, Vocabulary>();

export function vocabularyOf(language: Language): Vocabulary {
  let vocabulary = vocabularies.get(language);
  if (!vocabulary) {
    const names = Array.from(language.types, interned);
    const types = names.map((name, id) => (id > 0 && language.nodeTypeIsNamed(id) ? name : ""));
    const tokens = names.map((name, id) => (id > 0 && types[id] === "" ? name : ""));
    const fields = Array.from(language.fields, interned);
    vocabulary = { types, tokens, fields, comments: types.map((type) => type.endsWith("comment")) };
    vocabularies.set(language, vocabulary);
  }
  return vocabulary;
}

/** V8 compares a string that has been a key with a literal by its address, and any other by its characters. */
function interned(name: string | null | undefined): string {
  return Object.keys({ [name ?? ""]: true })[0]!;
}

/** Valid until one of another tree is made. */
export class FlatTree {
  readonly root: Node = WIDTH;
  readonly source: string;
  /** The start and end of each comment. */
  private readonly comments: readonly number[];
  private readonly vocabulary: Vocabulary;
  private readonly cells: Int32Array;

  constructor(tree: Tree, source: string) {
    this.source = source;
    this.vocabulary = vocabularyOf(tree.language);
    ({ cells: this.cells, comments: this.comments } = copyNodes(tree, this.vocabulary.comments));
  }

  /** The names of the grammar's node types, by id. */
  get types(): readonly string[] {
    return this.vocabulary.types;
  }

  typeId(node: Node): number {
    return this.cells[node + TYPE]!;
  }

  type(node: Node): string {
    return this.vocabulary.types[this.typeId(node)] ?? "ERROR";
  }

  /** The field of its parent that the node is in. */
  role(node: Node): string {
    return this.vocabulary.fields[this.cells[node + FIELD]!]!;
  }

  start(node: Node): number {
    return this.cells[node + START]!;
  }

  end(node: Node): number {
    return this.cells[node + END]!;
  }

  text(node: Node): string {
    return this.source.slice(this.start(node), this.end(node));
  }

  /** The keywords and punctuation from the start of a node to one of its children. */
  textBefore(parent: Node, child: Node): string {
    return this.source.slice(this.start(parent), this.start(child));
  }

  textBetween(left: Node, right: Node): string {
    return this.source.slice(this.end(left), this.start(right)).trim();
  }

  startsWith(node: Node, prefix: string): boolean {
    return this.source.startsWith(prefix, this.start(node));
  }

  first(parent: Node): Node {
    return parent + WIDTH < this.cells[parent + AFTER]! ? parent + WIDTH : NONE;
  }

  next(parent: Node, child: Node): Node {
    const after = this.cells[child + AFTER]!;
    return after < this.cells[parent + AFTER]! ? after : NONE;
  }

  previous(parent: Node, child: Node): Node {
    let node = child - WIDTH;
    while (node > parent && this.parent(node) !== parent) node = this.parent(node);
    return node > parent ? node : NONE;
  }

  parent(node: Node): Node {
    return this.cells[node + PARENT]!;
  }

  /** False for a token or a comment. */
  isNamed(node: Node): boolean {
    return node < this.cells[node + AFTER]!;
  }

  /** These two see tokens and comments. */
  firstOfAll(parent: Node): Node {
    return this.cells[parent + FIRST]!;
  }

  nextOfAll(child: Node): Node {
    return this.cells[child + NEXT]!;
  }

  /** The first child in a field, even if it is a token. */
  field(parent: Node, field: string): Node {
    let child = this.firstOfAll(parent);
    while (child && this.role(child) !== field) child = this.nextOfAll(child);
    return child;
  }

  /** The nodes, tokens and comments for whose type id `wanted` has something. */
  nodesWhere(wanted: readonly unknown[]): Node[] {
    const { cells } = this;
    const nodes: Node[] = [];
    for (let node = this.root; node < cells.length; node += WIDTH) {
      const type = cells[node + TYPE]!;
      if (type < wanted.length && wanted[type] !== undefined) nodes.push(node);
    }
    return nodes;
  }

  last(parent: Node): Node {
    let last = NONE;
    for (let child = this.first(parent); child; child = this.next(parent, child)) last = child;
    return last;
  }

  /** The last node inside one, or else itself. */
  lastLeaf(node: Node): Node {
    return node && this.cells[node + AFTER]! - WIDTH;
  }

  /** The nodes around one, from the inside out, as far as they start within so many nodes of it. */
  ancestors(node: Node, reach: number): Node[] {
    const found: Node[] = [];
    for (let at = this.parent(node); at && at >= node - reach * WIDTH; at = this.parent(at)) found.push(at);
    return found;
  }

  children(parent: Node): Node[] {
    const children: Node[] = [];
    for (let child = this.first(parent); child; child = this.next(parent, child)) children.push(child);
    return children;
  }

  /** The first child in the field of this name or, for a grammar without such a field, of this type. */
  child(parent: Node, fieldOrType: string): Node {
    let ofType = NONE;
    for (let child = this.first(parent); child; child = this.next(parent, child)) {
      if (this.role(child) === fieldOrType) return child;
      if (!ofType && this.type(child) === fieldOrType) ofType = child;
    }
    return ofType;
  }

  all(parent: Node, fieldOrType: string): Node[] {
    return this.children(parent).filter(
      (child) => this.role(child) === fieldOrType || this.type(child) === fieldOrType,
    );
  }

  /** The start and end of the last comment that starts at or before an offset. */
  commentUpTo(offset: number): readonly [number, number] {
    let low = 0;
    let high = this.comments.length / 2;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.comments[2 * middle]! <= offset) low = middle + 1;
      else high = middle;
    }
    return [this.comments[2 * low - 2] ?? 0, this.comments[2 * low - 1] ?? 0];
  }
}
