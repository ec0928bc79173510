// Per language: where its real code comes from, and what judges it.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { cached, debianCorpus, npmCorpus } from "../../corpus.ts";
import { byCtags } from "./ctags-truth.ts";
import { byKeywords } from "./keyword-truth.ts";
import { byPythonAst } from "./python-truth.ts";
import { endByIndentation, endByParenthesis } from "./truth.ts";
import { byTypeScript } from "./typescript-truth.ts";

const npm =
  (spec, ...folders) =>
  () =>
    folders.map((folder) => join(npmCorpus(spec), folder));
const debian = (name, folder) => () => [join(debianCorpus(name), "usr", folder)];
const reactNative = (...folders) => npm("react-native@0.89.1", ...folders);
const expo = (...folders) => npm("expo-modules-core@59.0.5", ...folders);

const clojureSources = () => [
  cached("clojure-sources", (work, run) => {
    run("unzip", "-q", join(debianCorpus("libclojure-java"), "usr/share/java/clojure-1.11.jar"), "*.clj");
    return join(work, "clojure");
  }),
];

const C_FAMILY = {
  declares: "class struct union enum function prototype namespace typedef macro",
  allows: "variable externvar",
  links: /^\s*(#\s*(include|import)|using |concept |\[\[)|= \[|\(\*\w+\) *\(/,
};
const LISP_LINKS =
  /^\s*\(([\w-]*[-:/])?(def|extend-|library |module )|\(:?(require|import|use|export|re-export|provide|load|include|autoload)\b|#:(use-module|autoload|(re-)?export|replace)/;
/** ctags misses a protocol's methods, and a name that stands alone below its metadata. */
const CLOJURE_MEMBERS =
  /^ {1,4}\((?!let|loop|for|doseq|binding|fn|when|if|with|do|try|cond)[\w-]+( +\[|$)|^\s*\w+(\.[\w-]+)+\)?$/;
const lisp = (parser, links = LISP_LINKS) =>
  byCtags(parser, { declares: "*", requires: /^(?!\s*\((set!|define-key) )/, ends: endByParenthesis, links });

export const CORPORA = {
  python: { files: /\.py$/, from: [debian("python3-django", "lib/python3/dist-packages")], judge: byPythonAst },
  typescript: {
    files: /\.tsx?$/,
    from: [npm("mobx@7.1.8", "src"), expo("src"), reactNative("types_DEPRECATED")],
    judge: byTypeScript,
  },
  javascript: {
    files: /(?<!\.min|\/libs\/.*)\.js$/,
    from: [npm("three@0.188.0", "src", "examples/jsm")],
    judge: byTypeScript,
  },
  go: {
    files: /(?<!\/testdata\/.*)\.go$/,
    from: [debian("golang-golang-x-tools-dev", "share/gocode/src")],
    judge: byCtags("Go", {
      declares: "func struct interface type talias methodSpec",
      allows: "const var package",
      links: /^import\b|^\s+([\w.]+ )?"[\w./-]+"( *\/\/.*)?$|:?= func\(/,
    }),
  },
  rust: {
    files: /\.rs$/,
    from: [debian("librust-tokio-dev", "share/cargo/registry")],
    judge: byCtags("Rust", {
      declares: "module struct interface implementation function method enum typedef macro",
      allows: "constant variable",
      links: /^\s*((pub\S* )?use |extern crate |#\[)|= (move )?\|/,
    }),
  },
  java: {
    files: /\.java$/,
    from: [reactNative("ReactAndroid"), expo("android")],
    judge: byCtags("Java", {
      declares: "class interface enum annotation method",
      links: /^\s*(import |@|public .*\) \{$)/,
    }),
  },
  kotlin: {
    files: /\.kt$/,
    from: [reactNative("ReactAndroid"), expo("android")],
    judge: byCtags("Kotlin", {
      declares: "class interface object typealias method",
      requires: /\b(class|interface|object|typealias|fun)\b/,
      allows: "constant variable",
      links: /^\s*(import |@)|\b(companion object|constructor\()/,
    }),
  },
  swift: { files: /\.swift$/, from: [expo("ios")], judge: byKeywords },
  cpp: {
    files: /\.(cpp|h)$/,
    from: [reactNative("ReactCommon", "ReactAndroid"), expo("common", "android")],
    judge: byCtags("C++", C_FAMILY),
  },
  c: {
    files: /\.[ch]$/,
    from: [debian("libstb-dev", "include"), debian("zlib1g-dev", ".")],
    judge: byCtags("C", C_FAMILY),
  },
  csharp: {
    files: /\.cs$/,
    from: [npm("com.caffeine@1.1.11", ".")],
    judge: byCtags("C#", {
      declares: "class interface struct enum method namespace",
      allows: "property",
      links: /^\s*(using |\[)/,
    }),
  },
  ruby: {
    files: /\.rb$/,
    from: [debian("ruby-activerecord", "share/rubygems-integration")],
    judge: byCtags("Ruby", {
      declares: "class module method singletonMethod",
      ends: endByIndentation,
      allows: "constant",
      links: /^\s*(require|require_relative|autoload)\b/,
    }),
  },
  php: {
    files: /\.php$/,
    from: [debian("php-twig", "share/php")],
    judge: byCtags("PHP", {
      declares: "class interface trait function namespace",
      allows: "define",
      links: /^\s*(use |require|include|#\[)/,
    }),
  },
  lua: {
    files: /\.lua$/,
    from: [debian("luarocks", "share/lua/5.1"), debian("lua-penlight", "share/lua/5.1")],
    judge: byCtags("Lua", { declares: "function", requires: /\bfunction +\w|= *function\b/, links: /\brequire\b/ }),
  },
  bash: {
    files: /\/(completions\/[^.]+|bash_completion)$/,
    extension: ".sh",
    from: [debian("bash-completion", "share/bash-completion")],
    judge: byCtags("Sh", {
      declares: "function",
      requires: /^[^=]*(\(\)|function )/,
      links: /(^|\s)(source|\.|export|readonly) /,
    }),
  },
  clojure: {
    files: /\.clj$/,
    from: [clojureSources],
    judge: lisp("Clojure", new RegExp(`${LISP_LINKS.source}|${CLOJURE_MEMBERS.source}`)),
  },
  scheme: { files: /\.scm$/, from: [debian("guile-3.0-libs", "share/guile")], judge: lisp("Scheme") },
  commonlisp: {
    files: /\.(lisp|asd)$/,
    from: [debian("cl-alexandria", "share/common-lisp/source")],
    judge: lisp("Lisp"),
  },
  elisp: { files: /\.el$/, from: [debian("elpa-magit", "share/emacs")], judge: lisp("EmacsLisp") },
};

export function filesOf({ files, from }) {
  return from
    .flatMap((folders) => folders())
    .flatMap((folder) => readdirSync(folder, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((path) => files.test(path))
    .sort();
}
