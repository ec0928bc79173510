import { NONE, type Node } from "../../tree/flat-tree.ts";
import {
  arrayOf,
  awaited,
  type Expression,
  element,
  instance,
  iterated,
  library,
  made,
  member,
  PRIMITIVE,
  parameter as parameterOf,
  UNKNOWN,
} from "../expression.ts";
import * as r from "../rules.ts";
import type { Rule, Walker } from "../walker.ts";
import { importModule } from "./javascript-modules.ts";
import { resultFromArguments } from "./javascript-wrappers.ts";
import { reactiveResult } from "./reactive.ts";

const TEST_CALL =
  /^(?:[fx]?it|test|specify|Deno\.test|QUnit\.test|t\.test)(?:\.(?:only|skip|concurrent|serial|failing|fails|(?:each|skipIf|runIf|for)\b[\s\S]*))*$/;
export const callExpression: Rule = (w, node) => {
  const { tree } = w;
  const written = tree.child(node, "function");
  // The grammar reads `await f<T>()` as a call of `await f`, and likewise after `!` and `void`.
  const isMisread = /^(?:await|unary)_expression$/.test(tree.type(written));
  const result = readCall(w, node, isMisread ? tree.first(written) : written);
  return isMisread ? (tree.startsWith(written, "await") ? awaited(result) : PRIMITIVE) : result;
};

function readCall(w: Walker, node: Node, callee: Node): Expression {
  const { tree } = w;
  const list = tree.child(node, "arguments");
  const values = tree.type(list) === "arguments" ? tree.children(list) : [list];
  const [head = NONE] = values;
  const type = tree.type(callee);
  if (tree.type(head) === "string" && type === "import") {
    const module = importModule(w, head);
    // A router loads a page so.
    if (/\.(?:vue|svelte).$/.test(tree.text(head))) w.site("references", tree.start(head), member(module, "default"));
    return instance(library("Promise"), [module]);
  }
  if (tree.type(head) === "string" && tree.text(callee) === "require") return importModule(w, head);
  if (values.length === 1 && tree.text(callee) === "Object.values") return arrayOf(element(w.read(head)));
  if (values.length === 1 && tree.text(callee) === "Array.from") return arrayOf(iterated(w.read(head)));
  if (
    values.length > 1 &&
    /string$/.test(tree.type(head)) &&
    TEST_CALL.test(tree.text(callee)) &&
    /function/.test(tree.type(values[1]!) + tree.type(values.at(-1)!))
  ) {
    w.testCase(
      r.unquote(tree.text(head)),
      `${tree.text(callee)}(${tree.text(head)})`,
      tree.start(node),
      tree.end(node),
    );
  }
  const [stated] = r.typesOf(w, tree.child(node, "type_arguments"));
  if (type === "super") w.site("calls", tree.start(callee), w.denote(callee));
  const resultFrom = resultFromArguments(w, callee, values) ?? reactiveResult(w, callee, stated);
  const called = w.denote(callee);
  if (!resultFrom) return r.invoke(w, called, values);
  const read = values.map((value, index) => w.readAs(value, parameterOf(called, index)));
  const usual = w.call(called);
  return resultFrom(read) ?? usual;
}

export const newExpression: Rule = (w, node) => {
  const { tree } = w;
  const type = w.denote(tree.child(node, "constructor"));
  const result = r.invoke(w, type, tree.children(tree.child(node, "arguments")));
  const typeArguments = r.typesOf(w, tree.child(node, "type_arguments"));
  return result === UNKNOWN ? result : made(type, typeArguments);
};

/** A component is called by the tag that names it. */
export const jsxElement: Rule = (w, node) => {
  const name = w.tree.child(node, "name");
  if (name && !/^[a-z][\w:-]*$/.test(w.tree.text(name))) w.call(w.denote(name));
  w.readChildren(node, name);
};
