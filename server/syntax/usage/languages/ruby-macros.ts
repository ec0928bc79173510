// The calls in a class's body that declare or name its methods: `attr_*`, and Rails' callbacks, scopes and associations.
import { pascalCase } from "../../embedded/statements.ts";
import type { Node } from "../../tree/flat-tree.ts";
import {
  type Expression,
  functionOf,
  instance,
  member,
  name as nameIn,
  optional,
  space,
  symbolValue,
  tableValue,
  UNKNOWN,
} from "../expression.ts";
import { path } from "../recorder.ts";
import { type Call, optionOf } from "../routes/call.ts";
import { singular } from "../routes/rails.ts";
import { addBinding, Table } from "../scope.ts";
import { FoundSymbol } from "../symbols.ts";
import type { Walker } from "../walker.ts";

/** The methods that every view has: those of `app/helpers/`, and each `helper_method`. */
const VIEW_HELPERS = "(helpers)";
const CALLBACK = /^(?:(?:prepend_|append_)?(?:before|after|around)_\w+|validate)$/;
const NAMES_METHODS =
  /^(?:skip_(?:before|after|around)_\w+|helper_method|private|protected|module_function|private_class_method)$/;
const ASSOCIATION = /^(?:belongs_to|has_one|has_many|has_and_belongs_to_many)$/;
/** Options whose value names a method that is called. */
const CALLED_OPTIONS = ["if", "unless", "with", "reject_if"];

/** Says whether the call has been read. */
export function readMacro(w: Walker, call: Call): boolean {
  const table = w.scope.openTable();
  if (table === w.top || w.scope.home.kind === "function") return false;
  const { name } = call;
  const self = instance(tableValue(table));
  const symbols = (node: Node): Node[] => symbolsIn(w, node);
  const use = (kind: "calls" | "references", nodes: readonly Node[]): void => {
    for (const node of nodes) w.site(kind, w.tree.start(node), member(self, nameOf(w, node)));
  };
  const named = call.values.flatMap(symbols);
  const isCallback = CALLBACK.test(name);
  if (name === "scope" && named[0] && call.values.length > 1) return declareScope(w, table, call);
  if (isCallback) use("calls", named);
  else if (NAMES_METHODS.test(name)) use("references", named);
  else if (/^attr(?:_reader|_writer|_accessor)?$/.test(name)) {
    for (const node of named) declareAttribute(w, table, node, UNKNOWN, /writer|accessor/.test(name));
  } else if (ASSOCIATION.test(name) && named[0])
    declareAttribute(w, table, named[0], associated(w, call, named[0]), true);
  else if (name === "delegate") use("calls", symbols(optionOf(call, "to")));
  if (isCallback || /^(?:skip_|validates|rescue_from|accepts_nested|protect_from)/.test(name)) {
    use(
      "calls",
      CALLED_OPTIONS.flatMap((option) => symbols(optionOf(call, option))),
    );
    // An action need not have a method.
    for (const node of symbols(optionOf(call, "only", "except")))
      w.site("references", w.tree.start(node), optional(member(self, nameOf(w, node))));
  }
  if (name === "helper_method") for (const node of named) addHelper(w, nameOf(w, node), member(self, nameOf(w, node)));
  return false;
}

function symbolsIn({ tree }: Walker, node: Node): Node[] {
  const all = /array$/.test(tree.type(node)) ? tree.children(node) : [node];
  return all.filter((child) => /^(?:simple|bare)_symbol$/.test(tree.type(child)));
}

function nameOf({ tree }: Walker, symbol: Node): string {
  return tree.text(symbol).replace(/^:/, "");
}

/** One field, whether it is reached as `@name`, `name` or `name=`. */
function declareAttribute(w: Walker, table: Table, node: Node, value: Expression, isWritable: boolean): void {
  const [name, start, end] = [nameOf(w, node), w.tree.start(node), w.tree.end(node)];
  const field = member(instance(tableValue(table)), name);
  const origin = { start, nameEnd: end, end };
  w.store(table, name, { value: functionOf(value === UNKNOWN ? field : value, []), role: "import", origin });
  if (isWritable) addBinding(table.members, `${name}=`, { value: field, role: "import" });
}

/** A record of the other class, or for many the class itself, whose scopes their relation has. */
function associated(w: Walker, call: Call, node: Node): Expression {
  if (optionOf(call, "polymorphic", "source")) return UNKNOWN;
  const isMany = call.name.endsWith("many");
  const usual = pascalCase(isMany ? singular(nameOf(w, node)) : nameOf(w, node));
  const [first, ...rest] = w.tree.text(optionOf(call, "class_name")).match(/\w+/g) ?? [usual];
  const type = path(nameIn(w.scope, first, 0), rest);
  return isMany ? type : instance(type);
}

/** `scope :recent, -> { … }` is a method of the class, and gives what has the class's other scopes. */
function declareScope(w: Walker, table: Table, { node, values: [name, ...rest] }: Call): true {
  const { tree } = w;
  const what = { kind: "method", name: nameOf(w, name!), signature: `scope ${tree.text(name!)}` } as const;
  const symbol = new FoundSymbol(what, tree.start(node), tree.end(name!), tree.end(node));
  symbol.static = true;
  w.symbols.push(symbol);
  addBinding(table.members, what.name, w.bindSymbol(symbol, { value: functionOf(tableValue(table), []) }));
  for (const value of rest) w.read(value);
  return true;
}

/** Offers a method of a helper module to the views. */
export function offerToViews(w: Walker, symbol: FoundSymbol | undefined): void {
  if (symbol && !symbol.static && isHelper(w) && w.scope.openTable().symbol?.kind === "module")
    addHelper(w, symbol.name, symbolValue(symbol));
}

/** Lets a view, or a helper module, call the helpers. */
export function seeHelpers(w: Walker, table: Table): void {
  if (table === w.top ? /\.(?:erb|j?builder)$/.test(w.source.path) : isHelper(w)) table.bases.push(space(VIEW_HELPERS));
}

function isHelper({ source }: Walker): boolean {
  return /(?:^|\/)app\/helpers\//.test(source.path);
}

function addHelper(w: Walker, name: string, value: Expression): void {
  const helpers = w.shared.find((shared) => shared.space === VIEW_HELPERS) ?? w.share(new Table(), VIEW_HELPERS);
  addBinding(helpers.members, name, { value, role: "import" });
}
