import type { Delimiters, Language, Lexicon } from "../language.ts";
import type { DialectId } from "../lisp/dialects.ts";
import { readLisp } from "../lisp/read-lisp.ts";
import bash from "./bash.scm";
import c from "./c.scm";
import cpp from "./cpp.scm";
import csharp from "./csharp.scm";
import { JAVASCRIPT_GRAMMAR, TSX_GRAMMAR, TYPESCRIPT_GRAMMAR } from "./ecmascript.ts";
import go from "./go.scm";
import java from "./java.scm";
import kotlin from "./kotlin.scm";
import lua from "./lua.scm";
import { maskC } from "./masks/c.ts";
import { maskBash, maskCSharp, maskKotlin, maskPhp, maskScala, maskSwift } from "./masks/others.ts";
import { maskRust } from "./masks/rust.ts";
import php from "./php.scm";
import python from "./python.scm";
import ruby from "./ruby.scm";
import rust from "./rust.scm";
import scala from "./scala.scm";
import swift from "./swift.scm";
import { VERILOG } from "./verilog.ts";

const C_LEXICON: Lexicon = { lineComments: ["//"], blockComments: [["/*", "*/"]], quotes: ['"', "'"] };

const ECMASCRIPT = {
  lexicon: { ...C_LEXICON, longStrings: [["`", "`"]], regexLiterals: true },
  keywords: { constant: "const", constructor: "method" },
  constructors: ["constructor"],
} as const;

const TRIPLE_QUOTES: readonly Delimiters[] = [['"""', '"""']];

const C_FAMILY = {
  mask: maskC,
  hasConditionals: true,
  wrappers: [
    "pointer_declarator",
    "reference_declarator",
    "array_declarator",
    "parenthesized_declarator",
    "function_declarator",
    "attributed_declarator",
    "init_declarator",
    "function_definition",
    "declaration",
    "field_declaration",
    "type_definition",
    "friend_declaration",
    "template_declaration",
  ],
  blocks: ["translation_unit", "declaration_list", "field_declaration_list", "compound_statement"],
} as const;

function lisp(id: DialectId): Pick<Language, "id" | "read"> {
  return { id, read: (lines) => readLisp(id, lines).facts };
}

export const TEXT: Language = { id: "text", extensions: [] };

export const LANGUAGES: readonly Language[] = [
  {
    id: "typescript",
    extensions: [".ts", ".mts", ".cts"],
    interpreters: ["ts-node", "tsx", "deno"],
    grammar: TYPESCRIPT_GRAMMAR,
    ...ECMASCRIPT,
  },
  {
    id: "tsx",
    extensions: [".tsx"],
    aliases: ["typescriptreact"],
    grammar: TSX_GRAMMAR,
    ...ECMASCRIPT,
  },
  {
    id: "javascript",
    extensions: [".js", ".jsx", ".mjs", ".cjs", ".es6"],
    aliases: ["javascriptreact", "jsx"],
    interpreters: ["node", "nodejs", "bun", "zx"],
    grammar: JAVASCRIPT_GRAMMAR,
    ...ECMASCRIPT,
  },
  {
    id: "python",
    extensions: [".py", ".pyi", ".pyx", ".pyw", ".pxd", ".wsgi"],
    filenames: ["SConstruct", "SConscript"],
    aliases: ["cython", "pyrex"],
    interpreters: ["python", "pypy", "uv"],
    grammar: {
      wasm: "python",
      optimise: true,
      query: python,
      blocks: ["module", "block", "dictionary", "list", "tuple", "set", "argument_list"],
    },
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
      optimise: true,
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
    grammar: {
      wasm: "rust",
      optimise: true,
      query: rust,
      blocks: [
        "source_file",
        "declaration_list",
        "block",
        "match_block",
        "field_declaration_list",
        "enum_variant_list",
      ],
      mask: maskRust,
    },
    lexicon: {
      ...C_LEXICON,
      nestedComments: true,
      quotes: ["'"],
      longStrings: [['"', '"']],
      rawStrings: [
        ['r"', '"'],
        ['r#"', '"#'],
        ['r##"', '"##'],
        ['r###"', '"###'],
      ],
    },
    keywords: { function: "fn", method: "fn", module: "mod", constant: "const", variable: "static" },
  },
  {
    id: "java",
    extensions: [".java"],
    grammar: {
      wasm: "java",
      query: java,
      wrappers: ["field_declaration", "local_variable_declaration"],
      blocks: ["program", "class_body", "interface_body", "block"],
    },
    lexicon: { ...C_LEXICON, longStrings: TRIPLE_QUOTES },
  },
  {
    id: "ruby",
    extensions: [".rb", ".rake", ".gemspec", ".ru", ".podspec", ".jbuilder", ".builder", ".thor"],
    filenames: ["Rakefile", "Gemfile", "Podfile", "Guardfile", "Vagrantfile", "Capfile", "Fastfile"],
    interpreters: ["ruby", "jruby"],
    grammar: { wasm: "ruby", endsWithWords: true, query: ruby, blocks: ["program", "body_statement"] },
    lexicon: {
      lineComments: ["#"],
      blockComments: [["=begin", "=end"]],
      quotes: ['"', "'"],
      regexLiterals: true,
      heredocs: true,
    },
    keywords: { function: "def", method: "def", constructor: "def" },
    constructors: ["initialize"],
  },
  {
    id: "php",
    extensions: [".php", ".phtml", ".module", ".ctp"],
    interpreters: ["php"],
    grammar: {
      wasm: "php",
      query: php,
      mask: maskPhp,
      wrappers: ["const_declaration"],
      blocks: ["program", "declaration_list", "compound_statement"],
    },
    lexicon: { ...C_LEXICON, lineComments: ["//", "#"], heredocs: true },
    keywords: { method: "function", constructor: "function", constant: "const" },
    constructors: ["__construct"],
  },
  {
    id: "swift",
    extensions: [".swift"],
    interpreters: ["swift"],
    grammar: {
      wasm: "swift",
      query: swift,
      mask: maskSwift,
      hasConditionals: true,
      blocks: ["source_file", "class_body", "protocol_body", "statements"],
    },
    lexicon: {
      ...C_LEXICON,
      nestedComments: true,
      quotes: ['"'],
      longStrings: TRIPLE_QUOTES,
      rawStrings: [['#"', '"#']],
    },
    keywords: { function: "func", method: "func", interface: "protocol" },
  },
  {
    id: "kotlin",
    extensions: [".kt", ".kts"],
    interpreters: ["kotlin"],
    grammar: { wasm: "kotlin", query: kotlin, mask: maskKotlin, blocks: ["source_file", "class_body", "block"] },
    lexicon: { ...C_LEXICON, nestedComments: true, rawStrings: TRIPLE_QUOTES },
    keywords: { function: "fun", method: "fun" },
  },
  {
    id: "scala",
    extensions: [".scala", ".sc", ".sbt"],
    aliases: ["sbt"],
    interpreters: ["scala", "scala-cli"],
    grammar: { wasm: "scala", query: scala, mask: maskScala, blocks: ["compilation_unit", "template_body", "block"] },
    lexicon: { ...C_LEXICON, nestedComments: true, rawStrings: TRIPLE_QUOTES },
    keywords: { function: "def", method: "def", constructor: "def" },
    constructors: ["this"],
  },
  { id: "c", extensions: [".c"], grammar: { wasm: "c", query: c, ...C_FAMILY }, lexicon: C_LEXICON },
  {
    id: "cpp",
    // A header may be either language, and this grammar reads both.
    extensions: [
      ...[".cpp", ".cc", ".cxx", ".c++", ".h", ".hpp", ".hh", ".hxx", ".h++", ".inl", ".ipp", ".tcc", ".tpp"],
      ...[".cppm", ".ixx", ".cu", ".cuh", ".hip", ".ino"],
    ],
    aliases: ["c++", "cuda", "arduino"],
    namedConstructors: true,
    grammar: { wasm: "cpp", query: cpp + c, ...C_FAMILY },
    lexicon: { ...C_LEXICON, rawStrings: [['R"(', ')"']], taggedStrings: true },
  },
  {
    id: "csharp",
    extensions: [".cs", ".csx"],
    aliases: ["cs", "c-sharp", "c_sharp"],
    grammar: {
      wasm: "c-sharp",
      query: csharp,
      mask: maskCSharp,
      hasConditionals: true,
      wrappers: ["variable_declaration", "field_declaration", "local_declaration_statement"],
      blocks: ["compilation_unit", "declaration_list", "block"],
    },
    lexicon: { ...C_LEXICON, rawStrings: [...TRIPLE_QUOTES, ['@"', '"']] },
  },
  {
    id: "lua",
    extensions: [".lua", ".rockspec"],
    interpreters: ["lua", "luajit"],
    grammar: {
      wasm: "lua",
      endsWithWords: true,
      query: lua,
      wrappers: ["variable_declaration"],
      blocks: ["chunk", "block", "table_constructor"],
    },
    lexicon: {
      lineComments: ["--"],
      blockComments: [["--[[", "]]"]],
      quotes: ['"', "'"],
      rawStrings: [
        ["[[", "]]"],
        ["[=[", "]=]"],
        ["[==[", "]==]"],
      ],
    },
    keywords: { method: "function" },
  },
  {
    id: "bash",
    extensions: [".sh", ".bash", ".zsh", ".ksh", ".bats"],
    filenames: [".bashrc", ".bash_profile", ".bash_aliases", ".profile", ".zshrc", ".zshenv", ".zprofile", "PKGBUILD"],
    aliases: ["sh", "shell", "shellscript", "zsh"],
    interpreters: ["bash", "sh", "dash", "ksh", "ash", "zsh", "bats"],
    grammar: {
      wasm: "bash",
      endsWithWords: true,
      query: bash,
      mask: maskBash,
      blocks: ["program", "compound_statement"],
    },
    lexicon: { lineComments: ["#"], quotes: ['"', "'"], heredocs: true },
  },
  VERILOG,
  {
    ...lisp("clojure"),
    extensions: [".clj", ".cljs", ".cljc", ".edn", ".bb"],
    aliases: ["clojurescript"],
    interpreters: ["bb", "clojure"],
  },
  {
    ...lisp("scheme"),
    extensions: [".scm", ".ss", ".sld", ".sls", ".sps", ".rkt"],
    aliases: ["racket"],
    interpreters: ["guile", "racket", "csi", "scheme"],
  },
  {
    ...lisp("commonlisp"),
    extensions: [".lisp", ".lsp", ".cl", ".asd"],
    aliases: ["lisp", "common-lisp"],
    interpreters: ["sbcl", "clisp", "ecl"],
  },
  { ...lisp("elisp"), extensions: [".el"], filenames: [".emacs"], aliases: ["emacs-lisp"], interpreters: ["emacs"] },
];
