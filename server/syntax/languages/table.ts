import type { Grammar, Language, Lexicon } from "../language.ts";
import ecmascript from "./ecmascript.scm";
import go from "./go.scm";
import javascript from "./javascript.scm";
import python from "./python.scm";
import rust from "./rust.scm";
import typescript from "./typescript.scm";

const C_LEXICON: Lexicon = { lineComments: ["//"], blockComments: [["/*", "*/"]], quotes: ['"', "'"] };

const ECMASCRIPT = {
  lexicon: { ...C_LEXICON, longStrings: [["`", "`"]], regexLiterals: true },
  keywords: { constant: "const", constructor: "method" },
  constructors: ["constructor"],
} as const;

const ECMASCRIPT_NODES: Pick<Grammar, "wrappers" | "blocks"> = {
  wrappers: ["export_statement", "ambient_declaration", "lexical_declaration", "variable_declaration"],
  blocks: ["program", "statement_block", "class_body", "interface_body", "switch_body", "object", "array"],
};

export const TEXT: Language = { id: "text", extensions: [] };

export const LANGUAGES: readonly Language[] = [
  {
    id: "typescript",
    extensions: [".ts", ".mts", ".cts"],
    interpreters: ["ts-node", "tsx", "deno"],
    grammar: { wasm: "typescript", query: typescript + ecmascript, ...ECMASCRIPT_NODES },
    ...ECMASCRIPT,
  },
  {
    id: "tsx",
    extensions: [".tsx"],
    aliases: ["typescriptreact"],
    grammar: { wasm: "tsx", query: typescript + ecmascript, ...ECMASCRIPT_NODES },
    ...ECMASCRIPT,
  },
  {
    id: "javascript",
    extensions: [".js", ".jsx", ".mjs", ".cjs"],
    aliases: ["javascriptreact", "jsx"],
    interpreters: ["node", "nodejs", "bun"],
    grammar: { wasm: "javascript", query: javascript + ecmascript, ...ECMASCRIPT_NODES },
    ...ECMASCRIPT,
  },
  {
    id: "python",
    extensions: [".py", ".pyi", ".pyx"],
    aliases: ["cython", "pyrex"],
    interpreters: ["python", "pypy"],
    grammar: { wasm: "python", query: python, blocks: ["module", "block", "dictionary", "list"] },
    lexicon: {
      lineComments: ["#"],
      quotes: ['"', "'"],
      longStrings: [
        ['"""', '"""'],
        ["'''", "'''"],
      ],
    },
    keywords: { function: "def", method: "def", constructor: "def" },
    constructors: ["__init__"],
  },
  {
    id: "go",
    extensions: [".go"],
    grammar: {
      wasm: "go",
      query: go,
      wrappers: ["type_declaration", "const_declaration", "var_declaration"],
      blocks: ["source_file", "statement_list", "literal_value"],
    },
    lexicon: { ...C_LEXICON, rawStrings: [["`", "`"]] },
    keywords: {
      function: "func",
      method: "func",
      struct: "type",
      interface: "type",
      constant: "const",
      variable: "var",
    },
  },
  {
    id: "rust",
    extensions: [".rs"],
    grammar: { wasm: "rust", query: rust, blocks: ["source_file", "declaration_list", "block", "match_block"] },
    lexicon: {
      ...C_LEXICON,
      nestedComments: true,
      quotes: ["'"],
      longStrings: [['"', '"']],
      rawStrings: [['r#"', '"#']],
    },
    keywords: { function: "fn", method: "fn", module: "mod", constant: "const", variable: "static" },
  },
];
