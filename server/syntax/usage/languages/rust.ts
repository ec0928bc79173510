import { NONE, type Node } from "../../tree/flat-tree.ts";
import { words } from "../../words.ts";
import {
  addBase,
  declareTypeParameters,
  describeFunction,
  type FunctionShape,
  lambda,
  readFunction,
  typeAlias,
} from "../definitions.ts";
import {
  asType,
  awaited,
  both,
  type Expression,
  element,
  functionOf,
  generic,
  instance,
  isNamed,
  item,
  library,
  member,
  optional,
  parameter,
  tableValue,
  UNKNOWN,
} from "../expression.ts";
import { mention } from "../narrowing.ts";
import * as r from "../rules.ts";
import { addBinding, Table } from "../scope.ts";
import { ANY_TYPE, Op } from "../terms.ts";
import { type PatternRule, type Rule, typeName, type UsageRules, type Walker } from "../walker.ts";
import {
  bindSuper,
  macroDefinition,
  macroInvocation,
  moduleItem,
  pathRoot,
  tokenTree,
  useDeclaration,
} from "./rust-paths.ts";

const FUNCTION: FunctionShape = { result: "return_type" };

const functionItem: Rule = (w, node) => {
  const name = w.tree.child(node, "name");
  const value = readFunction(w, node, FUNCTION);
  describeFunction(w, node, FUNCTION, w.symbolAt(name));
  w.declare(name, { value, typed: true });
};

function bindSelf(w: Walker, type: Expression): void {
  w.scope.add("Self", { value: type, role: "type" });
  w.scope.add("this", { value: instance(type) });
}

/** The types of a struct's or variant's fields, which also become members. */
function readFields(w: Walker, list: Node): Expression[] {
  const { tree } = w;
  const isTuple = tree.type(list) === "ordered_field_declaration_list";
  return tree.all(list, isTuple ? "type" : "field_declaration").map((field, index) => {
    const value = w.readType(isTuple ? field : tree.child(field, "type"));
    if (isTuple) w.scope.add(String(index), { value });
    else w.declare(tree.child(field, "name"), { value });
    return value;
  });
}

const variant: Rule = (w, node) => {
  const self = r.keyword("this")(w, node)!;
  const body = w.tree.child(node, "body");
  const fields = new Table();
  const types = w.within("members", fields, () => readFields(w, body));
  const value = !body
    ? self
    : w.tree.startsWith(body, "(")
      ? functionOf(self, types)
      : both([tableValue(fields), self]);
  const name = w.tree.child(node, "name");
  if (w.scope.table)
    w.store(w.scope.table, w.tree.text(name), { value, role: "import", origin: w.originOf(name, "constant") });
};

/** A struct, union, enum or trait. */
const typeItem: Rule = (w, node) => {
  const { tree } = w;
  const table = new Table();
  const body = tree.child(node, "body");
  w.within("block", undefined, () => {
    declareTypeParameters(w, node, (_, index) => generic(table, index));
    w.read(tree.child(node, "where_clause"));
    bindSelf(w, tableValue(table));
    for (const bound of tree.children(tree.child(node, "bounds"))) addBase(w, table, bound, "extends");
    w.within("members", table, () =>
      tree.type(body).endsWith("field_declaration_list") ? readFields(w, body) : w.readChildren(body),
    );
  });
  w.declare(tree.child(node, "name"), { value: tableValue(table), role: "type", typed: true });
};

/** `impl<T: Bound> Trait for T`, which is found from a method's name if the trait is in the same file. */
function addToEveryType(w: Walker, trait: Expression): void {
  w.dependsOn(typeName(trait).at);
  w.later(() => {
    for (const [name, [first]] of w.tableOf(typeName(trait))?.members ?? []) {
      if (first?.symbol) addBinding(w.extensionNamed(ANY_TYPE, () => UNKNOWN).members, name, first);
    }
  });
}

const structExpression: Rule = (w, node) => {
  const { tree } = w;
  const type = w.readType(tree.child(node, "name"));
  for (const field of tree.children(tree.child(node, "body"))) {
    if (tree.type(field) !== "base_field_initializer")
      r.setsField(w, type, tree.child(field, "field") || tree.last(field));
    w.read(tree.last(field));
  }
  return type;
};

const implItem: Rule = (w, node) => {
  const { tree } = w;
  const [type, trait] = [tree.child(node, "type"), tree.child(node, "trait")];
  w.within("block", undefined, () => {
    const self = w.readType(type);
    const named = typeName(typeName(self));
    const written = isNamed(named) ? named.b : named.op === Op.library && named.a;
    const table = written ? w.extension(asType(named), written as string) : new Table();
    const given = tree
      .children(tree.child(type, "type_arguments"))
      .map((argument) => tree.text(argument))
      .filter((text) => !text.startsWith("'"));
    declareTypeParameters(w, node, (text) => (given.includes(text) ? generic(table, given.indexOf(text)) : UNKNOWN));
    w.read(tree.child(node, "where_clause"));
    bindSelf(w, isNamed(named) && given.length === 0 ? named : self);
    if (trait) addBase(w, table, trait, "implements", named);
    if (trait && isNamed(named) && w.scope.get(named.b as string)) addToEveryType(w, table.bases.at(-1)!);
    w.within("members", table, () => w.readChildren(tree.child(node, "body")));
  });
};

const wherePredicate: Rule = (w, node) => {
  const bounds = w.readType(w.tree.child(node, "bounds"));
  const declared = w.scope.get(w.tree.text(w.tree.first(node)))?.[0];
  if (declared?.role === "type") declared.value = both([declared.value, bounds]);
};

const callRule: Rule = (w, node) => {
  const callee = w.tree.first(node);
  const values = w.tree.children(w.tree.last(node));
  const wrapper = values.length === 1 && /^(?:(Box|Rc|Arc|Pin)::(new|pin|clone)|Some|Ok)$/.exec(w.tree.text(callee));
  if (!wrapper) return r.invoke(w, w.denote(callee), values);
  const held = w.read(values[0]!);
  const [, type = "Option", method] = wrapper;
  return method === "clone" ? held : instance(library(type), [held]);
};

/** A block is worth its last expression. */
const block: Rule = (w, node) =>
  w.within("block", undefined, () => {
    const last = w.tree.last(node);
    w.readChildren(node, last);
    return w.read(last);
  });

const ifExpression: Rule = (w, node) => {
  const alternative = w.tree.child(node, "alternative");
  w.within("block", undefined, () => w.readChildren(node, alternative));
  w.read(alternative);
};

const matchExpression: Rule = (w, node) => {
  const { tree } = w;
  const subject = w.read(tree.child(node, "value"));
  for (const arm of tree.all(tree.child(node, "body"), "match_arm")) {
    const pattern = tree.child(arm, "pattern");
    w.within("block", undefined, () => {
      w.bind(tree.first(pattern), subject, w.declaring());
      w.read(tree.child(pattern, "condition"));
      w.read(tree.child(arm, "value"));
    });
  }
};

const letRule = r.variable({ pattern: "pattern", type: "type", value: "value" });

const tupleStructPattern: PatternRule = (w, node, value, bind) => {
  const [type = NONE, ...parts] = w.tree.children(node);
  const unwraps = /^(?:Some|Ok|(?:Poll::)?Ready)$/.test(w.tree.text(type));
  const constructs = w.read(type);
  for (const [index, part] of parts.entries())
    w.bind(
      part,
      unwraps ? element(value) : w.tree.text(node).includes("..") ? UNKNOWN : parameter(constructs, index),
      bind,
    );
};

const structPattern: PatternRule = (w, node, _, bind) => {
  const type = w.readType(w.tree.first(node));
  for (const field of w.tree.all(node, "field_pattern")) {
    const name = w.tree.child(field, "name");
    if (name) w.site("references", w.tree.start(name), optional(member(type, w.tree.text(name))));
    w.bind(w.tree.child(field, "pattern") || name, member(type, w.tree.text(name)), bind);
  }
};

export const rust: UsageRules = {
  builtins: words("Some None Ok Err Option Vec String Box Send Sync Sized Clone Copy Default Fn FnMut FnOnce drop"),
  isTestCase: (_, header) => /#\[(?:\w+::)*(?:\w*test|test_case|bench)\b/.test(header),
  extendsLiterals: true,
  begin: bindSuper,
  values: {
    ...r.each("identifier type_identifier", r.identifier),
    ...r.each("integer_literal float_literal boolean_literal char_literal", r.primitive),
    ...r.each("string_literal raw_string_literal", r.literal("str")),
    primitive_type: (w, node) => library(w.tree.text(node)),
    ...r.each("attribute_item inner_attribute_item lifetime label visibility_modifier", r.skip),
    self: r.keyword("this"),
    ...r.each("crate super", pathRoot),
    ...r.each("scoped_identifier scoped_type_identifier", r.qualified("path", "name")),
    field_expression: r.access("value", "field"),
    generic_function: r.through("function"),
    call_expression: callRule,
    struct_expression: structExpression,
    binary_expression: r.operator(r.methodsBySign("+ add - sub * mul / div")),
    type_cast_expression: r.cast("type"),
    ...r.each("parenthesized_expression reference_expression unsafe_block", r.through(r.last)),
    unary_expression: (w, node) => (w.tree.startsWith(node, "*") ? r.through(r.last)(w, node) : w.readChildren(node)),
    try_expression: r.derive(r.first, element),
    index_expression: (w, node) =>
      (w.tree.type(w.tree.last(node)) === "range_expression" ? r.through(r.first) : r.derive(r.first, element))(
        w,
        node,
      ),
    await_expression: r.derive(r.first, awaited),
    tuple_expression: r.tupleValue,
    array_expression: r.arrayValue,
    block,
    if_expression: ifExpression,
    while_expression: r.block,
    for_expression: r.loop("pattern", "value"),
    match_expression: matchExpression,
    assignment_expression: r.reassignment,
    let_condition: letRule,
    let_declaration: (w, node) => {
      w.read(w.tree.child(node, "alternative"));
      letRule(w, node);
    },
    ...r.each("const_item static_item", (w: Walker, node: Node) => {
      w.declare(w.tree.child(node, "name"), {
        value: r.variableValue(w, w.tree.child(node, "type"), w.tree.child(node, "value")),
      });
    }),
    closure_expression: lambda(FUNCTION),
    ...r.each("function_item function_signature_item", functionItem),
    ...r.each("struct_item union_item enum_item trait_item", typeItem),
    enum_variant: variant,
    impl_item: implItem,
    type_item: typeAlias("name", "type"),
    associated_type: typeAlias("name", "bounds"),
    where_predicate: wherePredicate,
    mod_item: moduleItem,
    use_declaration: useDeclaration,
    extern_crate_declaration: (w, node) => {
      const name = w.tree.child(node, "name");
      w.import(w.tree.start(node), asType(mention(w, name)), w.tree.text(w.tree.child(node, "alias") || name));
    },
    macro_definition: macroDefinition,
    macro_invocation: macroInvocation,
    token_tree: tokenTree,
    ...r.each("generic_type generic_type_with_turbofish", (w: Walker, node: Node) => {
      const given = w.tree
        .children(w.tree.child(node, "type_arguments"))
        .filter((argument) => w.tree.type(argument) !== "lifetime");
      return r.applyType(w, w.denoteType(w.tree.first(node)), given);
    }),
    ...r.each(
      "reference_type dynamic_type abstract_type bracketed_type type_binding higher_ranked_trait_bound",
      r.throughType(r.last),
    ),
    qualified_type: (w, node) => r.typesOf(w, node).at(-1),
    // Only `*p` has the members of what it points to, and terms cannot say that.
    pointer_type: (w, node) => void w.readType(w.tree.child(node, "type")),
    ...r.each("trait_bounds bounded_type", (w: Walker, node: Node) => both(r.typesOf(w, node))),
    array_type: r.arrayType("element"),
    tuple_type: r.tupleType,
    function_type: (w, node) =>
      functionOf(w.readType(w.tree.child(node, "return_type")), r.typesOf(w, w.tree.child(node, "parameters"))),
  },
  types: { self: pathRoot },
  patterns: {
    identifier: (w, node, value, bind) => (/^[A-Z]/.test(w.tree.text(node)) ? void w.read(node) : bind(node, value)),
    shorthand_field_identifier: r.bindName,
    self: (w, _, value) => w.scope.add("this", { value }),
    parameter: r.bindTyped({ pattern: "pattern", type: "type" }),
    ...r.each("scoped_identifier attribute_item self_parameter macro_invocation range_pattern", r.bindNothing),
    ...r.each("ref_pattern mut_pattern reference_pattern", r.bindThrough(r.last)),
    tuple_pattern: (w, node, value, bind) => {
      // `_` and `..` have no node of their own to count.
      const isCountable = !/\.\.|\b_\b/.test(w.tree.text(node).replace(/,\s*_\s*\)$/, ""));
      const skipped = /^\(\s*_\s*,[^,]*$/.test(w.tree.text(node)) ? 1 : undefined;
      for (const [index, part] of w.tree.children(node).entries())
        w.bind(part, isCountable || skipped ? item(value, index + (skipped ?? 0)) : UNKNOWN, bind);
    },
    tuple_struct_pattern: tupleStructPattern,
    struct_pattern: structPattern,
  },
};
