#!/usr/bin/env node
const args: string[] = process.argv.slice(2);

// A hook runs around every tool call of an agent, and has no options to parse.
if (args[0] === "hook" && !args[1]?.startsWith("-")) await (await import("./commands/hook.ts")).hook(args[1] ?? "");
else await (await import("./main.ts")).main(args);

export {};
