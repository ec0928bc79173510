// `zoom` with a query.
import { dirname, join } from "node:path";
import { UserError } from "../../../protocol/errors.ts";
import { tryStat } from "../../../protocol/files.ts";
import { isInside, relativePath } from "../../files/paths.ts";
import type { Graph } from "../../graph/graph.ts";
import { callsAround } from "../../graph/queries/calls-around.ts";
import { withinEdits } from "../../graph/queries/fuzzy.ts";
import { corpusOf } from "../../index/queries/corpus.ts";
import { noteFlaws, noteUnsearched, projectOf } from "../../index/queries/project.ts";
import { defineQuestion } from "../../index/question.ts";
import { type Hit, hitsOf } from "../../search/hits.ts";
import { readQuery } from "../../search/query.ts";
import { rank } from "../../search/rank.ts";
import { partsOf } from "../../search/terms.ts";
import { shorten } from "../../text/shortening.ts";
import { isFunction } from "../../zoom/outline.ts";
import { CHARACTERS_PER_TOKEN, counted } from "../../zoom/text.ts";
import { type Calls, NO_CALLS } from "../../zoom/view/calls.ts";
import { hitRows } from "../../zoom/view/hit-rows.ts";
import { askIndex, type Call } from "../call.ts";
import { indexRootOf } from "../scan/folder.ts";

interface Search {
  readonly query: string;
  /** A folder or file of the index, or empty. */
  readonly path: string;
  readonly isFile: boolean;
  /** What goes before the index's paths to make them the workspace's. */
  readonly shownRoot: string;
  readonly room: number;
}

const MAX_NEAR_WORDS: number = 8;
const MAX_ABSENT_WORDS: number = 6;

const search = defineQuestion("search", async (asking, input: Search) => {
  const { query: text, path, isFile, shownRoot, room } = input;
  const { index, ready } = asking;
  await ready(path ? { files: (file) => file.startsWith(path) } : {});
  const query = readQuery(text);
  const corpus = await corpusOf(index, path);
  if (isFile && corpus.files.length === 0)
    throw new UserError(
      `${shownRoot}${path} is not searched: ${projectOf(asking).whyAbsent(path)}. Zoom on it instead.`,
    );
  const number = query.isShort && /(?<![\w.:])\d{3,}(?![\w.])/.exec(text);
  if (number) asking.caveat(`Numbers are not searched for; trace finds ${number[0]}.`);
  const { files, total, absent, lacksMostWords } = await rank(corpus, query);
  const missing = absent
    .slice(0, MAX_ABSENT_WORDS)
    .map((word) => JSON.stringify(shorten(word, 60)))
    .join(", ");
  if (files.length === 0 || lacksMostWords) {
    noteUnsearched(asking);
    const near = nearWords(index.contents.graph.names(), absent);
    const cause = missing ? `: no file has ${missing}` : "";
    const advice = near.length > 0 ? `Near words: ${near.join(", ")}.` : "Try the words that the code would use.";
    return `Nothing matches${path && ` in ${shownRoot}${path}`}${cause}. ${advice}`;
  }
  const hits = hitsOf(files).map(({ file, ...hit }) => ({
    ...hit,
    file: shownRoot + file.file,
    text: file,
    unsaved: index.contents.overlaid.has(file.file),
    calls: () => callsOfHit(index.contents.graph, { file, ...hit }),
  }));
  noteFlaws(asking, [files[0]!.file]);
  const closing = (named: number): string[] => {
    const notes = [
      total > named && `${counted(total - named, "weaker file")} left out: narrow with path`,
      missing && `no file has ${missing}`,
    ].filter(Boolean);
    return notes.length > 0 ? [`… ${notes.join("; ")}`] : [];
  };
  const rows = hitRows(hits, room - closing(0).join().length - 2);
  const named = new Set(hits.map(({ file }) => file).filter((file) => rows.some((row) => row.startsWith(`${file}:`))));
  return shorten([...rows, ...closing(named.size)].join("\n"), room);
});

function callsOfHit(graph: Graph, { file: { file }, declaration, range }: Hit): Calls {
  if (!graph.hasFile(file) || (declaration && !isFunction(declaration))) return NO_CALLS;
  const declared = declaration && { name: declaration.name, lines: [declaration.line + 1] };
  return callsAround(graph, file, { first: range[0] + 1, last: range[1] + 1, declared });
}

/** `path` is a real path. */
export async function zoomQuery(call: Call, path: string, query: string, budget: number): Promise<string> {
  if (!/\p{L}/u.test(query)) {
    throw new UserError(
      `The query ${JSON.stringify(shorten(query, 60))} has no word in it. Give words or a name; trace finds a number, and search_pattern punctuation.`,
    );
  }
  const isFolder = tryStat(path)?.isDirectory() === true;
  // This fails with the reason for a path that is no text file or buffer.
  if (!isFolder) call.agent.live.read(path);
  const { root } = await indexRootOf(call, isFolder ? path : dirname(path));
  const own = call.agent.root;
  const shownRoot =
    root === own ? "" : own !== undefined && isInside(own, root) ? `${relativePath(own, root)}/` : join(root, "/");
  return askIndex(call, root, search, {
    query,
    path: relativePath(root, path),
    isFile: !isFolder,
    shownRoot,
    room: budget * CHARACTERS_PER_TOKEN,
  });
}

/** The names, and the parts of names, that are a typing error or two from a word. */
function nearWords(names: Iterable<string>, absent: readonly string[]): string[] {
  const near = new Map<string, string>();
  const wanted = absent.slice(0, MAX_ABSENT_WORDS).filter(({ length }) => length > 3);
  for (const name of wanted.length > 0 ? names : []) {
    for (const word of [name, ...partsOf(name)]) {
      if (wanted.some((other) => withinEdits(other, word.toLowerCase(), other.length < 7 ? 1 : 2)))
        near.set(word.toLowerCase(), near.get(word.toLowerCase()) ?? word);
    }
    if (near.size >= MAX_NEAR_WORDS) break;
  }
  return [...near.values()];
}
