// The baseline: BM25 over 40-line windows of the files of code, with identifiers split. A file scores as its best window.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { isCode } from "../../../../server/syntax/detect.ts";
import { git } from "./reports.ts";

const [WINDOW_LINES, K1, B] = [40, 1.2, 0.75];
let known = { root: "", byBlob: new Map() };

const tokensOf = (text) => (text.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? []).map((part) => part.toLowerCase());

function windowsOf(path) {
  const lines = readFileSync(path, "utf8").split("\n");
  return Array.from({ length: Math.ceil(lines.length / WINDOW_LINES) }, (_, at) => {
    const tokens = tokensOf(lines.slice(at * WINDOW_LINES, (at + 1) * WINDOW_LINES).join("\n"));
    const counts = new Map();
    for (const token of tokens) counts.set(token, (counts.get(token) ?? 0) + 1);
    return { counts, length: tokens.length };
  });
}

export function plainBm25(root, folder, query) {
  if (known.root !== root) known = { root, byBlob: new Map() };
  const listed = git(root, "ls-files", "--stage", "-z", folder || ".").matchAll(/(?:^|\0)100\d+ (\w+) 0\t([^\0]+)/g);
  const windows = [...listed].flatMap(([, blob, file]) => {
    if (!isCode(file)) return [];
    if (!known.byBlob.has(blob)) known.byBlob.set(blob, windowsOf(join(root, file)));
    return known.byBlob.get(blob).map((window) => ({ ...window, file, score: 0 }));
  });
  const mean = windows.reduce((sum, { length }) => sum + length, 0) / windows.length;
  for (const token of new Set(tokensOf(query))) {
    const holding = windows.filter(({ counts }) => counts.has(token));
    const rarity = Math.log(1 + (windows.length - holding.length + 0.5) / (holding.length + 0.5));
    for (const window of holding) {
      const count = window.counts.get(token);
      window.score += (rarity * count) / (count + K1 * (1 - B + (B * window.length) / mean));
    }
  }
  const ranked = windows.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);
  return [...new Set(ranked.map(({ file }) => file))];
}
