// Tree-sitter's own WebAssembly, once per thread.
import { Parser } from "web-tree-sitter";
import { packagePath } from "../../../protocol/package.ts";

/** Emscripten adds its views of the heap to the options that it is given. */
const runtimeModule: { locateFile(): string; HEAPU8?: Uint8Array<ArrayBuffer> } = {
  locateFile: () => packagePath("dist", "grammars", "web-tree-sitter.wasm"),
};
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
