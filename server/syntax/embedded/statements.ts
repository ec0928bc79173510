// Writes the expressions and tags of markup as statements of JavaScript.
import type { Code } from "./code.ts";
import type { Slice } from "./markup.ts";

const DOTTED_NAME = /^\s*[\w$]+(?:\.[\w$]+)*\s*$/;
const STRING = /"(?:[^"\\\n]|\\.){0,999}"|'(?:[^'\\\n]|\\.){0,999}'/g;

/** `FareCard` for `fare-card`. */
export function pascalCase(name: string): string {
  return name.replace(/(?:[^\p{L}\p{N}]+|^)(.?)/gu, (_, letter: string) => letter.toUpperCase());
}

/** The groups of a pattern that has the flag `d`. */
export function groupsOf({ text, at }: Slice, pattern: RegExp): (Slice | undefined)[] {
  const spans = pattern.exec(text)?.indices?.slice(1) ?? [];
  return spans.map((span) => span && { text: text.slice(...span), at: at + span[0] });
}

/** A half-typed expression is left out, so that its error does not spread. */
function isWhole(part: Slice | undefined): part is Slice {
  const bare = part?.text.replace(STRING, "0") ?? "";
  const count = (character: string): number => bare.split(character).length;
  return /\S/.test(bare) && count("(") === count(")") && count("[") === count("]") && count("{") === count("}");
}

export class Statements {
  private readonly code: Code;
  /** What closes each open block. */
  private readonly closers: string[] = [];

  constructor(code: Code) {
    this.code = code;
    code.endDeclarations();
  }

  get depth(): number {
    return this.closers.length;
  }

  /** Fills each `§` of a pattern with the next part. Says whether they were all there. */
  write(pattern: string, ...parts: (Slice | undefined)[]): boolean {
    if (!parts.every(isWhole)) return false;
    if (parts[0]) this.code.add("", parts[0].at);
    for (const [index, between] of `${pattern}\n`.split("§").entries()) {
      const part = parts[index];
      this.code.join(between);
      if (part) this.code.add(part.text, part.at).join(part.text.includes("//") ? "\n" : "");
    }
    return true;
  }

  value(expression: Slice | undefined): void {
    if (!/^\s*\/\*[\s\S]*\*\/\s*$/.test(expression?.text ?? "")) this.write("[§];", expression);
  }

  /** An event calls a function that is only named. */
  handler(code: Slice | undefined): void {
    this.write(DOTTED_NAME.test(code?.text ?? "") ? "§();" : /^\s*\{/.test(code?.text ?? "") ? "[§];" : "{§};", code);
  }

  /** A component is called by the tag that names it. */
  tag({ text, at }: Slice): void {
    const name = text.includes("-") ? pascalCase(text) : text;
    if (/^[A-Z]|\./.test(name) && DOTTED_NAME.test(name)) this.write("§();", { text: name, at });
  }

  loop(names: Slice | undefined, collection: Slice | undefined): void {
    if (this.write("for (const [§] of [[...(§)]]) {", names, collection)) this.closers.push("}");
    else this.block();
  }

  block(parameters?: Slice): void {
    this.closers.push(this.write("((§) => {", parameters) ? "});" : "}");
    if (this.closers.at(-1) === "}") this.write("{");
  }

  closeTo(depth: number): void {
    while (this.closers.length > Math.max(0, depth)) this.write(this.closers.pop()!);
  }
}
