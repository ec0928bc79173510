// Runs a program in a tmux server of its own, to press keys and read the screen as a person would.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE_MS = 45_000;
const POLL_MS = 50;

export function startTerminal(command, { cwd = process.cwd(), env = {}, columns = 110, rows = 36 } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "ws-tmux-"));
  const server = ["-u", "-f", "/dev/null", "-S", join(folder, "socket")];
  const options = { cwd, encoding: "utf8", env: { ...process.env, LANG: "C.UTF-8", TMUX: "", ...env } };
  const tmux = (...args) => execFileSync("tmux", [...server, ...args], options);
  tmux(
    ...["set", "-s", "escape-time", "0", ";", "set", "-g", "status", "off", ";"],
    ...["new-session", "-d", "-x", `${columns}`, "-y", `${rows}`, "env", "COLORTERM=truecolor", ...command],
  );
  const screen = () => tmux("capture-pane", "-p");

  return {
    /** The program's own process id. */
    pid: Number(tmux("display-message", "-p", "#{pane_pid}")),
    screen,
    /** The screen with its colours, as escape sequences. */
    colouredScreen: () => tmux("capture-pane", "-p", "-e", "-N"),
    /** Sends the text as it stands; tmux would take a final semicolon for its own. */
    type: (text) => void tmux("send-keys", "-l", "--", text.replace(/;$/, "\\;")),
    /** Keys by tmux's names: `Enter`, `Space`, `C-z`. */
    press: (...keys) => void tmux("send-keys", ...keys),

    /** Resolves to the screen once it has the text, matches the pattern or satisfies the function. */
    async waitFor(wanted) {
      const holds = typeof wanted === "function" ? wanted : (text) => wanted.test?.(text) ?? text.includes(wanted);
      for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(POLL_MS)) {
        const text = screen();
        if (holds(text)) return text;
        if (Date.now() > deadline) throw new Error(`The screen never showed ${wanted}:\n${text}`);
      }
    },

    close() {
      spawnSync("tmux", [...server, "kill-server"], options);
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
