import type { Node } from "../../tree/flat-tree.ts";
import { lambda, namedClass, namedFunction } from "../definitions.ts";
import { asType, name as nameIn, UNKNOWN } from "../expression.ts";
import { importPath, segments } from "../packages.ts";
import * as r from "../rules.ts";
import type { Rule, UsageRules, Walker } from "../walker.ts";
import { TEST_ANNOTATION } from "./java.ts";

/** `import a.{B => C, D}, e._` */
const importDeclaration: Rule = (w, node) => {
  for (const [, path = "", selectors] of w.tree
    .text(node)
    .slice("import".length)
    .matchAll(/([^\s,{}]+(?: as \w+)?)(?:\{([^}]*)\})?/g)) {
    for (const selector of selectors?.split(",") ?? [""]) {
      const [name = "", alias] = `${path}${selector.trim()}`.split(/\s*=>\s*| as /);
      const parts = segments(name);
      if (/^[_*]$/.test(parts.at(-1) ?? "")) importPath(w, node, parts.slice(0, -1), "*");
      else if (alias !== "_") importPath(w, node, parts, alias);
    }
  }
};

const callRule: Rule = (w, node) => {
  const [callee, list] = [w.tree.first(node), w.tree.last(node)];
  const title = w.tree.first(w.tree.last(callee));
  if (/^(?:test|it)\(/.test(w.tree.text(callee).slice(0, 5)) && w.tree.type(title) === "string") {
    w.testCase(r.unquote(w.tree.text(title)), w.tree.text(callee), w.tree.start(node), w.tree.end(node));
  }
  if (w.tree.text(callee) === "this") return r.delegate(w, callee, false, list);
  const values = w.tree.type(list) === "arguments" ? w.tree.children(list) : [list];
  // `name = value` among arguments names a parameter.
  return r.invoke(
    w,
    w.denote(callee),
    values.map((value) => (w.tree.type(value) === "assignment_expression" ? w.tree.last(value) : value)),
  );
};

/** `extension (text: String) def shout = …` */
const extension: Rule = (w, node) => {
  const parameters = w.tree.child(node, "parameters");
  const [typeName = ""] = /\w+(?=\[|$)/.exec(w.tree.text(w.tree.child(w.tree.first(parameters), "type"))) ?? [];
  const table = w.extension(asType(nameIn(w.scope, typeName, 0)), typeName);
  w.within("block", undefined, () => {
    w.read(parameters);
    w.within("open", table, () => w.readChildren(node, parameters));
  });
};

const declareAll: Rule = (w, node) => void w.bind(node, UNKNOWN, w.declaring());

export const scala: UsageRules = {
  overloads: true,
  extendsLiterals: true,
  callsObjects: true,
  isTestCase: (_, header) => TEST_ANNOTATION.test(header),
  begin: (w) => {
    const names = w.tree
      .all(w.tree.root, "package_clause")
      .flatMap((clause) => segments(w.tree.text(w.tree.child(clause, "name"))));
    w.share(w.top, names.join("."));
  },
  values: {
    identifier: (w, node) =>
      (/^(?:this|super)$/.test(w.tree.text(node)) ? r.keyword(w.tree.text(node)) : r.identifier)(w, node),
    type_identifier: r.identifier,
    string: r.literal("String"),
    integer_literal: r.literal("Int"),
    boolean_literal: r.literal("Boolean"),
    simple_enum_case: r.enumMember("name"),
    extension_definition: extension,
    package_clause: r.only("body"),
    import_declaration: importDeclaration,
    ...r.each(
      "class_definition object_definition trait_definition enum_definition",
      namedClass({ scope: "open", bases: { extend: "extends" } }),
    ),
    ...r.each("class_parameters parameters", declareAll),
    ...r.each("function_definition function_declaration", namedFunction({ result: "return_type" })),
    lambda_expression: lambda({ body: r.last }),
    ...r.each("val_definition var_definition", r.variable({ pattern: "pattern", type: "type", value: "value" })),
    ...r.each("val_declaration var_declaration", r.variable({ pattern: "name", type: "type" })),
    ...r.each("block indented_block for_expression", r.block),
    enumerator: (w, node) => {
      w.readChildren(node, w.tree.first(node));
      w.bind(w.tree.first(node), UNKNOWN, w.declaring());
    },
    case_clause: r.binding("pattern"),
    call_expression: callRule,
    generic_function: r.through("function"),
    field_expression: r.access("value", "field"),
    infix_expression: (w, node) => {
      const operator = w.tree.child(node, "operator");
      const receiver = w.read(w.tree.first(node));
      if (w.tree.type(operator) === "identifier")
        return r.invoke(w, w.memberAt(receiver, operator), [w.tree.last(node)]);
      return w.imply(w.tree.start(operator), receiver, w.tree.text(operator), [w.read(w.tree.last(node))]);
    },
    postfix_expression: r.access(r.first, r.last),
    instance_expression: r.creation(r.first, "arguments"),
    ...r.each("stable_type_identifier stable_identifier", r.qualified(r.first, r.last)),
    generic_type: r.genericType("type", "type_arguments"),
  },
  patterns: {
    identifier: (w, node, value, bind) =>
      /^[A-Z]/.test(w.tree.text(node)) && !w.symbolAt(node) && !w.scope.table ? void w.read(node) : bind(node, value),
    ...r.each(
      "parameter class_parameter binding",
      r.bindTyped({ pattern: "name", type: "type", value: "default_value" }),
    ),
    typed_pattern: r.bindTyped({ pattern: "pattern", type: "type" }),
    ...r.each(
      "type_identifier stable_identifier stable_type_identifier guard",
      (w: Walker, node: Node) => void w.read(node),
    ),
  },
};
