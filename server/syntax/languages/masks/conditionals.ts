// `#if` may cut through any construct, while grammars accept it only between statements.
import { spaces } from "./mask.ts";

const DIRECTIVE: RegExp =
  /^[ \t]{0,80}#[ \t]{0,80}(if|el|endif)(?:n?def|if|ifn?def|se|seif)?\b((?:[^\n/\\]|\\\n?|\/(?![/*])|\/\*[^*\n]{0,200}\*\/(?=[ \t]{0,80}[^\s/])){0,2000})/gm;
const NOT_CODE: RegExp = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.){0,500}"|'\\?.'/g;
const OTHER_DIRECTIVE: RegExp = /^[ \t]{0,80}#(?:.*\\\n){0,2000}.*/gm;
/** Each level reads its text again, so deeper conditionals are only flattened. */
const MAX_DEPTH: number = 8;
const MAX_FRAGMENT_LINES: number = 8;

type Range = readonly [start: number, end: number];

interface Group {
  branchStart: number;
  /** Whether the branch being read is to be blanked. */
  hidden: boolean;
  /** Whether a branch that stays is a fragment, so that no other may follow it. */
  settled: boolean;
}

/**
 * Blanks the directives, so that all branches are parsed one after the other. Where they are rival fragments, such as
 * two headers for one body, only the first stays. `#if 0` never does.
 */
export function flattenConditionals(text: string, hasSemicolons: boolean): string {
  return flattenBranches(text, DIRECTIVE, (branch) => isFragment(branch, hasSemicolons));
}

/** `directives` captures `if`, `el` or `endif`, and then any condition. */
export function flattenBranches(text: string, directives: RegExp, isRival: (branch: string) => boolean): string {
  const hidden: Range[] = [];
  const open: Group[] = [];
  for (const { 0: directive, 1: word, 2: condition, index } of text.matchAll(directives)) {
    const end = index + directive.length;
    hidden.push([index, end]);
    const group = open.at(-1);
    if (word === "if") open.push({ branchStart: end, hidden: condition?.trim() === "0", settled: false });
    else if (group) {
      if (group.hidden) hidden.push([group.branchStart, index]);
      else if (word === "el" && open.length <= MAX_DEPTH) group.settled = isRival(text.slice(group.branchStart, index));
      group.hidden = group.settled;
      group.branchStart = end;
      if (word === "endif") open.pop();
    }
  }
  return blankRanges(text, hidden);
}

function isFragment(branch: string, hasSemicolons: boolean): boolean {
  const code = branch.replace(NOT_CODE, "").replace(OTHER_DIRECTIVE, "").trim();
  const count = (mark: string): number => code.split(mark).length;
  if (count("{") !== count("}") || count("(") !== count(")")) return true;
  return hasSemicolons && count("\n") <= MAX_FRAGMENT_LINES && /[^;},]$/.test(code.slice(-1));
}

function blankRanges(text: string, ranges: Range[]): string {
  let result = "";
  for (const [start, end] of ranges.sort((a, b) => a[0] - b[0])) {
    if (end <= result.length) continue;
    result += text.slice(result.length, start);
    result += spaces(text.slice(result.length, end));
  }
  return result + text.slice(result.length);
}
