// The bulk of the daemon, which start.ts runs once it has the lock.
export { keepSpare } from "../workers/start-thread.ts";
export { Daemon } from "./daemon.ts";
