import { type IndexAskOptions, indexesOf } from "../index/indexes.ts";
import type { Question } from "../index/question.ts";
import type { Progress } from "../index/workspace-index.ts";
import type { Agent } from "../live/agent.ts";

/** One request of one agent. */
export interface Call {
  readonly agent: Agent;
  /** Fires when the client cancels the call or leaves. */
  readonly signal: AbortSignal;
  /** Reaches the client only if it asked for progress. */
  progress(done: number, total: number, message?: string): void;
  /** Sentences on what the answer may lack. They end up in the reply, or in the error, whichever tool was called. */
  readonly caveats: Set<string>;
}

/** Asks the index of `root`, and notes in the call whatever the index could not cover. */
export async function askIndex<Input, Result>(
  { agent, signal, progress, caveats }: Call,
  root: string,
  question: Question<Input, Result>,
  input: Input,
  options: Pick<IndexAskOptions, "waitMs" | "isScan"> = {},
): Promise<Result> {
  let reported = -1;
  const onProgress = ({ done, total }: Progress): void => {
    // MCP's progress may only grow, but a second round of changes starts lower.
    if (done > reported) progress(done, total, `Indexing ${root}`);
    reported = Math.max(reported, done);
  };
  const onCaveat = (caveat: string): void => void caveats.add(caveat);
  return agent.live.service(indexesOf).ask(root, question, input, { ...options, signal, onProgress, onCaveat });
}
