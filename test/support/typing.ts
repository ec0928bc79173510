// Seeded edits of the kind that people make, and what a graph says of a file.
import { Graph } from "../../server/graph/graph.ts";

const HALF_FINISHED = [
  ..."(){}[]\"'`#;,:.=",
  "/*",
  "*/",
  "//",
  '"""',
  "x = f(",
  "if (",
  "class A ",
  "def ",
  "end",
  "::",
];
const WORDS = /[A-Za-z_]\w*/g;

/** mulberry32, as a function that gives a whole number below a limit. */
export function seeded(seed) {
  let state = seed;
  return (limit) => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), 1 | state);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((mixed ^ (mixed >>> 14)) >>> 0) % Math.max(limit, 1);
  };
}

const indentOf = (text) => /^\s*/.exec(text)[0];

function wordAt(lines, at, below) {
  const words = [...lines[at].matchAll(WORDS)];
  return words[below(words.length)];
}

function withWord(lines, at, below, change) {
  const word = wordAt(lines, at, below);
  if (!word) return lines;
  const text = lines[at];
  return lines.with(at, text.slice(0, word.index) + change(word[0]) + text.slice(word.index + word[0].length));
}

/** Each gives the texts that it passes through. `near` picks a line close to `at`. */
export const EDITS = {
  deleteLine: (lines, at) => [lines.toSpliced(at, 1)],
  deleteLines: (lines, at, below) => [lines.toSpliced(at, 2 + below(6))],
  swapLines: (lines, at) => [lines.toSpliced(at, 2, ...lines.slice(at, at + 2).reverse())],
  openLine: (lines, at) => [lines.toSpliced(at, 0, indentOf(lines[at]))],
  pasteLines: (lines, at, below, near) => {
    const from = near();
    return [lines.toSpliced(at, 0, ...lines.slice(from, from + 1 + below(8)))];
  },
  borrowLine: (lines, at, _, near) => [lines.toSpliced(at, 0, indentOf(lines[at]) + lines[near()].trim())],
  rename: (lines, at, below) => [withWord(lines, at, below, (word) => `${word}x`)],
  borrowWord: (lines, at, below, near) => [
    withWord(lines, at, below, (word) => wordAt(lines, near(), below)?.[0] ?? word),
  ],
  typeLine: (lines, at, below, near) => {
    const text = lines[near()].trim();
    const lengths = [below(text.length), below(text.length), text.length].sort((a, b) => a - b);
    return lengths.map((length) => lines.toSpliced(at, 0, indentOf(lines[at]) + text.slice(0, length)));
  },
  halfFinished: (lines, at, below) => {
    const column = below(lines[at].length + 1);
    return [
      lines.with(at, lines[at].slice(0, column) + HALF_FINISHED[below(HALF_FINISHED.length)] + lines[at].slice(column)),
    ];
  },
};

export function randomEdit(lines, below) {
  if (lines.length === 0) return [[""]];
  const at = below(lines.length);
  const near = () => Math.max(0, Math.min(lines.length - 1, at + below(60) - 30));
  const edits = Object.values(EDITS);
  return edits[below(edits.length)](lines, at, below, near);
}

export function graphOf(summaries) {
  const graph = new Graph();
  for (const [path, summary] of Object.entries(summaries)) graph.setFile(path, summary);
  return graph;
}

/** One line for each thing that can be asked about a file and its users. */
export function answersAbout(graph, path, names) {
  const symbols = graph.symbolsIn(path);
  const byLine = (a, b) => a.line - b.line || a.endLine - b.endLine;
  const namings = (name) => {
    const found = graph.namingsIn(path, name);
    return { name, ...found, locals: found.locals.toSorted(byLine) };
  };
  const asked = symbols.filter(({ name }) => names.includes(name));
  return [
    ...symbols,
    ...graph.files().flatMap((file) => graph.edgesIn(file)),
    ...asked.map(({ id, name }) => [
      id,
      graph.edgesTo(id),
      graph.unresolvedNamed(name),
      graph.symbolsNamed(name).length,
    ]),
    ...asked.map(({ id }) => [id, graph.members(id).map((member) => member.id), graph.reachedThrough(id)]),
    ...names.map(namings),
    ...graph.todosIn(path),
    ...graph.packagesOf(path),
    [...graph.names()].sort(),
    [...graph.counts()],
  ].map((answer) => JSON.stringify(answer));
}

/** The words of the lines in which two texts differ. */
export function changedWords(before, after) {
  const [old, next] = [new Set(before), new Set(after)];
  const changed = [...before.filter((text) => !next.has(text)), ...after.filter((text) => !old.has(text))];
  return [...new Set(changed.join(" ").match(WORDS))];
}
