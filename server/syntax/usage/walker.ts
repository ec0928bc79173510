// Reads a syntax tree by a language's rules. A node without a rule is read by reading its children.

import { isTestPath } from "../test-path.ts";
import { type FlatTree, NONE, type Node } from "../tree/flat-tree.ts";
import type { Origin } from "./data.ts";
import { asType, type Expression, instance, member, name as nameIn, UNKNOWN, writtenAt } from "./expression.ts";
import { type Conventions, Recorder } from "./recorder.ts";
import { type Binding, Scope } from "./scope.ts";
import type { Source } from "./source.ts";
import { type FoundSymbol, isCallableKind } from "./symbols.ts";
import { Op } from "./terms.ts";
import { mayWrite, noteWrites } from "./writes.ts";

// biome-ignore lint/suspicious/noConfusingVoidType: the rule of a statement has nothing to return.
type Denoted = Expression | undefined | void;
/** Records what is in a node, and returns what the node denotes if that is anything. */
export type Rule = (w: Walker, node: Node) => Denoted;
/** Gives one name of a pattern its value. */
export type Binder = (name: Node, value: Expression, typed?: boolean) => void;
/** Takes a value apart. Returns the type that the pattern itself states, if any. */
export type PatternRule = (w: Walker, node: Node, value: Expression, bind: Binder) => Denoted;

export interface UsageRules extends Conventions {
  /** By node type. */
  readonly values: Readonly<Record<string, Rule>>;
  /** Replace `values` where a type is expected. */
  readonly types?: Readonly<Record<string, Rule>>;
  readonly patterns: Readonly<Record<string, PatternRule>>;
  /** Generic types that have the members of their first argument, such as `Box` or `Readonly`. */
  readonly wrappers?: ReadonlySet<string>;
  /** Functions of one name are told apart by their arguments. */
  readonly overloads?: boolean;
  /** A function with no written result type returns what its body does. */
  readonly infersResults?: boolean;
  /** Whether a function is a test case, given the source from its decorators to its name. */
  readonly isTestCase?: (symbol: FoundSymbol, header: string, inTestFile: boolean) => boolean;
  /** Runs before the walk. */
  readonly begin?: (w: Walker) => void;
}

/** What lies deeper is read afterwards, from an empty stack, and only its value is lost. */
const MAX_DEPTH = 150;
/** A callee may go a little deeper, so that it is not parted from its call. */
const SLACK = 20;

/** The nodes that may be the whole declaration of a field or variable, and how far before its name one may start. */
const DECLARATION =
  /(?<!^variable_)declaration$|(?:definition|assignment(?:_statement)?|_spec|_item|parameter|variant|constant|enumerator|entry|signature|(?:variable|init)_declarator)$/;
const MAX_MODIFIER_NODES = 32;

/** For each grammar, which has but one set of rules. */
const rulesById = new WeakMap<readonly string[], readonly (Rule | undefined)[]>();

export class Walker extends Recorder {
  readonly tree: FlatTree;
  readonly rules: UsageRules;
  /** What the function being read returns. */
  results: Expression[] = [];
  /** The end of the innermost run of statements. */
  blockEnd: number = Infinity;
  private expectedNode: Node = NONE;
  private expectedType: Expression = UNKNOWN;
  private readonly valueRules: readonly (Rule | undefined)[];
  private depth = 0;
  private readonly tooDeep: [Node, Scope][] = [];

  constructor(source: Source, symbols: FoundSymbol[], tree: FlatTree, rules: UsageRules) {
    super(source, symbols, rules);
    this.tree = tree;
    this.rules = rules;
    this.valueRules = rulesById.get(tree.types) ?? tree.types.map((type) => ruleFor(rules, type));
    rulesById.set(tree.types, this.valueRules);
  }

  override readFile(): void {
    const inTestFile = isTestPath(this.source.path);
    for (const symbol of this.symbols) {
      const header = this.source.text.slice(symbol.start, symbol.nameEnd);
      symbol.testCase = isCallableKind(symbol.kind) && this.rules.isTestCase?.(symbol, header, inTestFile) === true;
    }
    this.rules.begin?.(this);
    this.tooDeep.push([this.tree.root, this.scope]);
    for (const [node, scope] of this.tooDeep) {
      this.scope = scope;
      this.read(node);
    }
  }

  override inComment(offset: number): boolean {
    return offset < this.tree.commentUpTo(offset)[1];
  }

  /** What a node denotes. A name or member is not recorded: the caller knows what kind of site it is. */
  denote(node: Node, rule: Rule | undefined = this.valueRules[this.tree.typeId(node)]): Expression {
    if (!node || this.postpones(node, MAX_DEPTH + SLACK)) return UNKNOWN;
    this.depth++;
    const value = rule ? rule(this, node) : this.readChildren(node);
    this.depth--;
    return value ?? UNKNOWN;
  }

  private postpones(node: Node, limit: number): boolean {
    if (this.depth > limit) this.tooDeep.push([node, this.scope]);
    return this.depth > limit;
  }

  read(node: Node): Expression {
    if (this.postpones(node, MAX_DEPTH)) return UNKNOWN;
    const value = this.denote(node);
    this.use("references", value);
    return value;
  }

  readChildren(node: Node, except: Node = NONE, alsoExcept: Node = NONE): void {
    for (let child = this.tree.first(node); child; child = this.tree.next(node, child)) {
      if (child !== except && child !== alsoExcept) this.read(child);
    }
  }

  /** Reads a node whose type the context gives, as a callee does for a callback. */
  readAs(node: Node, type: Expression): Expression {
    this.expect(node, type);
    return this.read(node);
  }

  expect(node: Node, type: Expression): void {
    this.expectedNode = node;
    this.expectedType = type;
  }

  expected(node: Node): Expression {
    return node === this.expectedNode ? this.expectedType : UNKNOWN;
  }

  denoteType(node: Node): Expression {
    return this.denote(node, this.rules.types?.[this.tree.type(node)]);
  }

  /** A value of the type that is written at a node. */
  readType(node: Node): Expression {
    const type = this.denoteType(node);
    const written = typeName(type);
    if (written.written >= 0) this.use("references", written, asType(written));
    return instance(type);
  }

  /** The member of an object whose name is written at a node. */
  memberAt(object: Expression, key: Node): Expression {
    return key ? writtenAt(member(object, this.tree.text(key)), this.tree.start(key)) : UNKNOWN;
  }

  symbolAt(name: Node): FoundSymbol | undefined {
    return name ? this.symbolEndingAt(this.tree.end(name)) : undefined;
  }

  declare(name: Node, binding: Binding, scope: Scope = this.scope): void {
    if (!name) return;
    const [text, { table }] = [this.tree.text(name), scope];
    this.bindSymbol(this.symbolAt(name), binding);
    this.locals.declare(this.source.text, scope, text, this.tree.start(name), binding);
    if (!table || binding.symbol || binding.role) scope.add(text, binding);
    else {
      // Where assignment declares, every one after the first is a write.
      if (this.rules.assignmentDeclares && scope.get(text))
        this.site("writes", this.tree.start(name), nameIn(new Scope(undefined, "open", table), text, Infinity));
      binding.origin ??= this.originOf(name);
      this.store(table, text, binding);
    }
  }

  /** Where the field or variable of this name is declared. `declare` asks this itself; `attach` and `store` are told. */
  originOf(name: Node, kind?: Origin["kind"]): Origin {
    const { tree } = this;
    const around = tree
      .ancestors(name, MAX_MODIFIER_NODES)
      .find((node) => DECLARATION.test(tree.type(node)) || /(?:block|body)$/.test(tree.type(node)));
    const whole = around && DECLARATION.test(tree.type(around)) ? around : name;
    return { start: tree.start(whole), nameEnd: tree.end(name), end: tree.end(whole), kind };
  }

  /** Declares names in the present scope, from an offset on or else throughout. */
  declaring(from?: number, typed = false): Binder {
    return (name, value, stated) => this.declare(name, { value, from, typed: typed || stated });
  }

  /** Binds the names of a pattern. Those in a pattern without a rule have unknown values. */
  bind(pattern: Node, value: Expression, binder: Binder): Expression {
    if (!pattern || this.depth > MAX_DEPTH) return UNKNOWN;
    const rule = this.rules.patterns[this.tree.type(pattern)];
    this.depth++;
    const stated = rule?.(this, pattern, value, binder);
    if (!rule) for (const child of this.tree.children(pattern)) this.bind(child, UNKNOWN, binder);
    this.depth--;
    return stated ?? UNKNOWN;
  }
}

function ruleFor(rules: UsageRules, type: string): Rule | undefined {
  const rule = rules.values[type];
  if (!mayWrite(type)) return rule;
  return (w, node) => {
    noteWrites(w.tree, node, w.writes);
    return rule ? rule(w, node) : w.readChildren(node);
  };
}

/** The name in a type such as `Name<Argument>`. */
export function typeName(type: Expression): Expression {
  return type.op === Op.instance ? (type.a as Expression) : type;
}
