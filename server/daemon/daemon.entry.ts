// Started by a relay, and then once more by itself. The first of the two loads nothing else.
import { parseArgs } from "node:util";
import { messageOf } from "../../protocol/errors.ts";
import { DETACHED_FLAG, startDetached } from "./detach.ts";

try {
  const options = { config: { type: "string" }, [DETACHED_FLAG]: { type: "boolean" } } as const;
  const { config, detached } = parseArgs({ options }).values;
  if (!detached) await startDetached();
  await (await import("./start.ts")).startDaemon(config);
} catch (error) {
  console.error(messageOf(error));
  process.exit(1);
}
