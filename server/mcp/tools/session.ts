import * as z from "zod";
import { UserError } from "../../../protocol/errors.ts";
import { findSources, type SourceRequest } from "../../answers/dumps/source.ts";
import type { Agent } from "../../live/agent.ts";
import type { Sessions } from "../../sandbox/host/sessions.ts";
import { defineTool, type Tool, type ToolContext } from "../tool.ts";

/** wavekit-mcp's README and its server spell these arguments differently, so both spellings are taken. */
const sessionFields = { sid: z.string().optional(), session_id: z.string().optional().describe("Same as sid") };

const sessionInput = z.object(sessionFields);

/** Imported on first use, so that a client without sessions pays nothing for them. */
let makeSessions: ((agent: Agent) => Sessions) | undefined;

async function sessionsOf({ agent, signal }: ToolContext): Promise<Sessions> {
  const { Sessions } = await import("../../sandbox/host/sessions.ts");
  // A client that left meanwhile would never end what is opened now.
  signal.throwIfAborted();
  makeSessions ??= (owner): Sessions => {
    const { settings, environment, live } = owner;
    return new Sessions({ settings, environment, log: live.log, resolve: (path) => owner.resolve(path) });
  };
  return agent.service(makeSessions);
}

function idOf({ sid, session_id }: z.output<typeof sessionInput>): string {
  const id = sid ?? session_id;
  if (id === undefined) throw new UserError("sid is required: the session_id that open_session returned.");
  return id;
}

export const sessionTools: Tool[] = [
  defineTool({
    name: "open_session",
    toolsets: ["session"],
    description:
      "Open a persistent, confined Python session, to analyse simulation waveforms (VCD, FST, FSDB) or to script " +
      "over WaveScope's read-only tools. Large objects stay inside. Returns session_id for run.",
    input: z.object({ description: z.string().max(1000).default("") }),
    effect: "state",
    run: async ({ description }, context) => ({ session_id: (await sessionsOf(context)).open(description).id }),
  }),
  defineTool({
    name: "run",
    toolsets: ["session"],
    description:
      "Run Python in a session. Returns the last expression's value or summary, and the start of what was printed. " +
      "Variables persist. Ready to use: open_reader, Pattern, MatchStatus (wavekit 0.5's API), np (a 1-D subset of " +
      'numpy) and code. E.g. open_reader("sim.vcd").load_waveform("tb.data", clock="tb.clk") or ' +
      'code.find_callers(symbol="parse"). A reader also has find, table, diff and source. Read get_api_docs("cheatsheet") first.',
    input: z.object({ ...sessionFields, code: z.string() }),
    effect: "write",
    exactNumbers: true,
    async run(args, context) {
      const { signal, callTool, tools } = context;
      const readOnly = tools.filter(({ effect, toolsets }) => effect === "read" && !toolsets.includes("session"));
      const session = (await sessionsOf(context)).get(idOf(args));
      return session.run(args.code, {
        signal,
        callTool,
        toolNames: readOnly.map(({ name }) => name),
        findSources: (request) => findSources(context, request as SourceRequest),
      });
    },
  }),
  defineTool({
    name: "reset_session",
    toolsets: ["session"],
    description: "Clear a session's variables and readers. Its history is kept.",
    input: sessionInput,
    effect: "state",
    async run(args, context) {
      await (await sessionsOf(context)).get(idOf(args)).reset();
      return { reset: true };
    },
  }),
  defineTool({
    name: "close_session",
    toolsets: ["session"],
    description: "End a session and free its memory.",
    input: sessionInput,
    effect: "state",
    async run(args, context) {
      await (await sessionsOf(context)).close(idOf(args));
      return { closed: true };
    },
  }),
  defineTool({
    name: "list_sessions",
    toolsets: ["session"],
    description: "This client's open sessions.",
    input: z.object({}),
    effect: "peek",
    async run(_args, context) {
      const { all } = await sessionsOf(context);
      return all.map(({ id, description, createdAt }) => ({ id, description, created_at: createdAt.toISOString() }));
    },
  }),
  defineTool({
    name: "get_history",
    toolsets: ["session"],
    description: "A session's last n runs, oldest first: code, error and duration.",
    input: z.object({
      ...sessionFields,
      n: z.int().min(0).default(10),
      last_n: z.int().min(0).optional().describe("Same as n"),
    }),
    effect: "peek",
    async run(args, context) {
      const { history } = (await sessionsOf(context)).get(idOf(args));
      return history.slice(Math.max(0, history.length - (args.last_n ?? args.n)));
    },
  }),
  defineTool({
    name: "get_api_docs",
    toolsets: ["session"],
    description: "The reference for code in a session, with examples. No topic lists the topics.",
    input: z.object({ topic: z.string().default("") }),
    effect: "read",
    run: async ({ topic }) => (await import("../../sandbox/reference/topics.ts")).apiDocs(topic),
  }),
];
