// A question is a function that runs in an index's thread, beside the graph. It is defined next to the code that asks
// it, in a module that both threads load, and only its name, input and result cross. Paths in those are relative.
import { setTimeout as sleep } from "node:timers/promises";
import type { FileNeed } from "./backlog.ts";
import { fileLimitSetting } from "./file-limit.ts";
import type { WorkspaceIndex } from "./workspace-index.ts";

/** What a question must have before it can be answered. With nothing set, that is every file's record. */
export interface Need extends FileNeed {
  /** Every file's edges as well. A question about a few symbols resolves what it needs by itself. */
  readonly allEdges?: boolean;
  /** For what is merely nice to have: it is waited for no longer than this, and its absence is no caveat. */
  readonly atMostMs?: number;
}

export interface Asking {
  readonly index: WorkspaceIndex;
  readonly signal: AbortSignal;
  /** Waits, as long as the asker will, for the index to catch up. If it has not, says so here and in a caveat. */
  ready(need?: Need): Promise<boolean>;
  /** Adds a sentence to the reply, on something that the answer may lack. */
  caveat(sentence: string): void;
}

export interface Question<Input, Result> {
  readonly name: string;
  answer(asking: Asking, input: Input): Promise<Result>;
}

export interface WaitOptions {
  /** May be infinite. */
  readonly waitMs: number;
  readonly signal: AbortSignal;
  caveat(sentence: string): void;
}

const defined: Map<string, Question<never, unknown>> = new Map();

export function defineQuestion<Input = undefined, Result = unknown>(
  name: string,
  answer: (asking: Asking, input: Input) => Promise<Result>,
): Question<Input, Result> {
  if (defined.has(name)) throw new Error(`Two questions are named ${name}`);
  const question = { name, answer };
  defined.set(name, question);
  return question;
}

export function questionNamed(name: string): Question<never, unknown> {
  const question = defined.get(name);
  if (!question) throw new Error(`The index's thread has not loaded the question ${name}`);
  return question;
}

export async function ask<Input, Result>(
  index: WorkspaceIndex,
  question: Question<Input, Result>,
  input: Input,
  { waitMs, signal, caveat }: WaitOptions,
): Promise<Result> {
  let timer: NodeJS.Timeout | undefined;
  const outOfTime = new Promise<false>((resolve) => {
    if (Number.isFinite(waitMs)) timer = setTimeout(resolve, waitMs, false);
  });
  const { backlog } = index.contents;
  const catchUp = async (need: Need): Promise<true> => {
    await index.catchUp();
    await backlog.until(need, signal);
    while (need.allEdges && index.contents.graph.pending > 0) {
      await backlog.until({}, signal);
      await index.resolveAll();
    }
    return true;
  };
  let isBehind = false;
  const ready = async (need: Need = {}): Promise<boolean> => {
    const limits = need.atMostMs === undefined ? [] : [sleep(need.atMostMs, false, { ref: false })];
    const isReady = await Promise.race([outOfTime, ...limits, catchUp(need)]);
    // A file that holds none of the words may still be a link in the chain from a use to its symbol.
    if (limits.length === 0) isBehind = !isReady || (need.words !== undefined && backlog.codeFiles > 0);
    return isReady;
  };
  try {
    return await question.answer({ index, signal, ready, caveat }, input);
  } finally {
    clearTimeout(timer);
    const { done, total } = index.progress;
    if (isBehind) caveat(`Indexing is not done (${done} of ${total} files), so uses may be missing.`);
    if (index.tree.truncated) {
      const { maxFiles, root } = index.options;
      caveat(`Only ${maxFiles} files are indexed; the setting ${fileLimitSetting(root)} raises that.`);
    }
  }
}
