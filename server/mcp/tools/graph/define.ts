// A graph tool's handler runs in the index's thread, so that a batch of them can share one state of the graph.
import type * as z from "zod";
import { UserError } from "../../../../protocol/errors.ts";
import type { Answer, Project } from "../../../graph/queries/answer.ts";
import { projectOf } from "../../../index/queries/project.ts";
import { type Asking, defineQuestion, type Question } from "../../../index/question.ts";
import type { Freshness } from "../../../index/workspace-index.ts";
import type { Tool } from "../../tool.ts";

export interface GraphQuery {
  readonly tool: string;
  readonly args: Record<string, unknown> & { directory?: string; offset?: number };
}

/** An outcome is an answer, or the error of that query alone. */
export interface Answers {
  readonly outcomes: (Answer | { error: string })[];
  readonly freshness: Freshness;
}

/** Reads the graph before its first wait. */
type Step = (project: Project) => Answer | Promise<Answer>;

export interface GraphTool<Input extends z.ZodObject = z.ZodObject>
  extends Pick<Tool<Input>, "name" | "toolsets" | "description" | "input"> {
  /** Whether the answer depends on the edges of every file. */
  needsAllEdges?(args: z.output<Input>): boolean;
  /** Does what takes time, such as searching the disk, and gives the step that reads the graph. */
  prepare(args: z.output<Input>, asking: Asking): Step | Promise<Step>;
}

export function defineGraphTool<Input extends z.ZodObject>(tool: GraphTool<Input>): GraphTool {
  return tool;
}

/** For a query that only reads the graph. */
export function fromGraph<Args>(query: (project: Project, args: Args) => Answer): (args: Args) => Step {
  return (args) => (project) => query(project, args);
}

export function questionOf(tools: readonly GraphTool[]): Question<GraphQuery[], Answers> {
  return defineQuestion("graphTools", async (asking, queries: GraphQuery[]) => {
    const { index, ready } = asking;
    const calls = queries.map(({ tool, args }) => ({ tool: tools.find(({ name }) => name === tool)!, args }));
    const need = { allEdges: calls.some(({ tool, args }) => tool.needsAllEdges?.(args)) };
    let caughtUp = await ready(need);
    const steps = await Promise.allSettled(calls.map(async ({ tool, args }) => tool.prepare(args, asking)));
    // Another pass may have begun meanwhile.
    if (index.contents.pending > 0) caughtUp = await ready(need);
    const project = projectOf(asking);
    const [freshness, ...outcomes] = await Promise.all([
      index.freshness(caughtUp),
      ...steps.map((step) => outcomeOf(step, project)),
    ]);
    return { outcomes, freshness };
  });
}

async function outcomeOf(step: PromiseSettledResult<Step>, project: Project): Promise<Answers["outcomes"][number]> {
  try {
    if (step.status === "rejected") throw step.reason;
    return await step.value(project);
  } catch (error) {
    if (error instanceof UserError) return { error: error.message };
    throw error;
  }
}
