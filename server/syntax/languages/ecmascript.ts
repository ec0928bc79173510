// The grammars of TypeScript, TSX and JavaScript, which share most of their query.
import type { Grammar } from "../language.ts";
import shared from "./ecmascript.scm";
import javascript from "./javascript.scm";
import { chain, type Mask, overwrite, substitute } from "./masking.ts";
import typescript from "./typescript.scm";

/** `memo(() => …)` returns a function and `items.map(() => …)` does not. Only the callee's name tells them apart. */
const FUNCTION_WRAPPERS =
  "(^|[.])(memo|memoi[sz]e[A-Za-z]*|forwardRef|observer|useCallback|useEvent|debounce|throttle|once|curry|cache|" +
  "action|flow|promisify|wrap[A-Za-z]*|with[A-Z][A-Za-z]*|[A-Za-z]*(Fn|Handler))$";

const maskTypeScript: Mask = chain(
  overwrite(/type(?<=\bexport type)(?= \*)/g, " "),
  // The variance of a type parameter.
  overwrite(/(?:in out|out|in)(?<=[<,] ?[a-z ]{2,6})(?= [A-Z]\w{0,40}(?:[,>]| =| extends))/g, " "),
  // With no semicolon before it, a generic call signature is taken for the type arguments of the line above.
  overwrite(/[ \t](?=<[A-Z][^\n<>]{0,80}>\()(?<=[\w>\]](?:\n[ \t]{0,40}\/\/.{0,200}){0,4}\n[ \t]{1,40})/g, ";"),
);

const maskFlow: Mask = chain(
  maskTypeScript,
  // Inexact objects, and spread types.
  overwrite(/\.\.\.(?=\s{0,80}\})|\.\.\.[A-Z][\w.]{0,80}(?:<.{0,200}>)?,(?<=\n {1,40}\.\.\..{1,300})(?=\n)/g, " "),
  overwrite(/\?(?<=(?:: |= |<)\?)(?=\()/g, " "),
  overwrite(/opaque(?= type )/g, " "),
  substitute(/component(?= [A-Z]\w{0,80}[(<])/g, "function"),
);

function grammarOf(wasm: string, query: string): Grammar {
  return {
    wasm,
    query: (query + shared).replaceAll("FUNCTION_WRAPPERS", FUNCTION_WRAPPERS),
    wrappers: ["export_statement", "ambient_declaration", "lexical_declaration", "variable_declaration"],
    blocks: [
      ...["program", "statement_block", "switch_body", "switch_case", "object", "array"],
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
