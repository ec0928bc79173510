// From the source of an expression to the path that it spells.
import { BY_NAME } from "./table.ts";

const MAX_EXPRESSION_LENGTH = 400;
const STRING = /([rfbuR]{0,2})(["'`])((?:\\.|(?!\2)[^\\])*)\2(\s*%.*|\.format(?:ted)?\(.*)?/sy;
const OTHER = /[\w$@.:]+(?:\((?:[^()]|\([^()]*\))*\)|\[[^\]]*\]|\.\w+)*/y;
/** Python joins strings that only stand side by side. */
const JOINER = /\s*\+\s*|\s*(?=f?["'])/y;
const FORMATTER = /^(?:fmt\.Sprintf|String\.format)\(\s*/;
const NAMED_URL =
  /^(?:[\w.]+\.)?(?:reverse(?:_lazy)?|url_for|url_path_for)\(\s*["'](?:[\w:.-]*[:.])?([\w-]+)["']|^([a-z]\w*)_(?:path|url)(?=\()/;
const METHOD = /\b(?:Method)?(get|post|put|patch|delete|head|options)\b/gi;

export function pathIn(expression: string): string {
  const whole = expression.slice(0, MAX_EXPRESSION_LENGTH);
  const named = NAMED_URL.exec(whole);
  if (named) return BY_NAME + (named[1] ?? named[2]);
  const text = whole.replace(FORMATTER, "");
  let [path, at] = ["", 0];
  const take = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    at += match?.[0].length ?? 0;
    return match;
  };
  do {
    const string = take(STRING);
    const other = string ? undefined : take(OTHER);
    if (!string && !other) break;
    path += string ? contentsOf(string, text !== whole) : placeholder(other![0]);
  } while (take(JOINER));
  return path;
}

function contentsOf([, flags = "", , text = "", formatting]: RegExpExecArray, isFormat: boolean): string {
  if (flags.includes("f") || formatting?.startsWith(".format("))
    return text.replace(/\{\{|\}\}|\{([^{}]*)\}|%[sd]/g, (found, inner = "") =>
      /^(?:\{\{|\}\})$/.test(found) ? found[0]! : placeholder(inner),
    );
  const filled = text.replace(/[$#]\{([^{}]*)\}/g, (_, inner: string) => placeholder(inner));
  return isFormat || formatting ? filled.replace(/%(?:\(\w+\))?[sdv]/g, placeholder("")) : filled;
}

function placeholder(expression: string): string {
  return `\${${/^(?:[\w$@]*\.)*@?(\w+)(?:\(.*\))?$/s.exec(expression.trim())?.[1] ?? ""}}`;
}

/** `^users/(?P<id>\d+)/$` as `users/<id>/`. */
export function withoutRegex(pattern: string): string {
  return pattern
    .replace(/^\^|(?:\\Z|\$)$/g, "")
    .replace(/\((?:\?P<(\w+)>|(?!\?))(?:[^()]|\([^()]*\))*\)/g, (_, name = "value") => `<${name}>`)
    .replace(/\\(?=[./-])|(?<=\/)\?/g, "");
}

/** The methods that a text names, as `["GET", "POST"]`, `http.MethodGet` and `RequestMethod.GET` do. */
export function methodsIn(text: string): string[] {
  return [...new Set(Array.from(text.matchAll(METHOD), ([, method]) => method!.toUpperCase()))];
}
