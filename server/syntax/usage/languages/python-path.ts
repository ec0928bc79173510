// The folders that a file adds to `sys.path`, as far as its text tells.
import { posix } from "node:path";
import { library } from "../expression.ts";
import { addBinding } from "../scope.ts";
import { SEARCH_PATH } from "../terms.ts";
import type { Walker } from "../walker.ts";

const ADDITION = /^[ \t]*sys\.path(?:\.insert\(\s*-?\d+,|\.append\(|\.extend\(| \+?= )((?:.*[(,]\n){0,4}.*)/gm;
const STEP_UP = /\bdirname\(|\.parent\b|\bpardir\b|\.parents\[(\d)\]/g;
const MAX_SUBSTITUTIONS = 4;
const MAX_FOLDERS = 16;

export function noteSearchPath(w: Walker): void {
  const { text, path } = w.source;
  if (!text.includes("sys.path")) return;
  for (const { 1: written = "", index: offset } of [...text.matchAll(ADDITION)].slice(0, MAX_FOLDERS)) {
    w.dependsOn(offset);
    const expression = withVariables(w, written.slice(0, 400));
    const parts = Array.from(expression.matchAll(/"([^"]*)"|'([^']*)'/g), ([, double, single]) => double ?? single!);
    const steps = Array.from(expression.matchAll(STEP_UP), ([, index]) => "../".repeat(Number(index ?? 0) + 1));
    // Without `__file__`, it depends on where the program is started: at the root, or beside the file.
    const starts = expression.includes("__file__") ? [path] : [".", posix.dirname(path)];
    for (const start of starts)
      addBinding(w.top.members, SEARCH_PATH, { value: library(posix.join(start, ...steps, ...parts)), role: "import" });
  }
}

function withVariables(w: Walker, expression: string): string {
  let left = MAX_SUBSTITUTIONS;
  const expand = (part: string): string =>
    part.replace(/"[^"]*"|'[^']*'|(?<![\w.])[a-z_]\w*(?![\w(])/gi, (name) => {
      const isVariable = left > 0 && /^(?!os$|sys$|__file__$)\w+$/.test(name);
      const found = isVariable && new RegExp(`^[ \\t]*${name} = (.{1,200})`, "m").exec(w.source.text);
      if (!found) return name;
      left--;
      w.dependsOn(found.index);
      return expand(found[1]!);
    });
  return expand(expression);
}
