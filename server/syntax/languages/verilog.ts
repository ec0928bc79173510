import type { Language } from "../language.ts";
import { maskVerilog } from "./masks/verilog.ts";
import query from "./verilog.scm";

/** Verilog is read as SystemVerilog, which includes it. */
export const VERILOG: Language = {
  id: "verilog",
  extensions: [".v", ".sv", ".vh", ".svh"],
  aliases: ["systemverilog", "verilog_systemverilog"],
  grammar: {
    wasm: "systemverilog",
    query,
    mask: maskVerilog,
    hasConditionals: true,
    wrappers: ["function_declaration", "task_declaration", "class_method"],
    blocks: ["source_file", "module_declaration", "package_declaration", "class_declaration", "seq_block"],
  },
  lexicon: { lineComments: ["//"], blockComments: [["/*", "*/"]], quotes: ['"'] },
  keywords: { method: "function", constructor: "function", type: "typedef", macro: "`define" },
  endKeywords: {
    module: "module",
    program: "module",
    primitive: "module",
    interface: "interface",
    package: "namespace",
    class: "class",
    function: "function",
    task: "function",
  },
  constructors: ["new"],
};
