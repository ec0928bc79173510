import { matchLines } from "../index/queries/match-lines.ts";
import { readFiles } from "../index/records/record.ts";
import { fileTasks } from "./file-tasks.ts";
import { findLocalCalls } from "./zoom/local-calls.ts";
import { transformTasks } from "./zoom/whole-file.ts";

/** Everything that a worker can be asked to do. Inputs and results must survive structured cloning. */
export const tasks = { readFiles, matchLines, findLocalCalls, ...fileTasks, ...transformTasks };

export type TaskName = keyof typeof tasks;
export type TaskInput<Name extends TaskName> = Parameters<(typeof tasks)[Name]>[0];
export type TaskResult<Name extends TaskName> = Awaited<ReturnType<(typeof tasks)[Name]>>;

export interface TaskRequest {
  name: TaskName;
  input: unknown;
}
