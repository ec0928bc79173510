import { join } from "node:path";
import { openBlame } from "../../files/git/history.ts";
import { type Answer, type Paging, type Project, page } from "../../graph/queries/answer.ts";
import { filesUnder, requireOneOf } from "../../graph/queries/filters.ts";
import type { FileSummary } from "../../syntax/usage/summary.ts";
import { MARKERS } from "../../syntax/usage/todos.ts";
import type { WorkspaceIndex } from "../workspace-index.ts";

type Authors = ReadonlyMap<number, string>;

const BLAMES_AT_ONCE: number = 4;
const BLAME_TIME_MS: number = 15_000;

/** A blame holds until the file's text or the commit changes. */
const blamed: WeakMap<FileSummary, { commit: string; authors: Authors }> = new WeakMap();

/** Reads the graph before its first wait. Only a filter by author needs every file blamed. */
export async function getTodos(
  index: WorkspaceIndex,
  project: Project,
  args: Paging & { path?: string; marker?: string; author?: string },
  signal: AbortSignal,
): Promise<Answer> {
  const marker = args.marker && requireOneOf("marker", args.marker, MARKERS);
  const todos = filesUnder(project.graph.files(), args.path)
    .flatMap((file) => project.graph.todosIn(file))
    .filter((todo) => todo.marker === (marker ?? todo.marker));
  const wanted = args.author?.toLowerCase();
  const needed = wanted === undefined ? todos.slice(args.offset, args.offset + args.limit) : todos;
  const files = new Set(needed.filter(({ author }) => author === undefined).map(({ file }) => file));
  const { authors, filesLeft } = await blameFiles(index, project, [...files], signal);
  const signed = todos.map((todo) => ({
    ...todo,
    author: todo.author ?? authors.get(todo.file)?.get(todo.line) ?? null,
  }));
  const chosen = signed.filter(({ author }) => wanted === undefined || author?.toLowerCase().includes(wanted));
  const note = `git blame ran out of time with ${filesLeft} files left. Ask again to go on, or narrow "path".`;
  return { ...page(chosen, args, (todo) => todo), ...(filesLeft > 0 && { truncated: true, note }) };
}

async function blameFiles(
  { options: { root }, contents, graphSha: commit }: WorkspaceIndex,
  { graph, linesOf }: Project,
  files: readonly string[],
  signal: AbortSignal,
): Promise<{ authors: Map<string, Authors>; filesLeft: number }> {
  const authors = new Map<string, Authors>();
  if (commit === undefined) return { authors, filesLeft: 0 };
  const waiting = files.flatMap((file) => {
    const summary = contents.records.get(file)!.summary!;
    const known = blamed.get(summary);
    if (known?.commit !== commit) return { file, summary, lines: graph.todosIn(file).map(({ line }) => line) };
    authors.set(file, known.authors);
    return [];
  });
  if (waiting.length === 0) return { authors, filesLeft: 0 };
  const blame = await openBlame(root, { signal });
  const deadline = performance.now() + BLAME_TIME_MS;
  const work = async (): Promise<void> => {
    while (waiting.length > 0 && performance.now() < deadline) {
      const { file, summary, lines } = waiting.shift()!;
      authors.set(file, await blame(join(root, file), linesOf(file), lines));
      blamed.set(summary, { commit, authors: authors.get(file)! });
    }
  };
  await Promise.all(Array.from({ length: BLAMES_AT_ONCE }, work));
  return { authors, filesLeft: waiting.length };
}
