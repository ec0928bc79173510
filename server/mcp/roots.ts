import { setTimeout as sleep } from "node:timers/promises";
import type { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { type RequestId, RootsListChangedNotificationSchema } from "@modelcontextprotocol/sdk/types.js";
import * as z from "zod";
import { messageOf } from "../../protocol/errors.ts";
import { pathOfUri } from "../files/paths.ts";
import type { Agent } from "../live/agent.ts";

/** A client that does not answer holds up one call for this long. A later answer still counts. */
const MAX_WAIT_MS: number = 2000;
/** The SDK's own schema rejects the whole list for one root that is no local folder. */
const rootsSchema = z.object({ roots: z.array(z.object({ uri: z.string() })) });

/**
 * Gives what each tool call awaits first: it asks the client for its roots, unless they are known and unchanged.
 * Asking as part of a call also reaches an HTTP client that keeps no stream open.
 */
export function followRoots(server: Server, agent: Agent): (callId: RequestId) => Promise<void> {
  let known: Promise<void> | undefined;
  let latest = 0;
  server.setNotificationHandler(RootsListChangedNotificationSchema, () => {
    known = undefined;
  });

  async function ask(relatedRequestId: RequestId): Promise<void> {
    const turn = ++latest;
    try {
      const { roots } = await server.request({ method: "roots/list" }, rootsSchema, { relatedRequestId });
      if (turn === latest) agent.setRoots(roots.flatMap(({ uri }) => pathOfUri(uri) ?? []));
    } catch (error) {
      agent.live.log.debug(`${agent.name} gave no roots: ${messageOf(error)}`);
    }
  }

  return async (callId: RequestId): Promise<void> => {
    if (!agent.followsRoots || !server.getClientCapabilities()?.roots) return;
    known ??= Promise.race([ask(callId), sleep(MAX_WAIT_MS, undefined, { ref: false })]);
    await known;
  };
}
