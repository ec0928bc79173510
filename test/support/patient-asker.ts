import { setTimeout as sleep } from "node:timers/promises";

/** Of 2,000 questions. A product that always said "not synced" at first would never be stale, and of no use. */
export const MAX_REPEATED = 100;

/**
 * Asks again while the reply says that the editor missed the round trip, which on a loaded machine can take over
 * 100 ms. `repeated` counts the questions for which that happened.
 */
export function patientAsker() {
  async function ask(agent, tool, args = {}) {
    for (let tries = 0, deadline = Date.now() + 30_000; ; await sleep(5)) {
      const { text, isError } = await agent.raw(tool, args);
      if (!/"synced":false|not synced/.test(text) || Date.now() > deadline) {
        if (isError) throw new Error(text);
        return text;
      }
      if (tries++ === 0) ask.repeated++;
    }
  }
  ask.repeated = 0;
  return ask;
}
