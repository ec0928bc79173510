// ctags has no Swift parser. This reads declaration keywords at the start of a line, which is weaker evidence.
import { endByIndentation, linesOf, matchingLines, withTopLevel } from "./truth.ts";

const DECLARATION =
  /^\s*(?:(?:@\w+(?:\(.*?\))?|[a-z]+(?:\(\w+\))?) +)*?(?:(?:class|struct|enum|protocol|extension|actor|typealias|associatedtype|macro|func) +(?!func |var |let )`?([\w.]+|[^\s(<]+)|(init|deinit|subscript)\b[?!]?\s*[(<{])/;
const ALLOWED = /^\s*(import |@)|\b(var|let) .*\{|^(public|open) (let|var) /;

export function byKeywords(paths) {
  return paths.map((path) => {
    const blank = (text) => text.replace(/[^\n]/g, "");
    const lines = linesOf(path)
      .join("\n")
      .replace(/\/\/.*|\/\*[\s\S]*?\*\/|"""[\s\S]*?"""|"(?:\\.|[^"\n])*"/g, blank)
      .split("\n");
    const declarations = lines.flatMap((text, line) => {
      const [, name, special] = DECLARATION.exec(text) ?? [];
      return (name ?? special) ? { name: name ?? special, line, endLine: endByIndentation(lines, line) } : [];
    });
    return { declarations: withTopLevel(declarations), allowed: matchingLines(lines, ALLOWED) };
  });
}
