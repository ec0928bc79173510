// Rust's modules, `use` trees, and the calls among a macro's tokens.

import type { Node } from "../../tree/flat-tree.ts";
import { asType, type Expression, member, moduleAt, name, tableValue, UNKNOWN, writtenAt } from "../expression.ts";
import { keyword } from "../rules.ts";
import { Scope, Table } from "../scope.ts";
import type { Rule, Walker } from "../walker.ts";

/** The table that `super` means: that of the module around an inline one, or else the parent file's. */
function parentModule(w: Walker, table: Table | undefined): Expression {
  return table?.outer ? tableValue(table.outer) : table === w.top ? moduleAt("super") : UNKNOWN;
}

/** The start of a path. */
export const pathRoot: Rule = (w, node) => {
  const type = w.tree.type(node);
  if (type === "crate") return moduleAt("crate");
  return type === "super" ? parentModule(w, w.scope.openTable()) : tableValue(w.scope.openTable());
};

/** Every module can name its parent, so that `super::super` is a member like any other. */
export function bindSuper(w: Walker): void {
  w.scope.add("super", { value: parentModule(w, w.scope.table), role: "type" });
}

function inlinePath(table: Table | undefined): string {
  return table?.outer ? `${inlinePath(table.outer)}${table.symbol?.name}/` : "";
}

const ATTRIBUTES_SHOWN = 200;

export const moduleItem: Rule = (w, node) => {
  const { tree } = w;
  const declared = tree.child(node, "name");
  const body = tree.child(node, "body");
  const symbol = w.symbolAt(declared);
  const attributes = tree.source
    .slice(Math.max(0, tree.start(node) - ATTRIBUTES_SHOWN), tree.start(node))
    .replace(/^[\s\S]*[;}]/, "");
  if (symbol && /#\[cfg\((?:all\()?test\b/.test(attributes)) symbol.testCode = true;
  if (!body) {
    const value = moduleAt(
      /#\[path\s*=\s*"([^"]+)"/.exec(attributes)?.[1] ?? inlinePath(w.scope.openTable()) + tree.text(declared),
    );
    w.import(tree.start(declared), value);
    // The file is the module. A symbol for the item would only stand between imports and that file.
    w.drop(symbol);
    w.scope.add(tree.text(declared), { value, role: "type" });
    return;
  }
  const table = new Table();
  w.declare(declared, { value: tableValue(table), role: "type" });
  w.within("open", table, () => {
    bindSuper(w);
    w.readChildren(body);
  });
};

function extend(w: Walker, prefix: Expression | undefined, node: Node): Expression {
  const { tree } = w;
  if (!node) return prefix ?? UNKNOWN;
  const type = tree.type(node);
  const scoped = type === "scoped_identifier";
  const outer =
    scoped && tree.child(node, "path") ? w.denote(node, () => extend(w, prefix, tree.child(node, "path"))) : prefix;
  const last = tree.text(scoped ? tree.child(node, "name") : node);
  if (outer) return last === "self" ? outer : member(asType(outer), last);
  return type === "identifier" || scoped ? asType(name(w.scope, last, 0)) : pathRoot(w, node)!;
}

function useTree(w: Walker, node: Node, prefix: Expression | undefined, prefixName: string): void {
  const { tree } = w;
  const type = tree.type(node);
  const lastName = (path: Node): string =>
    tree.type(path) === "self" ? prefixName : tree.text(tree.child(path, "name") || path);
  if (type === "use_list")
    for (const child of tree.children(node)) w.denote(child, () => useTree(w, child, prefix, prefixName));
  else if (type === "use_wildcard") w.importAll(tree.start(node), asType(extend(w, prefix, tree.first(node))));
  else if (type === "scoped_use_list") {
    const path = tree.child(node, "path");
    useTree(w, tree.child(node, "list"), path ? extend(w, prefix, path) : prefix, lastName(path));
  } else {
    const path = type === "use_as_clause" ? tree.first(node) : node;
    const target = extend(w, prefix, path);
    w.import(
      tree.start(node),
      tree.type(path) === "self" ? asType(target) : target,
      tree.text(tree.child(node, "alias")) || lastName(path),
    );
  }
}

export const useDeclaration: Rule = (w, node) => useTree(w, w.tree.child(node, "argument"), undefined, "");

const STANDARD_MACRO =
  /^(?:(?:debug_)?assert(?:_eq|_ne)?|e?print(?:ln)?|write(?:ln)?|format|vec|panic|todo|unreachable|unimplemented|matches|cfg|concat)$/;

/** Macros are one namespace across files, apart from other names. */
function macroScope(w: Walker): Scope {
  return new Scope(undefined, "open", w.shared.find(({ space }) => space === "") ?? w.share(new Table(), ""));
}

export const macroDefinition: Rule = (w, node) =>
  w.declare(w.tree.child(node, "name"), { value: UNKNOWN }, macroScope(w));

export const macroInvocation: Rule = (w, node) => {
  const macro = w.tree.first(node);
  const text = w.tree.text(macro).replace(/^crate::/, "");
  if (!STANDARD_MACRO.test(text) && !text.includes(":"))
    w.call(writtenAt(name(macroScope(w), text, 0), w.tree.start(macro)));
  if (!/^(?:quote|stringify|cfg)/.test(text)) w.read(w.tree.last(node));
};

/** A macro's arguments are only tokens. Runs such as `a.b(…)` and `a::b(…)` among them are taken for calls. */
export const tokenTree: Rule = (w, node) => {
  const { tree } = w;
  let value = UNKNOWN;
  let end = tree.start(node) + 1;
  // Items and closures in the tokens bind names that we do not follow.
  const bindsNames = /\|[\w\s,&()]+\||\b(?:fn|let|impl|struct)\s/;
  let isPlain = true;
  for (const token of tree.children(node)) {
    const gap = tree.source.slice(end, tree.start(token)).trim();
    const type = tree.type(token);
    isPlain &&=
      !bindsNames.test(gap) && !/(?:^|[,(]\s*|move\s*)\|$/.test(gap) && !/\b(?:fn|let|impl|struct)$/.test(gap);
    end = tree.end(token);
    if (type === "token_tree") {
      if (isPlain) w.read(token);
      value = gap === "" && tree.startsWith(token, "(") && isPlain ? w.call(value) : UNKNOWN;
    } else if (gap === "." || gap === "?." || gap === "::")
      value = w.memberAt(gap === "::" ? asType(value) : gap === "." ? value : UNKNOWN, token);
    else if (type === "self" && tree.source[end] !== ":") value = keyword("this")(w, token)!;
    else if (type === "crate" || type === "super" || type === "self") value = pathRoot(w, token)!;
    else
      value =
        type === "identifier" && !/(?:[^.]\.|^\.|::)$/.test(gap)
          ? w.nameAt(tree.text(token), tree.start(token))
          : UNKNOWN;
  }
};
