// Only a script's time limit can interrupt a loop or a regular expression without ending the thread.
import { type Context, createContext, Script } from "node:vm";
import { codeOf } from "../../protocol/errors.ts";

/** The message completes "Read by keywords and indentation, because …". */
export class DeadlineError extends Error {
  constructor(ms: number) {
    super(`its analysis was stopped after ${Math.round(ms / 1000)} s`);
  }
}

let runner: { script: Script; context: Context } | undefined;

/** Throws `DeadlineError` if `work` takes longer. Its `finally` blocks do not run then. */
export function withDeadline<Result>(ms: number, work: () => Result): Result {
  runner ??= { script: new Script("work()"), context: createContext() };
  const { script, context } = runner;
  context.work = work;
  try {
    return script.runInContext(context, { timeout: Math.ceil(ms) }) as Result;
  } catch (error) {
    if (codeOf(error) !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw new DeadlineError(ms);
  } finally {
    context.work = undefined;
  }
}

/** Some twenty times what the analysis of a text takes, with the loading of its grammar. */
export function analysisDeadline(characters: number): number {
  return 8000 + characters / 100;
}
