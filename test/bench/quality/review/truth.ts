// Which declarations a commit changed, by parsers that are not ours.
import { execFileSync } from "node:child_process";
import ts from "typescript5";
import { declaredName } from "../zoom/typescript-truth.ts";

const SCRIPT = "test/bench/quality/review/python-declarations.py";

/** For each text, the code of every declaration by its qualified name. */
export const PARSERS = {
  ".py": (texts) => JSON.parse(execFileSync("python3", [SCRIPT], { input: JSON.stringify(texts), maxBuffer: 2 ** 30 })),
  ".ts": (texts) => texts.map(byTypeScript),
};

export function changedNames(before, after) {
  return Object.keys({ ...before, ...after }).filter((name) => before[name] !== after[name]);
}

function byTypeScript(text) {
  const found = Object.create(null);
  const codeOf = (node, path) => {
    const isReturned = ts.isFunctionExpression(node) && ts.isReturnStatement(node.parent);
    const name = isReturned ? node.name : declaredName(node);
    const inner = name ? [...path, name.text ?? name.getText()] : path;
    if (ts.isParenthesizedExpression(node) || ts.isParenthesizedTypeNode(node))
      return codeOf(node.expression ?? node.type, path);
    const parts = [node.kind, node.text, node.operator, node.flags & ts.NodeFlags.BlockScoped];
    ts.forEachChild(node, (child) => void parts.push(codeOf(child, inner)));
    const isEmptied = (ts.isVariableStatement(node) || ts.isVariableDeclarationList(node)) && parts.at(-1) === "";
    const code = isEmptied ? "" : `(${parts.filter((part) => part !== "").join(" ")})`;
    if (!name) return code;
    const exported = ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Export;
    found[inner.join(".")] = `${found[inner.join(".")] ?? ""}${exported}${code}`;
    return "";
  };
  codeOf(ts.createSourceFile("a.ts", text, ts.ScriptTarget.Latest, true), []);
  return found;
}
