// TOML spells one table in many ways: a header, dotted keys, inline, or a mixture. One library locates the parts and
// another reads the values, so a document's check of each edit does not share the editor's view of the text.

import { type AST, parseTOML } from "toml-eslint-parser";
import { parseToml } from "../../../protocol/config/toml.ts";
import { isRecord } from "../../../protocol/json-rpc.ts";
import { lineBreakOf } from "../../../protocol/lines.ts";
import { appendInline, appendLines, type Bracketed, hasItemPerLine, removeItem } from "./bracketed.ts";
import {
  appendParagraph,
  indentAt,
  insert,
  type KeyPath,
  lineEnd,
  nest,
  removeLines,
  removeParagraph,
  type Span,
  type Syntax,
  splice,
} from "./syntax.ts";

const TRIVIA: RegExp = /(?:\s|#[^\r\n]*)*/y;

/** A header's table, a key with its value, or an element of an array. */
interface Part extends Span {
  path: KeyPath;
  /** Absent from a header's table. */
  value?: AST.TOMLContentNode;
  /** The path that the part's own key is relative to. */
  base: KeyPath;
  /** The array or inline table that it stands in. */
  within?: Bracketed;
}

export const toml: Syntax = {
  parse: parseToml,

  set(text: string, path: KeyPath, value: unknown): string {
    const parts = partsOf(text);
    const holder = parts.findLast((part) => part.value && startsWith(path, part.path));
    if (holder) return setInside(text, holder.value!, path.slice(holder.path.length), value);
    if (isRecord(value)) return appendTable(text, path, value);
    const parent = path.slice(0, -1);
    const neighbour = parts.findLast((part) =>
      part.value
        ? !part.within && startsWith(part.path, parent) && startsWith(parent, part.base)
        : isSamePath(part.path, parent),
    );
    if (!neighbour) return appendTable(text, parent, { [path.at(-1)!]: value });
    const key = path.slice(neighbour.value ? neighbour.base.length : parent.length);
    const line = indentAt(text, neighbour.start) + assignment(key, value);
    return insert(text, lineEnd(text, neighbour.end), lineBreakOf(text) + line);
  },

  remove(text: string, path: KeyPath): string {
    const inside = (): Part[] => partsOf(text).filter((part) => startsWith(part.path, path));
    // From the last to the first, since removing an element gives its index to the next.
    for (let first = inside()[0]?.start; first !== undefined; ) {
      const last = inside().findLast((part) => !part.value || part.base.length < path.length)!;
      text = removePart(text, last);
      if (last.start === first) break;
    }
    return text;
  },

  offsetOf: (text: string, path: KeyPath): number =>
    partsOf(text).find((part) => startsWith(part.path, path))?.start ?? 0,
};

function setInside(text: string, node: AST.TOMLContentNode, missing: KeyPath, value: unknown): string {
  if (missing.length === 0 || node.type === "TOMLValue") return splice(text, spanOf(node), inline(value));
  const list = bracketed(node);
  const item = node.type === "TOMLArray" ? inline(nest(missing.slice(1), value)) : assignment(missing, value);
  return hasItemPerLine(text, list) ? appendLines(text, list, [item], "") : appendInline(text, list, item);
}

function appendTable(text: string, path: KeyPath, table: Record<string, unknown>): string {
  const header = typeof path.at(-1) === "number" ? `[[${dotted(path.slice(0, -1))}]]` : `[${dotted(path)}]`;
  return appendParagraph(text, [header, ...Object.entries(table).map(([key, value]) => assignment([key], value))]);
}

function removePart(text: string, part: Part): string {
  if (!part.within) return part.value ? removeLines(text, part) : removeParagraph(text, part);
  const index = part.within.items.findIndex((item) => item.start === part.start);
  return removeItem(text, part.within, index);
}

/** In the order of the text, each part before those within it. */
function partsOf(text: string): Part[] {
  return parseTOML(text, { tomlVersion: "1.1" }).body[0].body.flatMap((node): Part[] => {
    if (node.type === "TOMLKeyValue") return pairParts(node, []);
    const pairs = node.body.flatMap((pair) => pairParts(pair, node.resolvedKey));
    return [{ ...spanOf(node), path: node.resolvedKey, base: [] }, ...pairs];
  });
}

function pairParts(pair: AST.TOMLKeyValue, base: KeyPath, within?: Bracketed): Part[] {
  const path = [...base, ...pair.key.keys.map((key) => (key.type === "TOMLBare" ? key.name : key.value))];
  return [{ ...spanOf(pair), path, base, value: pair.value, within }, ...innerParts(pair.value, path)];
}

function innerParts(node: AST.TOMLContentNode, base: KeyPath): Part[] {
  if (node.type === "TOMLValue") return [];
  const within = bracketed(node);
  if (node.type === "TOMLInlineTable") return node.body.flatMap((pair) => pairParts(pair, base, within));
  return node.elements.flatMap((value, index) => {
    const path = [...base, index];
    return [{ ...spanOf(value), path, base, value, within }, ...innerParts(value, path)];
  });
}

function spanOf({ range: [start, end] }: AST.TOMLNode): Span {
  return { start, end };
}

function bracketed(node: AST.TOMLArray | AST.TOMLInlineTable): Bracketed {
  const items = node.type === "TOMLArray" ? node.elements : node.body;
  return { ...spanOf(node), items: items.map(spanOf), trivia: TRIVIA };
}

function startsWith(path: KeyPath, prefix: KeyPath): boolean {
  return prefix.every((key, index) => key === path[index]);
}

function isSamePath(one: KeyPath, other: KeyPath): boolean {
  return one.length === other.length && startsWith(one, other);
}

function dotted(path: KeyPath): string {
  return path.map((key) => (/^[\w-]+$/.test(String(key)) ? key : inline(key))).join(".");
}

function assignment(key: KeyPath, value: unknown): string {
  return `${dotted(key)} = ${inline(value)}`;
}

function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(", ")}]`;
  if (!isRecord(value)) return JSON.stringify(value);
  const members = Object.entries(value).map(([key, member]) => assignment([key], member));
  return `{ ${members.join(", ")} }`;
}
