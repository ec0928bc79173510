// Loads a grammar and compiles its query, once per thread and only when the language is met.
import { setFlagsFromString } from "node:v8";
import { Parser, Query, Language as WasmLanguage } from "web-tree-sitter";
import { packagePath } from "../../../protocol/package.ts";
import type { Grammar, Language } from "../language.ts";

export interface LoadedGrammar {
  readonly language: Language;
  readonly parser: Parser;
  readonly query: Query;
  readonly wrappers: ReadonlySet<string>;
  readonly blocks: ReadonlySet<string>;
}

const loaded = new Map<Language, Promise<LoadedGrammar>>();
let runtime: Promise<void> | undefined;

export function loadGrammar(language: Language, grammar: Grammar): Promise<LoadedGrammar> {
  const loading = loaded.get(language) ?? load(language, grammar);
  loaded.set(language, loading);
  return loading;
}

async function load(language: Language, grammar: Grammar): Promise<LoadedGrammar> {
  runtime ??= startRuntime();
  await runtime;
  const wasm = await WasmLanguage.load(packagePath("dist", "grammars", `${grammar.wasm}.wasm`));
  return {
    language,
    parser: new Parser().setLanguage(wasm),
    query: new Query(wasm, grammar.query),
    wrappers: new Set(grammar.wrappers),
    blocks: new Set(grammar.blocks),
  };
}

async function startRuntime(): Promise<void> {
  await Parser.init({ locateFile: () => packagePath("dist", "grammars", "web-tree-sitter.wasm") });
  // V8's optimiser needs gigabytes for the lexers of some grammars, so only the runtime above may be optimised.
  setFlagsFromString("--no-wasm-dynamic-tiering");
  setFlagsFromString("--no-wasm-tier-up");
}
