import { packagePath } from "../../protocol/package.ts";

export const waveformFixture = (name) => packagePath("test", "fixtures", "waveforms", name);

/** A value as a Python expression. */
export const python = (value) => `json.loads(${JSON.stringify(JSON.stringify(value))})`;

/** Limits under which results come back whole. */
export const ROOMY = {
  WAVESCOPE_LIMITS_OUTPUT_MAX_CHARS: "1000000",
  WAVESCOPE_LIMITS_RESULT_PREVIEW_ITEMS: "1000000",
  WAVESCOPE_LIMITS_REPLY_MAX_CHARS: "100000000",
};

/** An analysis session of a test's agent. */
export async function openSession(agent) {
  const { session_id: sid } = await agent.call("open_session");
  const run = (code, options) => agent.call("run", { sid, code }, options);
  return {
    sid,
    run,
    close: () => agent.call("close_session", { sid }),
    /** The result of code that must succeed. */
    async value(code) {
      const { result, error } = await run(code);
      if (error !== null) throw new Error(error);
      return result;
    },
    /** The traceback of code that must fail. */
    async error(code) {
      const { result, error } = await run(code);
      if (error === null) throw new Error(`No error, but ${JSON.stringify(result)}, from: ${code}`);
      return error;
    },
  };
}
