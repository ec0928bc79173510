// The little of WebAssembly that we name. TypeScript declares it only together with the browser's globals.
declare namespace WebAssembly {
  class Module {
    constructor(bytes: Uint8Array);
  }
  class Instance {
    constructor(module: Module, imports: object);
  }
  class RuntimeError extends Error {}
}
