// Declarations that run from a keyword to the same one after `end`, as `module … endmodule` does, whatever their indentation.
import type { Lines } from "../../../protocol/lines.ts";
import type { Declaration, DeclarationKind } from "../facts.ts";
import type { Language } from "../language.ts";
import { isCallable, isType, labelOf, MAX_DECLARATIONS, MAX_SIGNATURE, memberKind, tidySignature } from "../naming.ts";

type Open = { -readonly [Key in keyof Declaration]: Declaration[Key] } & { keyword: string };

/** The name is the last word before the header's punctuation. */
const NAME =
  /^((?:\[[^\]]*\]|[^;(#[])*?)(?:(\w+)::)?([A-Za-z_][\w$]*|\\\S+)\s*(?:[;(#]|$|\b(?:extends|implements|import)\b)/;
/** After these words, a keyword names a type or announces something without a body. */
const NO_BODY = /(?:\b(?:extern|pure|typedef|import|export|with)\b.*|[(,]\s*)$/;
const MAX_DEPTH = 100;

export function findByEndKeywords(
  language: Language,
  kinds: Readonly<Record<string, DeclarationKind>>,
  lines: Lines,
  code: Lines,
): Declaration[] {
  const keywords = new RegExp(String.raw`(?<![\w$.\`])(end)?(${Object.keys(kinds).join("|")})\b`, "g");
  const found: Open[] = [];
  const open: Open[] = [];
  const close = (from: number, endLine: number, endColumn: number): void => {
    for (const each of open.splice(from)) Object.assign(each, { endLine, endColumn });
  };
  for (let line = 0; line < code.length && found.length < MAX_DECLARATIONS; line++) {
    for (const { 0: word, 1: end, 2: keyword = "", index } of code[line]!.matchAll(keywords)) {
      const same = open.findLastIndex((each) => each.keyword === keyword);
      if (end && same >= 0) close(same, line, index + word.length);
      if (end || NO_BODY.test(code[line]!.slice(Math.max(0, index - 80), index)) || open.length >= MAX_DEPTH) continue;
      const header = headerAt(code, line, index + word.length);
      if (!header || (keyword === "interface" && open.length > 0)) continue;
      // These do not nest, so the one before lacks its end.
      const unended = isCallable(open.at(-1)?.kind ?? "type") ? open.length - 1 : keyword === "class" ? -1 : same;
      if (unended >= 0 && open[unended]!.line < line) close(unended, line - 1, lines[line - 1]!.length);
      const isMember = header.owner !== undefined || isType(open.at(-1)?.kind);
      const kind = isMember ? memberKind(language, kinds[keyword]!, header.name) : kinds[keyword]!;
      const declaration: Open = {
        ...header,
        keyword,
        kind,
        label: labelOf(language, kind, header.name, keyword),
        signature: tidySignature(
          lines[line]!.slice(index, Math.min(code[line]!.trimEnd().length, index + 2 * MAX_SIGNATURE)),
        ),
        startLine: line,
        startColumn: index,
        endLine: line,
        endColumn: 0,
        depth: open.length,
      };
      found.push(declaration);
      open.push(declaration);
    }
  }
  close(0, lines.length - 1, lines.at(-1)?.length ?? 0);
  return found.map(({ keyword: _, ...declaration }) => declaration);
}

/** The name is on the keyword's line, or if nothing else is, on the next. */
function headerAt(
  code: Lines,
  keywordLine: number,
  keywordEnd: number,
): Pick<Declaration, "name" | "owner" | "line" | "column" | "nameEndColumn"> | undefined {
  const isBelow = code[keywordLine]!.slice(keywordEnd, keywordEnd + 2 * MAX_SIGNATURE).trim() === "";
  const [line, from] = isBelow ? [keywordLine + 1, 0] : [keywordLine, keywordEnd];
  const [, before, owner, name] = NAME.exec(code[line]?.slice(from, from + MAX_SIGNATURE) ?? "") ?? [];
  if (before === undefined || name === undefined) return undefined;
  const column = from + before.length + (owner ? owner.length + "::".length : 0);
  return { name, owner, line, column, nameEndColumn: column + name.length };
}
