import { existsSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { UserError } from "../../../protocol/errors.ts";
import { askIndex } from "../../answers/call.ts";
import { type TraceRequest, trace } from "../../graph/trace/trace.ts";
import { projectOf } from "../../index/queries/project.ts";
import { defineQuestion, type Question } from "../../index/question.ts";
import { CHARACTERS_PER_TOKEN, DEFAULT_BUDGET } from "../../zoom/text.ts";
import { defineTool, type Tool } from "../tool.ts";
import { withRelativePaths } from "./graph/paths.ts";

/** What `note: ` and the caveats of shared code may add. */
const CAVEAT_CHARS: number = 120;
/** How long a complete answer is worth waiting for, once the files that hold the name are read. */
const PATIENCE_MS: number = 8000;

const traceQuestion: Question<TraceRequest, string> = defineQuestion(
  "trace",
  async ({ index, ready, caveat }, request: TraceRequest) => {
    const words = request.symbol.match(/\w+/g)?.slice(-1) ?? [];
    await Promise.all([ready({ words, atMostMs: PATIENCE_MS }), ready({ atMostMs: PATIENCE_MS })]);
    // The uses of a name are in the files that hold it, but its calls may lead anywhere.
    await ready(request.direction === "in" && !request.symbol.includes("/") ? { words } : {});
    const { text, notes } = trace(projectOf({ index, caveat }), request);
    for (const note of notes) caveat(note);
    return text;
  },
);

export const traceTool: Tool = defineTool({
  name: "trace",
  alwaysLoad: true,
  toolsets: ["graph", "agent"],
  description:
    "Who uses a name? Use this instead of grep: every use in any file or unsaved buffer, with its line and function, namesakes left out and unproved ones under possible:, then the routes and tests that reach it. direction out: the tree of what it calls. symbol is a function, class, field, Class.method, route (GET /a/b) or any word. Lines are 1-based.",
  input: z.object({
    symbol: z.string().min(1).max(1000),
    path: z.string().optional().describe("File or folder that declares it"),
    direction: z.enum(["in", "out"]).default("in"),
    depth: z.int().min(1).max(10).optional().describe("Default: in 1, out 3"),
    budget: z.int().min(200).max(10_000).default(DEFAULT_BUDGET).describe("Most tokens to return"),
  }),
  effect: "read",
  run({ direction, depth, budget, ...given }, context) {
    const { agent } = context;
    const root = (given.path && agent.rootAround(agent.resolve(given.path))) || agent.requireRoot();
    const spelled = { symbol: given.symbol.trim() || given.symbol, path: given.path && agent.resolve(given.path) };
    const { symbol, path = "" } = withRelativePaths(agent, root, { tool: "trace", args: spelled })
      .args as typeof spelled;
    if (!existsSync(join(root, path)) && !agent.live.editors.holderOf(join(root, path)))
      throw new UserError(`${given.path} does not exist in ${root}. Give a file or folder as path, or leave it out.`);
    const room = Math.min(budget * CHARACTERS_PER_TOKEN, agent.settings.limits.reply_max_chars) - CAVEAT_CHARS;
    return askIndex(context, root, traceQuestion, { symbol, path: path === "." ? "" : path, direction, depth, room });
  },
});
