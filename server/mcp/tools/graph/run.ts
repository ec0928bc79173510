// From a graph tool's arguments to the index, and from its answers to the envelope.
import { UserError } from "../../../../protocol/errors.ts";
import { askIndex } from "../../../answers/call.ts";
import { type Answer, noCoverage } from "../../../graph/queries/answer.ts";
import type { Question } from "../../../index/question.ts";
import { fairShare } from "../../../text/sharing.ts";
import { parseArguments } from "../../arguments.ts";
import type { Tool, ToolContext } from "../../tool.ts";
import type { Answers, GraphQuery } from "./define.ts";
import { rootFor, withRelativePaths } from "./paths.ts";

type GraphQuestion = Question<GraphQuery[], Answers>;

interface Batch {
  queries: { tool: string; arguments: object }[];
  directory?: string;
}

/** What the envelope and a cut's own marks may add to an answer, besides the root. */
const ENVELOPE_CHARS: number = 450;

export async function runQuery(question: GraphQuestion, query: GraphQuery, context: ToolContext): Promise<object> {
  const root = rootFor(context.agent, query.args.directory);
  const answers = await askIndex(context, root, question, [withRelativePaths(context.agent, root, query)]);
  const outcome = answers.outcomes[0]!;
  if ("error" in outcome) throw new UserError(outcome.error);
  return envelope(root, fitted(outcome, query, roomIn(root, context)), answers);
}

export async function runBatch(
  question: GraphQuestion,
  batch: Batch,
  tools: readonly Tool[],
  context: ToolContext,
): Promise<object> {
  const root = rootFor(context.agent, batch.directory);
  const parsed = batch.queries.map((query) => parseQuery(query, root, tools, context));
  const queries = parsed.filter((query): query is GraphQuery => !("error" in query));
  const answers = await askIndex(context, root, question, queries);
  const outcomes = parsed.map((query) => ("error" in query ? query : answers.outcomes[queries.indexOf(query)]!));
  const share = fairShare(outcomes.map(sizeOf), roomIn(root, context) - 50 * outcomes.length);
  const coverage = noCoverage();
  const results = outcomes.map((outcome, index) => {
    const { tool } = batch.queries[index]!;
    if ("error" in outcome) return { tool, error: outcome.error };
    for (const key of Object.keys(coverage) as (keyof typeof coverage)[]) coverage[key] += outcome.coverage[key];
    return { tool, ...fitted(outcome, parsed[index] as GraphQuery, share) };
  });
  const isCut = results.some((result) => "truncated" in result);
  return envelope(root, { results, total: results.length, ...(isCut && { truncated: true }), coverage }, answers);
}

function parseQuery(
  given: { tool: string; arguments: object },
  root: string,
  tools: readonly Tool[],
  { agent }: ToolContext,
): GraphQuery | { error: string } {
  const tool = tools.find(({ name }) => name === given.tool);
  if (!tool) return { error: `A batch takes only these tools: ${tools.map(({ name }) => name).join(", ")}.` };
  try {
    const query = { tool: tool.name, args: parseArguments(tool, given.arguments) } as GraphQuery;
    const { directory = root } = query.args;
    if (rootFor(agent, directory) === root) return withRelativePaths(agent, root, query);
    return { error: `A batch asks one workspace, here ${root}. Give "directory" to batch_query itself.` };
  } catch (error) {
    if (error instanceof UserError) return { error: error.message };
    throw error;
  }
}

function envelope(root: string, answer: Answer, { freshness }: Answers): object {
  return { root, ...answer, freshness, _attribution: "via WaveScope" };
}

function roomIn(root: string, { agent, caveats }: ToolContext): number {
  return agent.settings.limits.reply_max_chars - root.length - [...caveats].join(" ").length - ENVELOPE_CHARS;
}

/** Drops whole results from the end, so that `nextOffset` leads on without a gap. */
function fitted(whole: Answer, { args }: GraphQuery, room: number): Answer {
  if (sizeOf(whole) <= room || args.offset === undefined) return whole;
  const answer = withFewerPossible(whole, Math.max(room / 3, room - sizeOf({ ...whole, possible: [] })));
  let left = room - sizeOf({ ...answer, results: [] });
  const results = answer.results.filter((result, index) => {
    left -= sizeOf(result) + 1;
    return left >= 0 || index === 0;
  });
  if (results.length === answer.results.length) return answer;
  return { ...answer, results, truncated: true, nextOffset: args.offset + results.length };
}

/** `coverage` still counts them all. */
function withFewerPossible(answer: Answer, room: number): Answer {
  let left = room;
  const possible = answer.possible?.filter((line) => {
    left -= JSON.stringify(line).length + 1;
    return left >= 0;
  });
  return possible ? { ...answer, possible } : answer;
}

function sizeOf(value: object): number {
  return JSON.stringify(value).length;
}
