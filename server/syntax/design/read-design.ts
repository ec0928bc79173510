import type { Lines } from "../../../protocol/lines.ts";
import { VERILOG } from "../languages/verilog.ts";
import { readSyntaxNow } from "../parse.ts";
import { FlatTree, NONE, type Node } from "../tree/flat-tree.ts";
import {
  connectionsOf,
  DECLARATIONS,
  declaredBy,
  drivenBy,
  firstName,
  INSTANTIATIONS,
  instancesOf,
  isName,
  netsIn,
  pathOf,
} from "../usage/languages/verilog-nodes.ts";
import { Source } from "../usage/source.ts";
import { words } from "../words.ts";
import type { Block, Design, Direction, Link, Path, Statement } from "./design.ts";

const UNITS = words("module_declaration interface_declaration program_declaration package_declaration");
const ROUTINES = words("function_body_declaration task_body_declaration");
const DECLARING = words(DECLARATIONS);
const INSTANTIATING = words(INSTANTIATIONS);
const DIRECTION = /^(?:input|output|inout|ref|parameter)\b/;
const MAX_TEXT = 200;

/** Undefined if the grammar gave up on the file. The parser's runtime must have started. */
export function readDesign(file: string, lines: Lines): Design | undefined {
  const source = new Source(file, lines);
  return readSyntaxNow(
    VERILOG,
    lines,
    (_, tree) => tree && new DesignReader(source, lines, new FlatTree(tree, source.text)).read(),
  );
}

class DesignReader {
  private readonly modules: Block[] = [];
  /** Of the last port, which the next one takes if it states none. */
  private direction: Direction = "input";

  constructor(
    private readonly source: Source,
    private readonly lines: Lines,
    private readonly tree: FlatTree,
  ) {}

  read(): Design {
    const { tree } = this;
    const loose = this.block(NONE);
    for (const pending: [Node, Block][] = [[tree.root, loose]]; pending.length > 0; ) {
      const [node, around] = pending.pop()!;
      const inner = this.visit(node, around);
      if (inner) for (const child of tree.children(node).reverse()) pending.push([child, inner]);
    }
    return { modules: this.modules, loose };
  }

  /** Returns the block that the node's children belong to, or nothing if they do not count. */
  private visit(node: Node, block: Block): Block | undefined {
    const { tree } = this;
    const type = tree.type(node);
    for (const names of drivenBy(tree, node)) block.writes.push({ path: this.path(names), at: this.statement(node) });
    if (UNITS.has(type)) {
      const header = tree.children(node).find((child) => tree.type(child).endsWith("_header")) ?? node;
      return this.add(this.modules, tree.child(header, "name"));
    }
    if (ROUTINES.has(type)) return this.routine(node, block);
    if (type === "generate_block") return this.add(block.blocks, firstName(tree, node));
    if (type === "seq_block" || type === "par_block") {
      return firstName(tree, node) ? this.add(block.blocks, firstName(tree, node)) : block;
    }
    if (type === "class_declaration" || type === "data_type") return undefined;
    if (DECLARING.has(type)) this.declare(node, block);
    else if (INSTANTIATING.has(type)) this.instantiate(node, block);
    else if (type === "tf_call") this.call(node, block);
    else if (type === "port") block.ports.push(this.name(firstName(tree, node)));
    else if (type === "genvar_initialization") this.declareName(block, tree.first(node), undefined);
    else if (type === "loop_variables")
      for (const name of tree.children(node)) this.declareName(block, name, undefined);
    else if (type === "include_compiler_directive") block.includes.push(tree.text(tree.first(node)).slice(1, -1));
    return DECLARING.has(type) && declaredBy(tree, node).length > 0 ? undefined : block;
  }

  /** A function's name is also the variable that holds its result. */
  private routine(node: Node, around: Block): Block {
    const name = this.tree.child(node, "name");
    const block = this.add(around.blocks, name);
    this.declareName(block, name, undefined);
    this.direction = "input";
    return block;
  }

  private declare(node: Node, block: Block): void {
    const { tree } = this;
    const type = tree.type(node);
    const direction = this.directionOf(node);
    for (const { name, end, initial } of declaredBy(tree, node)) {
      this.declareName(block, name, direction);
      if (/^(?:ansi_port|tf_port)/.test(type)) block.ports.push(this.name(name));
      if (initial) block.writes.push({ path: [this.name(name)], at: this.span(tree.start(name), end) });
    }
  }

  /** A port that is declared again, as a `reg`, stays where its direction is. */
  private declareName(block: Block, name: Node, direction: Direction | undefined): void {
    if (!name || (block.signals.has(this.name(name)) && !direction)) return;
    block.signals.set(this.name(name), { at: this.statement(name), direction });
  }

  private directionOf(node: Node): Direction | undefined {
    const { tree } = this;
    const type = tree.type(node);
    const stated = DIRECTION.exec(tree.source.slice(tree.start(node), tree.start(node) + "parameter ".length))?.[0];
    if (type === "list_of_param_assignments" || stated === "parameter") return "parameter";
    if (stated) this.direction = stated === "ref" ? "inout" : (stated as Direction);
    else if (!/^(?:ansi_port_declaration|tf_port_item)$/.test(type)) return undefined;
    // With a type of the user's and no direction, it is an interface.
    else if (
      type !== "tf_port_item" &&
      isName(tree, tree.lastLeaf(tree.first(node))) &&
      !isName(tree, tree.first(node))
    )
      return "inout";
    return this.direction;
  }

  private instantiate(node: Node, block: Block): void {
    const { tree } = this;
    const type = this.name(firstName(tree, node));
    const parameters = this.links(tree.child(node, "parameter_value_assignment"));
    for (const each of instancesOf(tree, node)) {
      block.instances.push({
        name: this.name(each.name),
        type,
        isCall: false,
        links: this.links(each.node),
        parameters,
      });
    }
  }

  private call(node: Node, block: Block): void {
    const type = this.path(pathOf(this.tree, node).names).join(".");
    const links = this.links(this.tree.child(node, "list_of_arguments"));
    if (links.length > 0) block.instances.push({ name: "", type, isCall: true, links, parameters: [] });
  }

  private links(list: Node): Link[] {
    return connectionsOf(this.tree, list).map((connection) => {
      const { node, port, place, value, isWildcard } = connection;
      const { nets, isWiring } = netsIn(this.tree, connection);
      return {
        port: isWildcard ? "*" : port ? this.name(port) : place,
        nets: nets.map((names) => this.path(names)),
        isWiring: isWiring || !value,
        at: this.statement(node),
      };
    });
  }

  private add(siblings: Block[], name: Node): Block {
    siblings.push(this.block(name));
    return siblings.at(-1)!;
  }

  private block(name: Node): Block {
    const lists = { ports: [], writes: [], instances: [], blocks: [], includes: [] };
    return { name: this.name(name), file: this.source.path, signals: new Map(), ...lists };
  }

  private name(node: Node): string {
    return this.tree.text(node).replace(/[\\\s]/g, "");
  }

  private path(names: readonly Node[]): Path {
    return names.map((name) => this.name(name));
  }

  private statement(node: Node): Statement {
    return this.span(this.tree.start(node), this.tree.end(node));
  }

  /** The text is that of whole lines, since what comes before a statement on its line is often its condition. */
  private span(start: number, end: number): Statement {
    const [first, last] = [this.source.lineOf(start), this.source.lineOf(Math.max(start, end - 1))];
    const isLong = this.lines[first]!.length > 2 * MAX_TEXT;
    const written = isLong
      ? this.source.text.slice(start, Math.min(end, start + 2 * MAX_TEXT))
      : this.lines.slice(first, Math.min(last + 1, first + MAX_TEXT)).join("\n");
    const text = (last > first ? written.replace(/\/\/.*/g, "") : written).replace(/\s+/g, " ").trim();
    return {
      file: this.source.path,
      line: first + 1,
      ...(last > first && { end_line: last + 1 }),
      text: text.length > MAX_TEXT ? `${text.slice(0, MAX_TEXT - 1)}…` : text,
    };
  }
}
