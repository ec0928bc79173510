import { parse, TomlError } from "smol-toml";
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

/** The 1-based line where a key is first written. The parser keeps no positions, so it is given ever more lines. */
export function lineOfKey(lines: Lines, keys: readonly string[]): number {
  let linesWithout = 0;
  for (let count = 1; count <= lines.length; count++) {
    try {
      const values = parseToml(lines.slice(0, count).join("\n"));
      if (
        keys.reduce<unknown>((table, key) => Object.getOwnPropertyDescriptor(Object(table), key)?.value, values) !==
        undefined
      )
        break;
      linesWithout = count;
    } catch {
      // The cut fell within a value of several lines.
    }
  }
  return linesWithout + 1;
}
