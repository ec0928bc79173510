// opencode has no command hooks, so it gets a module that runs `wavescope hook opencode`.
import { DIALECTS, toolsAt } from "../hooks/dialects.ts";
import { wavescopeCommand } from "../machine.ts";
import type { Edit } from "./edit.ts";
import { ownFile } from "./own-file.ts";

export const opencodePlugin: Edit = ownFile(
  "//",
  () => `import { execFile } from "node:child_process";

const [PROGRAM, ...ARGUMENTS] = ${JSON.stringify([...wavescopeCommand(), "hook", "opencode"])};
const BEFORE = ${JSON.stringify(toolsAt(DIALECTS.opencode, "before"))};
const AFTER = ${JSON.stringify(toolsAt(DIALECTS.opencode, "after"))};

/** Any failure is an empty answer, so that opencode goes on. */
function ask(event) {
  const answer = new Promise((resolve) => {
    const child = execFile(PROGRAM, ARGUMENTS, { timeout: 5000, windowsHide: true }, (_, output) => resolve(output));
    child.stdin.on("error", () => {}).end(JSON.stringify(event));
  });
  return answer.then(JSON.parse).catch(() => ({}));
}

export const WaveScope = async ({ directory: cwd }) => ({
  "chat.message": async (_, { message, parts }) => {
    const text = (await ask({ hook_event_name: "chat.message", cwd })).hookSpecificOutput?.additionalContext;
    if (!text || parts.length === 0) return;
    // Parts are ordered by their ids.
    const id = \`\${parts.at(-1).id}w\`;
    parts.push({ id, sessionID: message.sessionID, messageID: message.id, type: "text", text, synthetic: true });
  },
  "tool.execute.before": async ({ tool }, { args }) => {
    if (!BEFORE.includes(tool)) return;
    const answer = await ask({ hook_event_name: "tool.execute.before", cwd, tool_name: tool, tool_input: args });
    if (answer.decision === "deny") throw new Error(answer.reason);
  },
  "tool.execute.after": async ({ tool, args, sessionID }, result) => {
    if (!AFTER.includes(tool)) return;
    const call = { cwd, session_id: sessionID, tool_name: tool, tool_input: args };
    const answer = await ask({ hook_event_name: "tool.execute.after", ...call });
    const text = answer.hookSpecificOutput?.additionalContext;
    if (text) result.output += \`\\n\\n\${text}\`;
  },
});
`,
);
