// A macro's body is only text to the grammar. What looks like a call in it is one, made by the macro.
import { words } from "../../words.ts";
import { UNKNOWN } from "../expression.ts";
import { Scope } from "../scope.ts";
import type { Rule } from "../walker.ts";

const TOKEN =
  /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\/\*[\s\S]*?\*\/|\/\/.*|((?:[.#:]|->)\s*)?\b([A-Za-z_]\w*)(\s*\()?/g;
const KEYWORDS = words("if for while switch return sizeof defined void int char do else typeof alignof decltype");
const BEFORE_CALL = /(?:[^\w\s*&]|\b(?:return|else|do)|[^\w\s]\s*[*&]+|^)[\s\\]*$/;

/** As opposed to a header. What is `static` in it, and its macros, are seen only by a file that includes it. */
export function isSourceFile(path: string): boolean {
  return /\.c(?:c|pp|xx|\+\+|u)?$/.test(path);
}

export const macroDefinition: Rule = (w, node) => {
  const { tree } = w;
  w.declare(
    tree.first(node),
    { value: UNKNOWN, private: isSourceFile(w.source.path) },
    new Scope(undefined, "open", w.top),
  );
  const body = tree.child(node, "value");
  const parameters = new Set(tree.children(tree.child(node, "parameters")).map((parameter) => tree.text(parameter)));
  const text = tree.text(body);
  for (const { 1: qualifier, 2: name, 3: isCalled, index } of text.matchAll(TOKEN)) {
    if (!name || !isCalled || qualifier || parameters.has(name) || KEYWORDS.has(name)) continue;
    // After a type, the name is being declared.
    if (BEFORE_CALL.test(text.slice(Math.max(0, index - 80), index)))
      w.use("calls", w.nameAt(name, tree.start(body) + index));
  }
};
