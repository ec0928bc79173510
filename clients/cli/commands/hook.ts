// Runs before and after every tool call of an agent, so it loads little, and whatever goes wrong it lets the agent go on.
import { DIALECTS, type HookClient, isHookClient } from "../../agents/hooks/dialects.ts";
import { formatAnswer, parseEvent } from "../../agents/hooks/events.ts";
import { askDaemon } from "../control-client.ts";
import { printable } from "../terminal.ts";

/** Counted from the start of the process, and short enough for it to be gone within a second. */
const DEADLINE_MS: number = 900;
/** On a machine so busy that starting took most of that, the daemon must still get to refuse a write. */
const MIN_WAIT_MS: number = 400;
/** Left for the daemon's answer to be made and to arrive. */
const MARGIN_MS: number = 100;

export async function hook(client: string): Promise<void> {
  if (!isHookClient(client)) {
    // Not the usual 2 of a wrong call: to a client, that code means "block this prompt or tool".
    console.error(`wavescope: "${printable(client)}" has no hooks. Choose from ${Object.keys(DIALECTS).join(", ")}.`);
    process.exit(1);
  }
  const waitMs = Math.max(MIN_WAIT_MS, DEADLINE_MS - performance.now());
  const answerBy = Date.now() + waitMs - MARGIN_MS;
  const deadline = setTimeout(() => process.exit(0), waitMs);
  const answer = await answerTo(client, process.stdin, answerBy).catch(() => undefined);
  clearTimeout(deadline);
  if (!answer) process.exit(0);
  process.stdout.on("error", () => {});
  process.stdout.write(`${JSON.stringify(answer)}\n`, () => process.exit(0));
}

export async function answerTo(
  client: HookClient,
  input: AsyncIterable<Buffer>,
  answerBy: number,
): Promise<object | undefined> {
  const chunks: Buffer[] = [];
  for await (const chunk of input) chunks.push(chunk);
  // PowerShell puts a byte order mark before what it pipes, which trim() removes.
  const event = parseEvent(DIALECTS[client], JSON.parse(Buffer.concat(chunks).toString().trim()));
  if (!event) return undefined;
  const answer = await askDaemon("hook", { ...event, answerBy });
  return answer && formatAnswer(DIALECTS[client], event.moment, answer);
}
