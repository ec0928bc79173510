import * as z from "zod";
import { review } from "../../answers/review/review.ts";
import { CHARACTERS_PER_TOKEN, DEFAULT_BUDGET } from "../../zoom/text.ts";
import { defineTool, type Tool } from "../tool.ts";

export const reviewTool: Tool = defineTool({
  name: "review_changes",
  toolsets: ["graph", "agent"],
  alwaysLoad: true,
  description:
    "What did my change break? Call it before you finish, instead of git diff. Covers commits since base, uncommitted and untracked files and unsaved edits. Gives the callers that were not updated, editor errors, changed declarations, the tests to run and the hunks. Lines are 1-based.",
  input: z.object({
    base: z.string().min(1).default("HEAD").describe("Git ref, such as main"),
    path: z.string().min(1).optional().describe("Only this file or directory"),
    budget: z.int().min(200).max(10_000).default(DEFAULT_BUDGET).describe("Most tokens to return"),
  }),
  effect: "read",
  run: ({ base, path, budget }, context) =>
    review(context, base, path, Math.min(budget * CHARACTERS_PER_TOKEN, context.agent.settings.limits.reply_max_chars)),
});
