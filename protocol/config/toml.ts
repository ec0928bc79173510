import { parse, TomlError } from "smol-toml";
import { type AST, getStaticTOMLValue, parseTOML } from "toml-eslint-parser";
import type { Lines } from "../lines.ts";
import { syntaxFault } from "./syntax-fault.ts";

/** Throws a `LineError`. */
export function parseToml(text: string): Record<string, unknown> {
  try {
    return parse(text, { integersAsBigInt: "asNeeded" });
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw syntaxFault(
      text,
      error.line,
      error.message.split("\n")[0]!.replace("Invalid TOML document", "not valid TOML"),
    );
  }
}

/** The 1-based line where a key is first written, in a valid document. */
export function lineOfKey(lines: Lines, keys: readonly string[]): number {
  const search = (nodes: readonly (AST.TOMLTable | AST.TOMLKeyValue)[], rest: readonly string[]): number[] =>
    nodes.flatMap((node) => {
      const path = getStaticTOMLValue(node.key);
      if (path.some((key, index) => index < rest.length && key !== rest[index])) return [];
      if (path.length >= rest.length) return node.loc.start.line;
      const table = node.type === "TOMLTable" ? node : node.value;
      return "body" in table ? search(table.body, rest.slice(path.length)) : [];
    });
  return search(parseTOML(lines.join("\n"), { tomlVersion: "1.1" }).body[0].body, keys)[0] ?? 1;
}
