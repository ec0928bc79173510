// An error loses its class on the way between threads, so the outcome of work travels in this form.
import { messageOf, UserError } from "../../protocol/errors.ts";

export type TaskReply = { result: unknown } | { error: string; isUserError: boolean };

export async function replyOf(work: () => unknown): Promise<TaskReply> {
  try {
    return { result: await work() };
  } catch (error) {
    return { error: messageOf(error), isUserError: error instanceof UserError };
  }
}

/** Throws what the work threw, or the error that came in place of a reply. */
export function resultOf(reply: TaskReply | Error): unknown {
  if (reply instanceof Error) throw reply;
  if ("result" in reply) return reply.result;
  throw reply.isUserError ? new UserError(reply.error) : new Error(reply.error);
}
