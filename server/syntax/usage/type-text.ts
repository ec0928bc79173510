// Types that are written as text, in a JSDoc comment or a Python string: names, arrays, unions and generics.
import { arrayOf, type Expression, either, instance, moduleAt, NIL, name, PRIMITIVE, UNKNOWN } from "./expression.ts";
import { path } from "./recorder.ts";
import type { Walker } from "./walker.ts";

/** Splits at a separator that is outside all brackets. */
function splitOutside(text: string, separator: string): string[] {
  const parts = [""];
  let depth = 0;
  for (const character of text) {
    if ("<([".includes(character)) depth++;
    if (">)]".includes(character)) depth--;
    if (character === separator && depth === 0) parts.push("");
    else parts[parts.length - 1] += character;
  }
  return parts;
}

export function parseType(w: Walker, written: string, at: number): Expression {
  const text = written.trim().replace(/^[?!]|[?!=]$/g, "");
  const options = splitOutside(text, "|");
  if (options.length > 1) return either(options.map((option) => parseType(w, option, at)));
  if (text.endsWith("[]")) return arrayOf(parseType(w, text.slice(0, -2), at));
  if (text.startsWith("(") && text.endsWith(")")) return parseType(w, text.slice(1, -1), at);
  if (/^(?:null|undefined|None)$/.test(text)) return NIL;
  if (/^(?:string|number|boolean)$/.test(text)) return PRIMITIVE;
  const match = /^(?:import\(["'](.+?)["']\)|([\w$]+))((?:\.[\w$]+)*)(?:\.?[<[](.*)[>\]])?$/.exec(text);
  if (!match || /^(?:any|Any|[Oo]bject|unknown)$/.test(text)) return UNKNOWN;
  const [, specifier, head = "", members = "", inner] = match;
  const typeArguments = inner ? splitOutside(inner, ",").map((argument) => parseType(w, argument, at)) : [];
  const last = `${head}${members}`.split(".").at(-1)!;
  if (w.rules.wrappers?.has(last) && typeArguments[0]) return typeArguments[0];
  if (last === "Union" && inner) return either(typeArguments);
  const root = specifier ? moduleAt(specifier) : name(w.scope, head, at);
  return instance(path(root, members.split(".").slice(1)), typeArguments);
}
