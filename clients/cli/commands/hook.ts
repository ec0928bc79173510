// Runs before and after every tool call of an agent, so it loads little, and whatever goes wrong it lets the agent go on.
import { DIALECTS, type Dialect, isHookClient } from "../../agents/hooks/dialects.ts";
import { formatAnswer, parseEvent } from "../../agents/hooks/events.ts";
import { askDaemon } from "../control-client.ts";
import { printable } from "../terminal.ts";

/** Counted from the start of the process, and short enough for it to be gone within a second. */
const DEADLINE_MS: number = 900;
/** Left for the daemon's answer to be made and to arrive. */
const MARGIN_MS: number = 100;

export async function hook(client: string): Promise<void> {
  if (!isHookClient(client)) {
    // Not the usual 2 of a wrong call: to a client, that code means "block this prompt or tool".
    console.error(`wavescope: "${printable(client)}" has no hooks. Choose from ${Object.keys(DIALECTS).join(", ")}.`);
    process.exit(1);
  }
  const deadline = setTimeout(() => process.exit(0), Math.max(0, DEADLINE_MS - performance.now()));
  const answer = await answerTo(DIALECTS[client]).catch(() => undefined);
  clearTimeout(deadline);
  if (!answer) process.exit(0);
  process.stdout.on("error", () => {});
  process.stdout.write(`${JSON.stringify(answer)}\n`, () => process.exit(0));
}

async function answerTo(dialect: Dialect): Promise<object | undefined> {
  const chunks: Buffer[] = [];
  for await (const chunk of process.stdin) chunks.push(chunk);
  // PowerShell puts a byte order mark before what it pipes, which trim() removes.
  const event = parseEvent(dialect, JSON.parse(Buffer.concat(chunks).toString().trim()));
  if (!event) return undefined;
  const answer = await askDaemon("hook", { ...event, answerBy: performance.timeOrigin + DEADLINE_MS - MARGIN_MS });
  return answer && formatAnswer(dialect, event.moment, answer);
}
