// Which URLs the path of a route takes, in whichever framework's spelling.
import { PLACEHOLDER } from "../../syntax/usage/routes/table.ts";

/** Stands in a URL for a part that only the running test knows. */
const UNKNOWN_PART = "\0";
const REST = /^(?:\{\*\w*\}|\{\w+(?:\.\.\.|:path|:\.[*+])\}|<path:\w+>|\*+\w*)$/;
const TOKEN = /\$\{\w*\}|\{(?:[^{}]|\{[^{}]*\})*\}|<[^<>]*>|\/:\w+\?|:\w+|\*+\w*|./gs;
/** Each wildcard multiplies the ways in which a URL can fail to match. */
const MAX_WILDCARDS = 4;

export interface Pattern {
  readonly regex: RegExp;
  /** Of the routes that take a URL, that which spells most of it gets it. */
  readonly spelled: number;
}

export function patternOf(path: string): Pattern {
  let [spelled, wildcards, open] = [0, 0, 0];
  const wildcard = (source: string): string => (wildcards++ < MAX_WILDCARDS ? source : "");
  const source = bare(path.replace("{$}", "").replaceAll("/(", "(/")).replace(
    TOKEN,
    (token, at: number, whole: string) => {
      if (token.startsWith("${") || REST.test(token)) return wildcard(whole[at - 1] === "/" ? "?.*" : ".*");
      if (token.startsWith("/:")) return "(?:/[^/]+)?";
      if (token.length > 1) return whole[at - 1] === "/" ? "[^/]+" : wildcard("[^/]+");
      // Rails puts what may be left out in brackets.
      if (token === "(" || (token === ")" && open > 0)) {
        open += token === "(" ? 1 : -1;
        return token === "(" ? "(?:" : ")?";
      }
      if (token !== "/") spelled++;
      return token.replace(/[^\w/]/, "\\$&");
    },
  );
  return { regex: new RegExp(`^${source}${")?".repeat(open)}(?:\\.(?:json|xml|csv|rss|html))?$`), spelled };
}

/** A URL as patterns take it. What it starts with, if that is not known, is the server's address. */
export function urlOf(written: string): string {
  return bare(written.replace(/^\$\{\w*\}/, "").replace(PLACEHOLDER, UNKNOWN_PART));
}

/** The same for all spellings of a path's parameters. */
export function shapeOf(path: string): string {
  return bare(path).replace(TOKEN, (token) => (token.length > 1 ? (token.startsWith("/") ? "/*" : "*") : token));
}

function bare(path: string): string {
  return path.replace(/\/$/, "");
}
