// A judge turns paths into one truth each, using nothing of ours. Lines are 0-based.
//   declarations: [{name, line, endLine, top, complexity?}], all that the bands must show
//   allowed: further lines on which a position is right, such as imports and decorators
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { cached } from "../../corpus.ts";

const CONTINUATION = /^\s*([)\]{}>]|(private$|protected$|end|rescue|ensure|else|where|(\w+ )?constructor)\b)/;
const FOLDER = "test/bench/quality/zoom";

export function linesOf(path) {
  return readFileSync(path, "utf8")
    .replace(/^\uFEFF|\r?\n$/g, "")
    .split(/\r\n|\r|\n/);
}

/** Kept until a judge or the list of files changes. */
export function truthsOf(language, judge, paths) {
  const hash = createHash("sha1").update(paths.join());
  for (const file of readdirSync(FOLDER).filter((name) => /truth|corpora/.test(name)))
    hash.update(readFileSync(join(FOLDER, file)));
  const file = cached(`truth-${language}-${hash.digest("hex").slice(0, 12)}.json`, (work) => {
    writeFileSync(join(work, "truth"), JSON.stringify(judge(paths)));
    return join(work, "truth");
  });
  return JSON.parse(readFileSync(file, "utf8"));
}

export function matchingLines(lines, pattern) {
  return lines.flatMap((text, line) => (pattern.test(text) ? line : []));
}

/** For judges that know only where a declaration starts: it ends before the next line that is no deeper. */
export function endByIndentation(lines, start) {
  const depth = (line) => lines[line].search(/\S/);
  const continues = (line) =>
    CONTINUATION.test(lines[line]) || /^\s*@.*\s(\w+ )?constructor\(/s.test(`${lines[line]}\n${lines[line + 1]}`);
  let end = start;
  for (let line = start + 1; line < lines.length; line++) {
    if (depth(line) < 0 || /^(#|\s*(\/\/|;|--))/.test(lines[line])) continue;
    if (depth(line) < depth(start) || (depth(line) === depth(start) && !continues(line))) break;
    end = line;
    if (depth(line) === depth(start) && /^\s*(end|\};?)$/.test(lines[line])) break;
  }
  return end;
}

/** Docstrings run in the first column, so a Lisp form ends before the next parenthesis that is no deeper. */
export function endByParenthesis(lines, start) {
  const next = new RegExp(`^\\s{0,${lines[start].search(/\S/)}}(\\(|#[+;|_])`);
  let end = start;
  for (let line = start + 1; line < lines.length && !next.test(lines[line]); line++) {
    if (/^\s*[^\s;]/.test(lines[line])) end = line;
  }
  return end;
}

/** Marks as top-level what no declaration but a namespace encloses. */
export function withTopLevel(declarations) {
  let reach = -1;
  return declarations
    .toSorted((a, b) => a.line - b.line)
    .map(({ kind, ...declaration }) => {
      const top = declaration.line > reach;
      if (kind !== "namespace") reach = Math.max(reach, declaration.endLine);
      return { ...declaration, top };
    });
}
