// Bug reports out of a history: a fix's message, asked of its parent's tree. What the fix changed is the answer.
import { execFileSync } from "node:child_process";
import { isCode } from "../../../../server/syntax/detect.ts";
import { roleOf } from "../../../../server/syntax/role.ts";

const IS_FIX = /\b(fix(e[sd])?|bug|crash|regression)\b/i;
const NO_BUG =
  /\b(typos?|docs?|javadoc|comments?|lint|tests?|ci|spelling|warnings?|style|format(ting)?|revert|clippy|phpstan)\b/i;
const TRAILER = /^([\w-]+-by|closes|fixes|refs?|see|bug)\b.*$/gim;
const [MIN_WORDS, MAX_FILES, MAX_COMMITS] = [6, 3, 3000];

export const git = (root, ...words) =>
  execFileSync("git", ["-C", root, ...words], {
    encoding: "utf8",
    maxBuffer: 2 ** 28,
    stdio: ["ignore", "pipe", "pipe"],
  });

/** The latest `count` fixes at or before a revision, each with the 0-based lines that it changed, by file. */
export function reportsOf(root, revision, count) {
  const log = git(root, "log", "--no-merges", `-${MAX_COMMITS}`, "--format=%x01%H %P%x02%B", revision);
  const reports = [];
  for (const entry of log.split("\x01").slice(1)) {
    const [ids, message] = entry.split("\x02");
    const [commit, parent] = ids.split(" ");
    const query = message.replace(TRAILER, "").trim().slice(0, 20_000);
    if (!parent || !IS_FIX.test(message) || NO_BUG.test(query.split("\n")[0])) continue;
    if (query.split(/\s+/).length < MIN_WORDS) continue;
    const changed = changedLines(git(root, "diff", "-U0", "--no-renames", "--diff-filter=M", parent, commit));
    if (changed.size > 0 && changed.size <= MAX_FILES) reports.push({ query, revision: parent, changed });
    if (reports.length === count) break;
  }
  return reports;
}

function changedLines(diff) {
  const changed = new Map();
  for (const part of diff.split(/^diff --git .*\n/m)) {
    const path = /^--- a\/(.*)$/m.exec(part)?.[1];
    if (!path || !isCode(path) || roleOf({ path }) !== "source") continue;
    const hunks = [...part.matchAll(/^@@ -(\d+)(?:,(\d+))? /gm)];
    const lines = hunks.flatMap(([, start, length = 1]) =>
      Array.from({ length: Math.max(1, length) }, (_, at) => start - 1 + at),
    );
    changed.set(path, lines);
  }
  return changed;
}
