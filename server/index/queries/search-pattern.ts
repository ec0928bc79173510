import { messageOf, UserError } from "../../../protocol/errors.ts";
import { type Answer, extent, noCoverage, type Paging, type Project } from "../../graph/queries/answer.ts";
import { filesUnder, languageFilter } from "../../graph/queries/filters.ts";
import { detectLanguage } from "../../syntax/detect.ts";
import type { WorkspaceIndex } from "../workspace-index.ts";

const TIME_LIMIT_MS: number = 15_000;
const MAX_NAMED: number = 3;

/** Searches now. The symbols around the matches are looked up later, with the rest of a batch. */
export async function searchPattern(
  { options, tree, contents, buffers: unsaved, store }: WorkspaceIndex,
  args: Paging & { pattern: string; path?: string; language?: string; ignore_case: boolean },
  signal: AbortSignal,
): Promise<(project: Project) => Answer> {
  const pattern = compile(args.pattern, args.ignore_case);
  const inLanguage = languageFilter(args.language);
  const admitted = [...unsaved].filter(([path]) => tree.admits(path));
  const buffers = new Map(admitted.map(([path, lines]) => [contents.relative(path), lines]));
  const all = new Set([...tree.files().map((path) => contents.relative(path)), ...buffers.keys()]);
  const files = filesUnder([...all].sort(), args.path).filter((file) => inLanguage(detectLanguage(file).id));
  const { limit, offset } = args;
  const search = { root: options.root, files, buffers, pattern, limit, offset, deadline: Date.now() + TIME_LIMIT_MS };
  const { page, total, filesSearched, unread } = await store.reader.pool.run("matchLines", search, {
    signal,
    urgent: true,
  });
  const isCut = filesSearched < files.length;
  const notes = [
    isCut && `Time ran out after ${filesSearched} of ${files.length} files. Narrow "path" to search the rest.`,
    unread.length > 0 && `Not searched (${unread.length}): ${unread.slice(0, MAX_NAMED).join("; ")}.`,
  ].filter(Boolean);
  return ({ graph }) => ({
    results: page.map((match) => ({ ...match, symbol: graph.symbolAt(match.file, match.line)?.id ?? null })),
    ...extent(total, args),
    ...(isCut && { truncated: true }),
    ...(notes.length > 0 && { note: notes.join(" ") }),
    coverage: noCoverage(),
  });
}

/** JavaScript's syntax, and the leading `(?i)` that other tools taught people. */
function compile(given: string, ignoreCase: boolean): RegExp {
  const source = given.replace(/^\(\?i\)/, "");
  const flags = (ignoreCase || source !== given ? "i" : "") + (/\\[pPu]\{|[\ud800-\udbff]/.test(source) ? "u" : "");
  try {
    return new RegExp(source, flags);
  } catch (error) {
    throw new UserError(`${messageOf(error)}. Patterns are JavaScript's; put \\ before a literal ( [ { * + or ?.`);
  }
}
