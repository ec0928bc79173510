import { moduleAt, UNKNOWN } from "../expression.ts";
import type { Rule, UsageRules } from "../walker.ts";

const command: Rule = (w, node) => {
  const name = w.tree.child(node, "name");
  const text = w.tree.text(name);
  w.readChildren(node);
  if (text !== "source" && text !== ".")
    return w.tree.type(w.tree.first(name)) === "word" ? w.call(w.nameAt(text, w.tree.start(name))) : UNKNOWN;
  // Of a path with variables in it, only what follows the last one is known.
  const path = w.tree
    .text(w.tree.child(node, "argument"))
    .replace(/["']/g, "")
    .replace(/^.*[$)}][^/]*\/?/s, "");
  return path ? w.importAll(w.tree.start(node), moduleAt(path)) : UNKNOWN;
};

export const bash: UsageRules = {
  isTestCase: ({ name }, _, inTestFile) => inTestFile && name.startsWith("test"),
  values: {
    command,
    function_definition: (w, node) => {
      w.declare(w.tree.child(node, "name"), { value: UNKNOWN });
      w.read(w.tree.child(node, "body"));
    },
  },
  patterns: {},
};
