// Matches a language's patterns against a flat tree. Tree-sitter's own engine takes a third as long as the parse, and
// each thread would first have to analyse the query.
import type { FlatTree, Node, Vocabulary } from "./flat-tree.ts";
import { type Pattern, readPatterns, type Shape, type Slot } from "./patterns.ts";

export interface Capture {
  readonly name: string;
  readonly node: Node;
}

export interface Match {
  readonly pattern: Pattern;
  readonly captures: readonly Capture[];
}

export class Query {
  /** By node type, the patterns that may start there. */
  private readonly roots: ({ pattern: Pattern; shape: Shape }[] | undefined)[];

  constructor(query: string, vocabulary: Vocabulary) {
    this.roots = vocabulary.types.map(() => undefined);
    for (const pattern of readPatterns(query, vocabulary)) {
      for (const shape of pattern.shapes) {
        for (let id = shape.types.indexOf(1); id >= 0; id = shape.types.indexOf(1, id + 1))
          this.roots[id] = [...(this.roots[id] ?? []), { pattern, shape }];
      }
    }
  }

  /** Calls `found` for each way in which a pattern fits. Those that start at named nodes come in the text's order. */
  match(tree: FlatTree, found: (match: Match) => void): void {
    const matcher = new Matcher(tree, found);
    for (const node of tree.nodesWhere(this.roots))
      for (const { pattern, shape } of this.roots[tree.typeId(node)]!) matcher.start(pattern, shape, node);
  }
}

/** Backtracks: `then` is called once for each way in which the rest so far fits. */
class Matcher {
  private readonly captures: Capture[] = [];

  constructor(
    private readonly tree: FlatTree,
    private readonly found: (match: Match) => void,
  ) {}

  start(pattern: Pattern, shape: Shape, node: Node): void {
    this.fit(shape, node, () => {
      if (pattern.tests.length === 0 || this.passes(pattern)) this.found({ pattern, captures: this.captures.slice() });
    });
  }

  private passes({ tests }: Pattern): boolean {
    for (const { capture, passes } of tests)
      for (const { name, node } of this.captures) if (name === capture && !passes(this.tree.text(node))) return false;
    return true;
  }

  private fit({ absentFields, captures, children }: Shape, node: Node, then: () => void): void {
    for (let at = 0; at < absentFields.length; at++) if (this.tree.field(node, absentFields[at]!)) return;
    for (let at = 0; at < captures.length; at++) this.captures.push({ name: captures[at]!, node });
    this.fill(children, 0, this.tree.firstOfAll(node), then);
    for (let at = 0; at < captures.length; at++) this.captures.pop();
  }

  private fill(slots: readonly Slot[], index: number, from: Node, then: () => void): void {
    if (index === slots.length) {
      then();
      return;
    }
    const { tree } = this;
    const { shapes, field, isAnchored, isOptional } = slots[index]!;
    let isFilled = false;
    for (let node = from; node; node = tree.nextOfAll(node)) {
      for (let at = 0; at < shapes.length && (field === undefined || tree.role(node) === field); at++) {
        if (shapes[at]!.types[tree.typeId(node)] && this.fillWith(shapes[at]!, node, slots, index, then))
          isFilled = true;
      }
      if (isAnchored && tree.isNamed(node)) break;
    }
    if (isOptional && !isFilled) this.fill(slots, index + 1, from, then);
  }

  /** Says whether the node fits the slot. */
  private fillWith(shape: Shape, node: Node, slots: readonly Slot[], index: number, then: () => void): boolean {
    let fits = false;
    this.fit(shape, node, () => {
      fits = true;
      this.fill(slots, index + 1, this.tree.nextOfAll(node), then);
    });
    return fits;
  }
}
