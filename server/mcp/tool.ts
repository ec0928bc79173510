import type * as z from "zod";
import type { Selection, Toolset } from "../../protocol/toolsets.ts";
import type { Call } from "../answers/call.ts";

/** An object is sent as compact JSON, a string as plain text. */
export type Reply = object | string;

export interface ToolContext extends Call {
  /** Runs another tool for the same client, whatever its toolsets, and gives its whole reply. Failures throw. */
  callTool(name: string, args: unknown): Promise<Reply>;
  /** Every tool there is. */
  tools: readonly Tool[];
}

export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  name: string;
  toolsets: readonly [Toolset, ...Selection[]];
  description: string;
  input: Input;
  /**
   * `read` changes nothing. `state` starts or changes something that ends with the client's connection, such as a
   * stream, and `peek` only reads such a thing. `write` reaches outside: an editor, or code that may write files.
   * Only a `read` is ever retried.
   */
  effect: "read" | "peek" | "state" | "write";
  /** Throws a `UserError` for whatever the caller can mend. Editors have been synced before it runs. */
  run(args: z.output<Input>, context: ToolContext): Reply | Promise<Reply>;
  /** Its replies hold exact data, so their reals are not rounded. */
  exactNumbers?: true;
  /** Asks a client that hides tools behind a search to show this one to its model from the start. */
  alwaysLoad?: true;
}

export function defineTool<Input extends z.ZodObject>(tool: Tool<Input>): Tool {
  return tool;
}

export function isReadOnly({ effect }: Tool): boolean {
  return effect === "read" || effect === "peek";
}
