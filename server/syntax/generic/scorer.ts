// Facts without a grammar: declaration keywords and indentation.
import type { Lines } from "../../../protocol/lines.ts";
import type { Declaration, DeclarationKind, Facts } from "../facts.ts";
import { indentWidth, measureIndents } from "../indents.ts";
import type { Language } from "../language.ts";
import { flagLines } from "../line-flags.ts";
import { tidySignature } from "../naming.ts";

const DECLARATION = /^\s*(?:\w+ ){0,3}?(class|function|def|fn|func)\s+([\p{L}_$][\p{L}\d_$]*)/u;

export function scoreText(language: Language, lines: Lines): Facts {
  const lineFlags = flagLines(lines, []);
  const declarations: Declaration[] = [];
  lines.forEach((text, line) => {
    const [head, keyword, name] = DECLARATION.exec(text.slice(0, 400)) ?? [];
    if (!head || !name) return;
    let endLine = line;
    for (let next = line + 1; next < lines.length; next++) {
      if (lineFlags[next] === 0) continue;
      if (indentWidth(lines[next]!) <= indentWidth(text)) break;
      endLine = next;
    }
    const kind: DeclarationKind = keyword === "class" ? "class" : "function";
    const parent = declarations.findLast((outer) => outer.endLine >= line);
    declarations.push({
      kind,
      name,
      label: `${keyword} ${name}`,
      signature: tidySignature(text.slice(0, 400)),
      line,
      column: head.length - name.length,
      nameEndColumn: head.length,
      startLine: line,
      startColumn: 0,
      endLine,
      endColumn: lines[endLine]!.length,
      depth: parent ? parent.depth + 1 : 0,
    });
  });
  return {
    language: language.id,
    source: "generic",
    clean: true,
    lineCount: lines.length,
    declarations,
    lineFlags,
    branches: new Uint8Array(lines.length),
    indents: measureIndents(lines, lineFlags),
  };
}
