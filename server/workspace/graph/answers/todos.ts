import { join } from "node:path";
import type { Lines } from "../../../../protocol/lines.ts";
import type { GraphArguments } from "../../../../protocol/tools/graph.ts";
import type { Todo } from "../../../graph/model.ts";
import { type Answer, groupBy, type Project, page } from "../../../graph/queries/answer.ts";
import { filesUnder, requireOneOf } from "../../../graph/queries/filters.ts";
import { blameAuthors } from "../../git/history.ts";
import { workTreeOf } from "../../paths.ts";

const MARKERS: string[] = ["TODO", "FIXME", "XXX", "HACK"];
const BLAMES_AT_ONCE: number = 4;
const BLAME_TIME_MS: number = 15_000;

/** Takes what it needs from the graph before its first wait. Only a filter by author needs every file blamed. */
export async function getTodos(
  { graph, linesOf }: Project,
  root: string,
  args: GraphArguments<"get_todos">,
  signal: AbortSignal,
): Promise<Answer> {
  const marker = args.marker && requireOneOf("marker", args.marker, MARKERS);
  const todos = filesUnder(graph.files(), args.path)
    .flatMap((file) => graph.todosIn(file))
    .filter((todo) => todo.marker === (marker ?? todo.marker));
  const wanted = args.author?.toLowerCase();
  const needed = wanted === undefined ? todos.slice(args.offset, args.offset + args.limit) : todos;
  const unsigned = workTreeOf(root) === undefined ? [] : needed.filter(({ author }) => author === undefined);
  const { blamed, filesLeft } = await blame(root, unsigned, linesOf, signal);
  const signed = todos.map((todo) => ({ ...todo, author: todo.author ?? blamed.get(todo) ?? null }));
  const chosen = signed.filter(({ author }) => wanted === undefined || author?.toLowerCase().includes(wanted));
  const note = `git blame ran out of time, so ${filesLeft} files have no authors. Narrow "path".`;
  return { ...page(chosen, args, (todo) => todo), ...(filesLeft > 0 && { truncated: true, note }) };
}

async function blame(
  root: string,
  todos: readonly Todo[],
  linesOf: (file: string) => Lines,
  signal: AbortSignal,
): Promise<{ blamed: Map<Todo, string | undefined>; filesLeft: number }> {
  const blamed = new Map<Todo, string | undefined>();
  const waiting = [...groupBy(todos, ({ file }) => file)].reverse();
  const deadline = performance.now() + BLAME_TIME_MS;
  const work = async (): Promise<void> => {
    while (waiting.length > 0 && performance.now() < deadline) {
      const [file, own] = waiting.pop()!;
      const authors = await blameAuthors(
        join(root, file),
        linesOf(file),
        own.map(({ line }) => line),
        { signal },
      );
      for (const todo of own) blamed.set(todo, authors.get(todo.line));
    }
  };
  await Promise.all(Array.from({ length: BLAMES_AT_ONCE }, work));
  return { blamed, filesLeft: waiting.length };
}
