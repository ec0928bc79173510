// The part of `search_pattern` that runs in the pool.
import { join } from "node:path";
import { UserError } from "../../../protocol/errors.ts";
import type { Lines } from "../../../protocol/lines.ts";
import { decodeLines } from "../../files/decode.ts";
import { BINARY, readSourceBytes, reasonToSkip, TOO_LARGE } from "../../files/source-file.ts";
import { excerpt, type Paging } from "../../graph/queries/answer.ts";
import { DeadlineError, withDeadline } from "../../workers/deadline.ts";

export interface Search extends Paging {
  readonly root: string;
  readonly files: readonly string[];
  readonly buffers: ReadonlyMap<string, Lines>;
  readonly pattern: RegExp;
  /** As `Date.now()` counts, so that waiting behind other searches is part of the time. */
  readonly deadline: number;
}

interface Match {
  readonly file: string;
  readonly line: number;
  readonly text: string;
}

export interface Matches {
  readonly page: Match[];
  total: number;
  /** Fewer than were asked for if time ran out. */
  filesSearched: number;
  /** Files that may hold text and could not be read, each with the reason. */
  readonly unread: string[];
}

/** A sound pattern gets through one stretch of text in a hundredth of this time. */
const STALL_MS: number = 1000;
const STRETCH_CHARS: number = 500_000;
const MAX_TEXT_LENGTH: number = 200;

export function matchLines(search: Search): Matches {
  const { root, files, buffers, pattern, deadline } = search;
  const found: Matches = { page: [], total: 0, filesSearched: 0, unread: [] };
  let stretch: [string, Lines][] = [];
  let [file, line] = ["", 0];
  const matchStretch = (): void => {
    for (const [name, lines] of stretch) {
      for (file = name, line = 1; line <= lines.length; line++) {
        const text = lines[line - 1]!;
        if (!pattern.test(text) || found.total++ < search.offset || found.page.length >= search.limit) continue;
        const column = text.search(pattern) - (text.length - text.trimStart().length);
        found.page.push({ file, line, text: excerpt(text.trim(), column, MAX_TEXT_LENGTH) });
      }
    }
  };
  while (found.filesSearched < files.length && Date.now() < deadline) {
    stretch = [];
    for (let size = 0; size < STRETCH_CHARS && found.filesSearched < files.length; ) {
      const name = files[found.filesSearched++]!;
      const lines = buffers.get(name) ?? readText(root, name, found.unread);
      stretch.push([name, lines]);
      size += lines.reduce((sum, text) => sum + text.length + 1, 100);
    }
    try {
      withDeadline(STALL_MS, matchStretch);
    } catch (error) {
      if (!(error instanceof DeadlineError || error instanceof RangeError)) throw error;
      throw new UserError(
        `The pattern ${pattern.source} was stopped at ${file}:${line}, where it backtracks too much. Avoid nested repeats such as (a+)+ and a leading .*, or narrow "path".`,
      );
    }
  }
  return found;
}

function readText(root: string, name: string, unread: string[]): Lines {
  const path = join(root, name);
  const bytes = readSourceBytes(path);
  if (typeof bytes !== "string") return decodeLines(bytes) ?? [];
  if (bytes !== TOO_LARGE || reasonToSkip(path, Infinity) !== BINARY) unread.push(`${name}, ${bytes}`);
  return [];
}
