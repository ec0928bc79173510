// What the graph answers with. Paths are relative to the workspace, with forward slashes, and lines are 1-based.
import { FUNCTION_LITERAL } from "../syntax/function-literal.ts";
import type { SiteKind, SymbolKind } from "../syntax/usage/summary.ts";
import { isCallableKind } from "../syntax/usage/symbols.ts";

export type EdgeKind = Exclude<SiteKind, "writes">;
export type Resolution = "static" | "typed" | "inferred" | "unresolved";

export interface GraphSymbol {
  /** `file#Outer.name`, with `~2`, `~3` after a repeated one. */
  readonly id: string;
  readonly name: string;
  readonly kind: SymbolKind;
  readonly language: string;
  readonly file: string;
  /** Where the name is. */
  readonly line: number;
  /** Where the declaration starts, with its decorators. */
  readonly startLine: number;
  readonly endLine: number;
  readonly signature: string;
  /** `test` for a test case, which also has the kind `test` if it is a call such as `it("…")`, and for all in a test file. */
  readonly nodeKind: "source" | "test";
  /** Whether a test runner runs this very symbol, as opposed to a fixture or helper beside it. */
  readonly isTestCase: boolean;
  /** A field, an enum's member or a variable that no outline lists. Its signature is empty, and it encloses nothing. */
  readonly isData: boolean;
}

/** A value that is made from a function literal counts, as in `var handler = withUser(func…)`. */
export function isFunction(symbol: GraphSymbol | undefined): boolean {
  if (symbol?.kind === "variable" || symbol?.kind === "constant") return FUNCTION_LITERAL.test(symbol.signature);
  return symbol !== undefined && isCallableKind(symbol.kind);
}

/** `Outer.name`. */
export function qualifiedNameOf({ id, file }: GraphSymbol): string {
  return id.slice(file.length + 1).replace(/~\d+/g, "");
}

export interface Edge {
  /** A symbol's id, or the file's path for a site outside every symbol. */
  readonly from: string;
  /** A symbol's id, a file's path (imports only), or null when unresolved. */
  readonly to: string | null;
  /** What was written, when unresolved. */
  readonly name?: string;
  readonly kind: EdgeKind;
  readonly resolution: Resolution;
  /** A call that no override can receive, such as `super.save()`. */
  readonly direct?: true;
  /** On a reference that assigns, and on every one to a field, variable or constant. */
  readonly access?: "read" | "write";
  readonly file: string;
  readonly line: number;
}

/** An import of something outside the workspace. */
export interface PackageImport {
  readonly name: string;
  readonly line: number;
}

export interface Todo {
  readonly file: string;
  readonly line: number;
  readonly marker: string;
  readonly text: string;
  /** The name in `TODO(name)`. */
  readonly author?: string;
}

export interface Counts {
  files: number;
  symbols: number;
  edges: number;
}
