// The graph as a review needs it: beside the change, and for a moment as it was before.
import type { GraphSymbol } from "../graph/model.ts";
import { excerpt, groupBy, MAX_SITE_LENGTH, type Project } from "../graph/queries/answer.ts";
import type { Line } from "../graph/queries/floor/floor.ts";
import type { Declaration } from "../syntax/facts.ts";
import type { FileSummary } from "../syntax/usage/summary.ts";
import { lineAfter } from "../text/line-diff.ts";
import type { Entry } from "./entries.ts";
import type { FileChange } from "./model.ts";

export interface ReviewedProject extends Project {
  /** What the graph holds of a file now. */
  summaryOf(file: string): FileSummary | undefined;
  exists(file: string): boolean;
}

/** Lines are 1-based here. */
export class Workspace {
  private readonly byFile: Map<string, FileChange>;
  /** While the graph is in the past, the files that it has old versions of, by their old paths. */
  private past: Map<string, FileChange> = new Map();
  private symbols: Map<string, Map<string, GraphSymbol[]>> = new Map();

  constructor(
    readonly project: ReviewedProject,
    readonly files: readonly FileChange[],
  ) {
    this.byFile = new Map(files.map((change) => [change.file, change]));
  }

  /** Runs `work`, which must not wait for anything, with these files as they were in the graph. */
  asBefore<Result>(files: Iterable<FileChange>, work: () => Result): Result {
    const { graph, summaryOf } = this.project;
    const swapped = new Map<string, FileSummary | undefined>();
    for (const change of files) {
      swapped.set(change.file, undefined);
      if (change.before?.summary) this.past.set(change.before.file, change);
    }
    for (const [file, { before }] of this.past) swapped.set(file, before!.summary);
    const put = (file: string, summary: FileSummary | undefined): void => {
      if (summary) graph.setFile(file, summary);
      else if (graph.hasFile(file)) graph.removeFile(file);
    };
    const present = this.symbols;
    try {
      this.symbols = new Map();
      for (const [file, summary] of swapped) put(file, summary);
      return work();
    } finally {
      for (const file of swapped.keys()) put(file, summaryOf(file));
      this.past = new Map();
      this.symbols = present;
    }
  }

  /** Where a line that the graph names is now. Nothing if the change rewrote it. */
  placeNow({ file, line }: Line): Line | undefined {
    const change = this.past.get(file);
    if (!change) return { file, line };
    if (change.hunks.some(({ start, end }) => start < line && line <= end)) return undefined;
    return { file: change.file, line: lineAfter(change.hunks, line - 1) + 1 };
  }

  /** Whether the change wrote any of these lines, or deleted some between them. */
  isTouched(file: string, first: number, last: number = first): boolean {
    return this.byFile.get(file)?.hunks.some(({ newStart, newEnd }) => newStart < last && newEnd >= first) ?? false;
  }

  changeOf(file: string): FileChange | undefined {
    return this.byFile.get(file);
  }

  /** The graph must hold the entry's side of its file. */
  symbolOf(entry: Entry, { name, line }: Declaration = entry.main): GraphSymbol | undefined {
    const { file } = entry.source;
    if (!this.symbols.has(file)) {
      this.symbols.set(
        file,
        groupBy(this.project.graph.symbolsIn(file), (symbol) => symbol.name),
      );
    }
    const named = this.symbols.get(file)!.get(name);
    return named?.findLast(({ startLine, endLine }) => startLine <= line + 1 && line < endLine);
  }

  textAt({ file, line }: Line, name: string): string {
    const text = (this.project.linesOf(file)[line - 1] ?? "").trim();
    return excerpt(text, text.indexOf(name), MAX_SITE_LENGTH);
  }
}
