// Real Neovim, headless, driven by keys and Lua.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { packagePath } from "../../protocol/package.ts";

/** Arguments for a Neovim that has the plugin and nothing of the user's. */
export const WITH_PLUGIN = [
  "--clean",
  // Python's ftplugin would otherwise spend a second looking for an interpreter.
  ...["--cmd", "let g:loaded_python3_provider = 0"],
  "--cmd",
  `lua vim.opt.runtimepath:prepend(${JSON.stringify(packagePath("clients", "nvim"))})`,
];

/** `startup: []` leaves it to the configuration under `HOME` to load the plugin. */
export function startNeovim(args = [], { cwd = process.cwd(), env = {}, startup = WITH_PLUGIN } = {}) {
  const driver = `lua dofile(${JSON.stringify(packagePath("test", "support", "neovim-driver.lua"))})`;
  const child = spawn("nvim", ["--headless", "-n", "-i", "NONE", ...startup, "-c", driver, ...args], {
    cwd,
    env: { ...process.env, ...env },
  });
  const ended = once(child, "close");
  const replies = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  let messages = "";
  child.stderr.on("data", (data) => (messages += data));
  child.stdin.on("error", () => {});

  /** Runs a chunk, which gets `args` as `...`, and resolves to what it returns. */
  async function lua(code, ...args) {
    child.stdin.write(`${JSON.stringify({ code, args })}\n`);
    const { done, value: line } = await replies.next();
    if (done) throw new Error(`Neovim ended: ${messages}`);
    const { value, failure } = JSON.parse(line);
    if (failure) throw new Error(failure);
    return value;
  }

  return {
    pid: child.pid,
    lua,
    /** Everything that it has printed, errors included. */
    messages: () => messages,
    /** Queues keys such as `ihello<Esc>` as typed. Neovim acts on them before it turns to anything else. */
    keys: (keys) => lua("vim.api.nvim_input(...)", keys),
    command: (command) => lua("return vim.fn.execute(...)", command),
    lines: () => lua("return vim.api.nvim_buf_get_lines(0, 0, -1, true)"),

    /** Resolves once WaveScope has the current buffer. */
    attached: () =>
      lua(`assert(vim.wait(45000, function()
        return require("wavescope.documents").get(vim.api.nvim_get_current_buf()) ~= nil
      end, 10), "WaveScope did not attach: " .. tostring(require("wavescope.client").halted()))`),

    async close() {
      child.kill("SIGKILL");
      await ended;
    },
  };
}
