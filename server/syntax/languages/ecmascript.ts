// The grammars of TypeScript, TSX and JavaScript, which share most of their query.
import type { Grammar } from "../language.ts";
import shared from "./ecmascript.scm";
import javascript from "./javascript.scm";
import { maskFlow, maskTypeScript } from "./masks/ecmascript.ts";
import typescript from "./typescript.scm";

/** `memo(() => …)` returns a function and `items.map(() => …)` does not. Only the callee's name tells them apart. */
const FUNCTION_WRAPPERS =
  "(^|[.])(memo|memoi[sz]e[A-Za-z]*|forwardRef|observer|useCallback|useEvent|debounce|throttle|once|curry|cache|" +
  "action|flow|promisify|wrap[A-Za-z]*|with[A-Z][A-Za-z]*|[A-Za-z]*(Fn|Handler))$";

function grammarOf(wasm: string, query: string): Grammar {
  return {
    wasm,
    optimise: true,
    query: (query + shared).replaceAll("FUNCTION_WRAPPERS", FUNCTION_WRAPPERS),
    wrappers: ["export_statement", "ambient_declaration", "lexical_declaration", "variable_declaration"],
    blocks: [
      ...[
        "program",
        "statement_block",
        "switch_body",
        "switch_case",
        "object",
        "array",
        "export_clause",
        "named_imports",
      ],
      ...["class_body", "interface_body", "enum_body", "object_type"],
    ],
  };
}

export const TYPESCRIPT_GRAMMAR: Grammar = { ...grammarOf("typescript", typescript), mask: maskTypeScript };
export const TSX_GRAMMAR: Grammar = { ...grammarOf("tsx", typescript), mask: maskTypeScript };
export const JAVASCRIPT_GRAMMAR: Grammar = {
  ...grammarOf("javascript", javascript),
  // Flow's types are close enough to TypeScript's for that grammar to read most of them.
  dialect: { pragma: /^\s*(?:\/\/|\/?\*+)\s*@(?:no)?flow\b/, grammar: { ...TSX_GRAMMAR, mask: maskFlow } },
};
