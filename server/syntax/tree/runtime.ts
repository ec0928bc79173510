// Tree-sitter's own WebAssembly, once per thread.
import { readFileSync } from "node:fs";
import { Parser } from "web-tree-sitter";
import { packagePath } from "../../../protocol/package.ts";

/** The parser has room for this many characters at a time. */
const CHUNK_LENGTH: number = 5119;

/** Emscripten adds its views of the heap to the options that it is given, and the library the source of the text. */
const runtimeModule: {
  instantiateWasm: typeof instantiateWasm;
  HEAPU8?: Uint8Array<ArrayBuffer>;
  currentParseCallback?(index: number): string;
} = { instantiateWasm };
let runtime: Promise<void> | undefined;

/** Must have finished before a grammar loads. */
export function startRuntime(): Promise<void> {
  runtime ??= Parser.init(runtimeModule);
  return runtime;
}

/** The memory that trees live in. It is replaced whenever it grows. */
export function runtimeMemory(): ArrayBuffer {
  return runtimeModule.HEAPU8!.buffer;
}

function instantiateWasm(
  imports: { env: Record<string, unknown> },
  done: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
): void {
  imports.env.tree_sitter_parse_callback = giveText;
  const module = new WebAssembly.Module(readFileSync(packagePath("dist", "grammars", "web-tree-sitter.wasm")));
  done(new WebAssembly.Instance(module, imports), module);
}

/** The library's own copies the text character by character. */
function giveText(target: number, index: number, _row: number, _column: number, lengthAt: number): void {
  const chunk = runtimeModule.currentParseCallback!(index).slice(0, CHUNK_LENGTH);
  const memory = Buffer.from(runtimeMemory());
  memory.write(chunk, target, "utf16le");
  memory.writeUInt32LE(chunk.length, lengthAt);
}
