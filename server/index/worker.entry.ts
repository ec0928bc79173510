// A worker of an index's pool.
import { serveTasks } from "../workers/serve.ts";
import { matchLines } from "./queries/match-lines.ts";
import { readFiles } from "./records/read-files.ts";

export const tasks = { readFiles, matchLines };

serveTasks(tasks);
