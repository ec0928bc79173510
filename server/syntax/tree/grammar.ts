// Loads a grammar and reads its query, once per thread and only when the language is met.
import { readFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { gunzipSync } from "node:zlib";
import { Parser, Language as WasmLanguage } from "web-tree-sitter";
import { packagePath } from "../../../protocol/package.ts";
import type { Grammar } from "../language.ts";
import { vocabularyOf } from "./flat-tree.ts";
import { Query } from "./query.ts";

interface LoadedGrammar {
  readonly parser: Parser;
  readonly query: Query;
}

const loaded = new Map<string, LoadedGrammar>();

export function loadGrammar(grammar: Grammar): LoadedGrammar {
  const ready = loaded.get(grammar.wasm) ?? load(grammar);
  loaded.set(grammar.wasm, ready);
  return ready;
}

function load(grammar: Grammar): LoadedGrammar {
  if (!grammar.optimise) {
    // These hold for the whole process, so they are never undone: another thread may be compiling such a grammar.
    // What is compiled by now, the runtime included, is still optimised.
    setFlagsFromString("--no-wasm-dynamic-tiering");
    setFlagsFromString("--no-wasm-tier-up");
  }
  const packed = readFileSync(packagePath("dist", "grammars", `${grammar.wasm}.wasm.gz`));
  // A gzip file ends with its full size. With room for that, it is inflated into one buffer and not copied.
  const bytes = gunzipSync(packed, { chunkSize: packed.readUInt32LE(packed.length - 4) + 1 });
  const wasm = WasmLanguage.loadSync(new WebAssembly.Module(bytes));
  return { parser: new Parser().setLanguage(wasm), query: new Query(grammar.query, vocabularyOf(wasm)) };
}
