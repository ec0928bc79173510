// Types that JavaScript states in comments.
import type { FunctionContext } from "../definitions.ts";
import { type Expression, UNKNOWN } from "../expression.ts";
import { parseType } from "../type-text.ts";
import type { Walker } from "../walker.ts";

const TAG = /@(param|returns?|type)\s+\{([^{}\n]{1,200})\}(?:[ \t]+\[?([\w$]+)(?![\w$.]))?/g;
/** What may stand between a comment and the function that it is about. */
const LEAD_IN = /^\s*(?:(?:export|default|const|let|var)\s+)*(?:[\w$.]+\s*[=:]\s*)?$/;
const MAX_LEAD_IN = 120;

function commentBefore({ tree }: Walker, offset: number): string {
  const [start, end] = tree.commentUpTo(offset);
  if (offset - end > MAX_LEAD_IN || !tree.source.startsWith("/**", start)) return "";
  return LEAD_IN.test(tree.source.slice(end, offset)) ? tree.source.slice(start, end) : "";
}

export function documentedFunction(w: Walker, offset: number): FunctionContext {
  const documented = new Map<string, Expression>();
  let result: Expression | undefined;
  for (const [, tag, type = "", parameter] of commentBefore(w, offset).matchAll(TAG)) {
    const value = parseType(w, type, offset);
    if (value === UNKNOWN) continue;
    if (tag !== "param") result = value;
    else if (parameter) documented.set(parameter, value);
  }
  return { documented, result };
}

/** The `@type` of the variable or field that starts at an offset. */
export function documentedType(w: Walker, offset: number): Expression | undefined {
  const comment = commentBefore(w, offset);
  const written = comment && /@type\s+\{([^{}\n]{1,200})\}/.exec(comment)?.[1];
  const type = written ? parseType(w, written, offset) : UNKNOWN;
  return type === UNKNOWN ? undefined : type;
}
