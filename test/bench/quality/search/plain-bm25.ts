// The baseline: BM25 over 40-line windows of the files of code, with identifiers split. A file scores as its best window.
import { readFileSync } from "node:fs";
import { join } from "node:path";

const [WINDOW_LINES, K1, B] = [40, 1.2, 0.75];
const windowsByRecord = new WeakMap();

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

export function plainBm25({ contents, options }, folder, query) {
  const windows = [...contents.records].flatMap(([file, record]) => {
    if (!record.outline || !file.startsWith(folder && `${folder}/`)) return [];
    if (!windowsByRecord.has(record)) windowsByRecord.set(record, windowsOf(join(options.root, file)));
    return windowsByRecord.get(record).map((window) => ({ ...window, file, score: 0 }));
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
