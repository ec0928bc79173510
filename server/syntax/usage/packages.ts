// Packages and namespaces, whose names are dotted paths.

import type { Node } from "../tree/flat-tree.ts";
import { type Expression, space } from "./expression.ts";
import { path } from "./recorder.ts";
import { Table } from "./scope.ts";
import type { Walker } from "./walker.ts";

export function segments(text: string): string[] {
  return text
    .split(/\.|::|\\/)
    .map((part) => part.trim())
    .filter(Boolean);
}

/** A full name on the JVM, where packages are in lower case and classes are not. */
function fullName(parts: readonly string[], isWildcard = false): Expression {
  const firstClass = parts.findIndex((part) => /^[A-Z]/.test(part));
  const length = firstClass >= 0 ? firstClass : isWildcard ? parts.length : parts.length - 1;
  return path(space(parts.slice(0, length).join(".")), parts.slice(length));
}

export function importPath(
  w: Walker,
  node: Node,
  parts: readonly string[],
  alias: string | undefined = parts.at(-1),
): void {
  if (alias === "*" || alias === "_") w.importAll(w.tree.start(node), fullName(parts, true));
  else w.import(w.tree.start(node), fullName(parts), alias);
}

export function nestedSpace(outer: string | undefined, name: string): string {
  return outer ? `${outer}.${name}` : name;
}

/** Makes a namespace, and each that its name passes through, the present scope. */
function enterNamespace(w: Walker, name: Node): void {
  for (const part of segments(w.tree.text(name))) {
    w.enter("open", w.share(new Table(), nestedSpace(w.scope.openTable().space, part)));
  }
  w.bindSymbol(w.symbolAt(name), { value: space(w.scope.openTable().space ?? "") });
}

/** A namespace with a body, or one that lasts to the end of the file. */
export function namespace(w: Walker, node: Node): void {
  const outer = w.scope;
  const body = w.tree.child(node, "body");
  enterNamespace(w, w.tree.child(node, "name"));
  w.readChildren(body);
  if (body) w.scope = outer;
}

/** Puts a file's top level in the namespace that has no name. */
export function shareGlobally(w: Walker): void {
  w.share(w.top, "");
}
