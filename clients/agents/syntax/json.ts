// JSON with comments and trailing commas. jsonc-parser's own `modify` reformats neighbouring lines, so it only locates.

import { type Node, type ParseError, parse, parseTree, printParseErrorCode } from "jsonc-parser";
import { syntaxFault } from "../../../protocol/config/syntax-fault.ts";
import { LineError } from "../../../protocol/errors.ts";
import { isRecord } from "../../../protocol/json-rpc.ts";
import { lineBreakOf } from "../../../protocol/lines.ts";
import { appendInline, appendLines, type Bracketed, hasItemPerLine, removeItem } from "./bracketed.ts";
import { type KeyPath, lineAt, nest, type Span, type Syntax, splice } from "./syntax.ts";

const LENIENT = { allowTrailingComma: true, allowEmptyContent: true } as const;
const TRIVIA: RegExp = /(?:\s|\/\/[^\r\n]*|\/\*[\s\S]*?\*\/)*/y;

export const json: Syntax = {
  parse(text: string): Record<string, unknown> {
    const errors: ParseError[] = [];
    const value: unknown = parse(text, errors, LENIENT);
    if (errors[0]) {
      const reason = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, " $&");
      throw syntaxFault(text, lineAt(text, errors[0].offset), `not valid JSON: ${reason.toLowerCase()}`);
    }
    if (value === undefined) return {};
    if (!isRecord(value)) throw new LineError(lineAt(text, json.offsetOf(text, [])), "expected a JSON object");
    return value;
  },

  set(text: string, path: KeyPath, value: unknown): string {
    const root = parseTree(text, [], LENIENT);
    if (!root) return json.set(withEmptyObject(text), path, value);
    const { node, missing } = descend(root, path);
    const [key, ...deeper] = missing;
    if (key === undefined) return splice(text, spanOf(node), inline(value));
    const label = typeof key === "string" ? `${inline(key)}: ` : "";
    const list = bracketed(node);
    const spreads = hasItemPerLine(text, list) || (list.items.length === 0 && isSpread(text, root));
    if (!spreads) return appendInline(text, list, label + inline(nest(deeper, value)));
    const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
    return appendLines(text, list, spread(label, nest(deeper, value), unit), unit);
  },

  remove(text: string, path: KeyPath): string {
    const { node, missing } = descend(parseTree(text, [], LENIENT)!, path);
    if (missing.length > 0) return text;
    const item = node.parent!.type === "property" ? node.parent! : node;
    const rest = removeItem(text, bracketed(item.parent!), item.parent!.children!.indexOf(item));
    // A key may be written twice.
    return item === node ? rest : json.remove(rest, path);
  },

  offsetOf: (text: string, path: KeyPath): number => descend(parseTree(text, [], LENIENT)!, path).node.offset,
};

function withEmptyObject(text: string): string {
  const eol = lineBreakOf(text);
  return `${text}${text === "" || /[\r\n]$/.test(text) ? "" : eol}{}${eol}`;
}

function isSpread(text: string, root: Node): boolean {
  return root.children!.length === 0 || /[\r\n]/.test(text.slice(root.offset, root.offset + root.length));
}

/** The deepest node on the way to `path`. Of a repeated key the last counts, as it does for the clients. */
function descend(node: Node, path: KeyPath): { node: Node; missing: KeyPath } {
  const [key, ...deeper] = path;
  const child =
    typeof key === "number"
      ? node.children?.[key]
      : node.children?.findLast((property) => property.children?.[0]?.value === key)?.children?.[1];
  return key !== undefined && child ? descend(child, deeper) : { node, missing: path };
}

function spanOf({ offset, length }: Node): Span {
  return { start: offset, end: offset + length };
}

function bracketed(node: Node): Bracketed {
  return { ...spanOf(node), items: node.children!.map(spanOf), trivia: TRIVIA };
}

function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(", ")}]`;
  if (!isRecord(value)) return JSON.stringify(value);
  const members = Object.entries(value).map(([key, member]) => `${inline(key)}: ${inline(member)}`);
  return `{ ${members.join(", ")} }`;
}

/** An object takes a line for each member; a list stays on one line. */
function spread(label: string, value: unknown, unit: string): string[] {
  if (!isRecord(value)) return [label + inline(value)];
  const members = Object.entries(value).map(([key, member]) => spread(`${inline(key)}: `, member, unit).join("\n"));
  const lines = members.join(",\n").split("\n");
  return [`${label}{`, ...lines.map((line) => unit + line), "}"];
}
