import { WorkerPool } from "../../workers/pool.ts";
import type { tasks } from "./dumps.entry.ts";

export const dumpPool = (): WorkerPool<typeof tasks> => new WorkerPool("dumps");
