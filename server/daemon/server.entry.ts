// The bulk of the daemon, which start.ts runs once it has the lock. Each bundle has its own copy of
// start-thread.ts, so a spare thread must be handed to the copy in this one.
export { keepSpare } from "../workers/start-thread.ts";
export { Daemon } from "./daemon.ts";
