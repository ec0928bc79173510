// Where every thread of the daemon starts.
import { workerData } from "node:worker_threads";
import { runBundle } from "./run-bundle.ts";

runBundle(workerData as string);
