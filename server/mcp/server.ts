import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { CallToolRequestSchema, type CallToolResult, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import type { jsonSchemaValidator as SchemaValidator } from "@modelcontextprotocol/sdk/validation";
import { AjvJsonSchemaValidator } from "@modelcontextprotocol/sdk/validation/ajv";
import { messageOf, UserError } from "../../protocol/errors.ts";
import type { Agent } from "../live/agent.ts";
import { parseArguments } from "./arguments.ts";
import { textWithCaveats, withCaveats } from "./caveats.ts";
import { listed } from "./listing.ts";
import { placesOf } from "./places.ts";
import { replyText } from "./reply.ts";
import { followRoots } from "./roots.ts";
import type { Reply, Tool, ToolContext } from "./tool.ts";
import { allTools } from "./tools/all.ts";

/** Codex shows its model only the first 250 characters. */
const INSTRUCTIONS: string =
  "WaveScope sees the user's editor. If a file is unsaved, the disk is stale: read it with zoom and change it with " +
  "edit_buffer. Call zoom first: with no arguments it shows what the user is looking at, else a query, symbol or path.";

/** Made only if used: the SDK would otherwise build one for every client, which slows the handshake. */
const jsonSchemaValidator: SchemaValidator = {
  getValidator: (schema) => new AjvJsonSchemaValidator().getValidator(schema),
};

/** The MCP server of one client. Its agent is disposed by whoever made it. */
export function createMcpServer(agent: Agent, offered: readonly Tool[], version: string): Server {
  const server = new Server(
    { name: "wavescope", version },
    { capabilities: { tools: {} }, instructions: INSTRUCTIONS, jsonSchemaValidator },
  );
  server.oninitialized = (): void => {
    // A relay replays both halves of the handshake at once, and the SDK takes longer over the first.
    setImmediate(() => {
      agent.name = server.getClientVersion()?.name ?? agent.name;
    });
  };
  server.onerror = (error: Error): void => agent.live.log.debug(`MCP: ${error.message}`);
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: offered.map(listed) }));
  const learnRoots = followRoots(server, agent);
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal, requestId, sendNotification }) => {
    await learnRoots(requestId);
    const progressToken = params._meta?.progressToken;
    const context: ToolContext = {
      agent,
      signal,
      caveats: new Set(),
      tools: allTools,
      callTool: async (name, args) => runTool(toolNamed(name, allTools), args, { ...context, caveats: new Set() }),
      progress(progress, total, message): void {
        if (progressToken === undefined) return;
        const sent = sendNotification({
          method: "notifications/progress",
          params: { progressToken, progress, total, message },
        });
        sent.catch(() => {});
      },
    };
    return answer(params.name, params.arguments, offered, context);
  });
  return server;
}

async function answer(
  name: string,
  args: unknown,
  offered: readonly Tool[],
  context: ToolContext,
): Promise<CallToolResult> {
  const { settings, live } = context.agent;
  const maxChars = settings.limits.reply_max_chars;
  try {
    const tool = toolNamed(name, offered);
    return {
      content: [{ type: "text", text: replyText(await runTool(tool, args, context), maxChars, tool.exactNumbers) }],
    };
  } catch (error) {
    const isOurFault = !(error instanceof UserError) && !context.signal.aborted;
    if (isOurFault) live.log.error(`${name} failed`, error);
    const text = isOurFault
      ? `${name} failed inside WaveScope: ${messageOf(error)}. Other calls are unaffected; \`wavescope status\` names the log.`
      : messageOf(error);
    return { content: [{ type: "text", text: replyText(text, maxChars) }], isError: true };
  }
}

async function runTool(tool: Tool, given: unknown, context: ToolContext): Promise<Reply> {
  const args = parseArguments(tool, given);
  const { editors } = context.agent.live;
  const places = placesOf(context.agent, args);
  await editors.sync(places);
  // What is started for a client that has left meanwhile would never be ended.
  context.signal.throwIfAborted();
  const isSynced = tool.effect !== "read" || editors.isSynced(places ?? context.agent.root);
  const typing = tool.effect === "read" && editors.mayHoldKeystrokes(places);
  if (typing) context.caveats.add(`${typing.name} may hold changes back, so the latest keystrokes may be missing.`);
  try {
    return withCaveats(await tool.run(args, context), context.caveats, isSynced);
  } catch (error) {
    // "Not found" proves nothing while something is missing.
    throw error instanceof UserError ? new UserError(textWithCaveats(error.message, context.caveats, isSynced)) : error;
  }
}

function toolNamed(name: string, tools: readonly Tool[]): Tool {
  const tool = tools.find((candidate) => candidate.name === name);
  if (tool) return tool;
  const toolset = allTools.find((candidate) => candidate.name === name)?.toolsets[0];
  if (toolset)
    throw new UserError(`${name} is in the toolset "${toolset}", which this client's --toolsets leaves out.`);
  throw new UserError(
    `Unknown tool "${name.slice(0, 80)}". There are: ${tools.map((other) => other.name).join(", ")}.`,
  );
}
