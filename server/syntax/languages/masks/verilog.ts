// The preprocessor may cut through any construct, and a macro may stand for anything.
import { flattenBranches } from "./conditionals.ts";
import { chain, type Mask, spaces } from "./mask.ts";

const PROSE_OR_DEFINE: RegExp =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.){0,2000}"|`define\b(?:.*\\\n){0,2000}.*/g;
const CONDITIONAL: RegExp =
  /`(if(?=n?def)|el(?=se|sif)|endif)(?:(?:n?def|sif)\b[ \t]{0,80}(\w+|\(.{0,200}\))?|(?:se)?\b)/g;
const SETTING: RegExp =
  /`(?:(?:timescale|default_nettype|pragma|line|begin_keywords|unconnected_drive|undef|error)\b[^\n/]{0,200}(?:\/(?![/*])[^\n/]{0,80})?|(?:resetall|(?:end)?celldefine|end_keywords|nounconnected_drive|(?:end)?protect|undefineall)\b)/g;
const OPENER: RegExp = /\b(?:begin|module|interface|function|task|case[xz]?|generate)\b|[({]/g;
const CLOSER: RegExp = /\b(?:end|end(?:module|interface|function|task|case|generate))\b|[)}]/g;
const ENDS_WHOLE: RegExp = /(?:^|[;,]|\b(?:end\w*|join\w*)(?:\s*:\s*\w+)?|`\w+(?:\s*\(.*\))?|`include\s*"[^"]*")$/s;
/** What follows a macro that is a whole statement, or a modifier, rather than an operand or a type. */
const STATEMENT_START: RegExp =
  /[ \t]*\n(?!\s*[^\s\w$`])|\s*(?:$|;|`|(?:reg|wire|logic|input|output|module|always\w*|assign|initial|begin|end\w*|else|if|for|function|task)\b)/y;
const MAX_ARGUMENT_CHARACTERS = 5000;

/** The text with its comments, strings and macro definitions blanked. */
function codeOf(text: string): string {
  return text.replace(PROSE_OR_DEFINE, spaces);
}

/** So that what follows sees no directive in a comment, a string or a macro's body. */
const hideBackticks: Mask = (text) =>
  text.replace(PROSE_OR_DEFINE, (found) => found[0] + found.slice(1).replaceAll("`", "_"));

function isFragment(branch: string): boolean {
  const code = codeOf(branch)
    .replace(/`(?:if|el|endif)\w*.*/g, "")
    .trim();
  const count = (pattern: RegExp): number => code.match(pattern)?.length ?? 0;
  return count(OPENER) !== count(CLOSER) || !ENDS_WHOLE.test(code.slice(-MAX_ARGUMENT_CHARACTERS / 10));
}

/** A macro that is an operand becomes a name or a call. One that is a statement is blanked, or becomes an empty one. */
const replaceMacros: Mask = (text) => {
  const code = codeOf(text);
  let [result, previous] = ["", ";"];
  for (const { 0: macro, index } of code.matchAll(/`(?!include\b)\w+/g)) {
    if (index < result.length) continue;
    previous = code.slice(result.length, index).trimEnd().slice(-120) || previous;
    result += text.slice(result.length, index);
    const nameEnd = index + macro.length;
    const end = endOfArguments(code, nameEnd);
    const needsStatement = /(?:\)|\belse)$/.test(previous);
    const mayBeStatement =
      needsStatement || /(?:[;}]|\b(?:begin|end\w*|fork|generate|include)(?:\s*:\s*\w+)?|\*\))$/.test(previous);
    STATEMENT_START.lastIndex = end;
    const isStatement = STATEMENT_START.test(code) || (end > nameEnd && /^\s*[\w$#@]/.test(code.slice(end, end + 400)));
    if (mayBeStatement && isStatement) {
      const isEnded = /^\s*;/.test(code.slice(end, end + 80));
      const isBare =
        end === nameEnd && /^\s*(?:reg|wire|logic|input|output|module|begin)\b/.test(code.slice(end, end + 80));
      result += (needsStatement && !isEnded && !isBare ? ";" : " ") + spaces(text.slice(index + 1, end));
      previous = ";";
    } else {
      // It may be the width of a number, or its digits.
      if (code[nameEnd] === "'" && code[nameEnd + 1] !== "(") result += "1".padStart(macro.length);
      else result += /'s?[bodh]$/i.test(previous) ? "0".padEnd(macro.length) : `_${macro.slice(1)}`;
      previous = macro;
    }
  }
  return result + text.slice(result.length);
};

function endOfArguments(code: string, nameEnd: number): number {
  const start = nameEnd + /^[ \t]*/.exec(code.slice(nameEnd, nameEnd + 8))![0].length;
  if (code[start] !== "(") return nameEnd;
  for (let at = start, depth = 0; at < Math.min(code.length, start + MAX_ARGUMENT_CHARACTERS); at++) {
    depth += Number(code[at] === "(") - Number(code[at] === ")");
    if (depth === 0) return at + 1;
  }
  return nameEnd;
}

export const maskVerilog: Mask = (text) => (text.includes("`") ? maskDirectives(text) : text);

const maskDirectives: Mask = chain(
  hideBackticks,
  (text) => flattenBranches(text, CONDITIONAL, isFragment),
  (text) => text.replace(SETTING, spaces),
  replaceMacros,
);
