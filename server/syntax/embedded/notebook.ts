// The code cells of a Jupyter notebook, however its JSON is laid out.
import { findNodeAtLocation, type Node, parseTree } from "jsonc-parser";
import { Code } from "./code.ts";

/** Where a notebook names its language, the surest first. */
const LANGUAGE_FIELDS = [
  ["metadata", "language_info", "name"],
  ["metadata", "kernelspec", "language"],
];
/** A cell that is handed to another program, as after `%%bash`. */
const FOREIGN_CELL = /^\s*%%(?!(?:time|timeit|capture|prun|debug|python3?)\b)/;
/** The magics that run the rest of their line. */
const RUNS_LINE = /^([ \t]*)(%(?:time|timeit|prun|memit|debug)(?: +-[nrp] ?\d+| +-[a-z])* +)(?=\S)/gm;
const MAGIC_LINE = /^([ \t]*(?:[\w, ]{1,80}= ?)?)((?:%%?[a-z]|!(?!=)|\?)(?:.*\\\n)*.*|[\w.]+\?\??$)/gm;
const ESCAPE_OR_RUN = /\\u[\da-f]{4}|\\.|[^\\]+/gi;

export function embedNotebook(text: string): Code {
  const root = parseJson(text);
  const named = LANGUAGE_FIELDS.map((path) => at(root, ...path)?.value).find((name) => typeof name === "string");
  const code = new Code(named?.toLowerCase().replace(/^i?(python)\d*$/, "$1") || "python");
  // Before version 4 of the format, cells were in worksheets and their code was `input`.
  for (const cell of (at(root, "cells") ?? at(root, "worksheets", 0, "cells"))?.children ?? []) {
    const source = at(cell, "cell_type")?.value === "code" ? (at(cell, "source") ?? at(cell, "input")) : undefined;
    const strings = (source?.children ?? [source]).filter((node): node is Node => node?.type === "string");
    addCell(code, text, strings);
  }
  return code;
}

function parseJson(text: string): Node | undefined {
  try {
    return parseTree(text);
  } catch (error) {
    // Brackets nested deeper than the stack are no notebook.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

function at(node: Node | undefined, ...path: (string | number)[]): Node | undefined {
  return node && findNodeAtLocation(node, path);
}

function addCell(code: Code, text: string, strings: readonly Node[]): void {
  const source = strings.map(({ value }) => value).join("");
  if (FOREIGN_CELL.test(source)) return;
  const plain = withoutMagics(source.replace(/\r(?=\n)/g, " ").replaceAll("\r", "\n"));
  let cellOffset = 0;
  for (const { offset, length, value } of strings) {
    const end = cellOffset + value.length;
    // An escape stands for one character, and anything else for itself.
    for (const { 0: written, index } of text.slice(offset + 1, offset + length - 1).matchAll(ESCAPE_OR_RUN)) {
      const next = Math.min(end, cellOffset + (written.startsWith("\\") ? 1 : written.length));
      code.add(plain.slice(cellOffset, next), offset + 1 + index);
      cellOffset = next;
    }
    cellOffset = end;
  }
  code.join("\n");
}

/** Keeps every offset, and leaves a statement in each magic's place so that its block is not empty. */
function withoutMagics(source: string): string {
  return source
    .replace(RUNS_LINE, (_, indent: string, magic: string) => indent + "0;".padEnd(magic.length))
    .replace(MAGIC_LINE, (_, kept: string, magic: string) => `${kept}0${magic.slice(1).replace(/./g, " ")}`);
}
