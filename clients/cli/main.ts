import { codeOf, messageOf } from "../../protocol/errors.ts";
import { printable } from "./terminal.ts";
import { WRONG_CALL, WrongCall } from "./wrong-call.ts";

/** Runs a command, and turns its failure into one line and an exit code. */
export async function main(args: string[]): Promise<void> {
  // A reader such as `head` may leave early.
  process.stdout.on("error", (error) => process.exit(codeOf(error) === "EPIPE" ? process.exitCode : 1));
  try {
    // An agent's entry usually has no options, and need not wait for their parser to load.
    if (args.join() === "mcp") await (await import("./relay/mcp.ts")).relayMcp({});
    else await (await import("./program.ts")).runProgram(args);
  } catch (error) {
    console.error(`wavescope: ${printable(messageOf(error))}`);
    process.exit(error instanceof WrongCall ? WRONG_CALL : 1);
  }
}
