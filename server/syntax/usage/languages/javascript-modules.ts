// Imports and exports, of ES modules and of CommonJS.

import type { FlatTree, Node } from "../../tree/flat-tree.ts";
import { type Expression, member, moduleAt, name } from "../expression.ts";
import { unquote } from "../rules.ts";
import { addBinding, type Binding } from "../scope.ts";
import { Op, WHOLE_MODULE } from "../terms.ts";
import type { Rule, Walker } from "../walker.ts";

/** Records the import of the module that a string names. */
export function importModule(w: Walker, specifier: Node): Expression {
  const module = moduleAt(unquote(w.tree.text(specifier)));
  w.import(w.tree.start(specifier), module);
  return module;
}

function namesOf({ tree }: Walker, specifier: Node): [original: string, alias: string] {
  // `default` is a keyword, and so no node, in some versions of the grammar.
  const original = unquote(tree.text(tree.child(specifier, "name"))) || "default";
  const alias = tree.child(specifier, "alias");
  return [
    original,
    alias ? unquote(tree.text(alias)) : / as default$/.test(tree.text(specifier)) ? "default" : original,
  ];
}

export const importStatement: Rule = (w, node) => {
  const { tree } = w;
  const required = tree.child(node, "import_require_clause");
  const module = importModule(w, tree.child(required || node, "source"));
  if (required) w.declare(tree.first(required), { value: module, role: "import" });
  for (const clause of tree.children(tree.child(node, "import_clause"))) {
    const type = tree.type(clause);
    if (type === "identifier") w.import(tree.start(clause), member(module, "default"), tree.text(clause));
    else if (type === "namespace_import") w.declare(tree.first(clause), { value: module, role: "import" });
    else {
      for (const specifier of tree.children(clause)) {
        const [original, alias] = namesOf(w, specifier);
        w.import(tree.start(specifier), member(module, original), alias);
      }
    }
  }
};

function exportAs(w: Walker, alias: string, value: Expression): void {
  addBinding(w.exports.members, alias, { value, role: "import" });
}

function declaredNames(tree: FlatTree, declaration: Node): Node[] {
  const type = tree.type(declaration);
  if (type.endsWith("identifier") || type === "shorthand_property_identifier_pattern") return [declaration];
  const named = tree.child(declaration, "name") || (type === "pair_pattern" && tree.child(declaration, "value"));
  const parts = named
    ? [named]
    : type.endsWith("assignment_pattern")
      ? [tree.first(declaration)]
      : tree.children(declaration);
  return type === "statement_block" ? [] : parts.flatMap((part) => declaredNames(tree, part));
}

export const exportStatement: Rule = (w, node) => {
  const { tree } = w;
  // What a namespace exports is found among its members.
  if (w.scope.table !== w.top) return w.readChildren(node);
  const source = tree.child(node, "source");
  const module = source ? importModule(w, source) : undefined;
  const clause = tree.child(node, "export_clause");
  for (const specifier of tree.children(clause)) {
    const [original, alias] = namesOf(w, specifier);
    const value = module ? member(module, original) : name(w.scope, original, 0);
    w.site(module ? "imports" : "references", tree.start(specifier), value);
    exportAs(w, alias, value);
  }
  if (clause) return;
  const whole = tree.child(node, "namespace_export");
  if (module && whole) exportAs(w, tree.text(tree.first(whole)), module);
  else if (module) w.exports.bases.push(module);
  else exportDeclaration(w, node);
};

function exportDeclaration(w: Walker, node: Node): void {
  const { tree } = w;
  const exported = tree.last(node);
  const keywords = tree.textBefore(node, exported);
  const isDefault = /\bdefault\s*$/.test(keywords);
  w.readChildren(node, exported);
  const value = w.read(exported);
  if (tree.role(exported) === "declaration") {
    for (const declared of declaredNames(tree, exported)) {
      const text = tree.text(declared);
      if (isDefault || !w.exports.members.has(text)) exportAs(w, isDefault ? "default" : text, name(w.scope, text, 0));
    }
  } else if (isDefault || keywords.includes("=")) {
    const symbol = value.op === Op.name ? undefined : w.unboundSymbolOver(tree.start(node), tree.end(exported));
    addBinding(w.exports.members, isDefault ? "default" : WHOLE_MODULE, w.bindSymbol(symbol, { value }));
  }
}

/** Handles `module.exports = …` and `exports.name = …`, and says whether the assignment was one. */
export function exportAssignment(w: Walker, target: Node, binding: Binding): boolean {
  if (!w.tree.startsWith(target, "module.exports") && !w.tree.startsWith(target, "exports.")) return false;
  const match = /^(?:module\.)?exports(?:\.([\w$]+))?$/.exec(w.tree.text(target));
  if (match) addBinding(w.exports.members, match[1] ?? WHOLE_MODULE, binding);
  return match !== null;
}
