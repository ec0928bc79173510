// Real editors that belong to a scratch user, and end with them.
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { packagePath } from "../../protocol/package.ts";
import { startNeovim, WITH_PLUGIN } from "../support/neovim.ts";
import { patientAsker } from "../support/patient-asker.ts";
import { startTerminal } from "../support/terminal.ts";

export const SHIPPING = readFileSync(packagePath("test", "fixtures", "editors", "shipping.py"), "utf8");
export const OTHER_SERVER = [process.execPath, packagePath("test", "editors", "other-server.mjs")];
/** The text of a lens. */
export const LENS = /\d+ bits (?:[▁-█]+ )?(flat|simple|branchy|tangled)/;

/** Resolves once WaveScope has the first file. */
export async function headlessNeovim(scratch, args, options = {}) {
  const neovim = scratch.own(startNeovim(args, { cwd: scratch.root, env: scratch.env, ...options }));
  await neovim.attached();
  return neovim;
}

export const neovimCommand = (args) => ["nvim", "-n", "-i", "NONE", ...WITH_PLUGIN, ...args];

/** `fromShell` starts it as a job of an interactive shell, where Ctrl-Z works. */
export function inTerminal(scratch, command, { fromShell = false, ...options } = {}) {
  const first = fromShell ? ["bash", "--norc", "-i"] : command;
  const terminal = scratch.own(startTerminal(first, { cwd: scratch.root, env: scratch.env, rows: 52, ...options }));
  if (fromShell) terminal.type(`${command.map((word) => `'${word}'`).join(" ")}\r`);
  return terminal;
}

/** Helix with the shipped configuration. `adapt` may change each file's text. */
export function helixInTerminal(scratch, args, { adapt = {}, ...options } = {}) {
  for (const name of ["languages.toml", "config.toml"]) {
    const shipped = readFileSync(packagePath("clients", "helix", name), "utf8");
    scratch.write(join(scratch.home, ".config", "helix", name), adapt[name]?.(shipped) ?? shipped);
  }
  return inTerminal(scratch, ["hx", ...args], { env: withCommandOnPath(scratch), ...options });
}

export function withCommandOnPath(scratch) {
  const bin = join(scratch.top, "bin");
  mkdirSync(bin);
  symlinkSync(packagePath("dist", "wavescope.js"), join(bin, "wavescope"));
  return { ...scratch.env, PATH: bin + delimiter + scratch.env.PATH };
}

/** Makes `servers` Python's list in a languages.toml, whatever else this machine has installed. */
export const pythonServers = (servers) => (shipped) =>
  `${shipped.replace(/(name = "python"\nlanguage-servers = ).*/, `$1${JSON.stringify(servers)}`)}
[language-server.other]
command = ${JSON.stringify(OTHER_SERVER[0])}
args = ${JSON.stringify(OTHER_SERVER.slice(1))}
`;

/** Repeats a call until the editor has answered the round trip, which on a loaded machine can take over 100 ms. */
export const whenSynced = async (agent, tool, args) => JSON.parse(await patientAsker()(agent, tool, args));

export const activeState = async (agent) => (await whenSynced(agent, "get_editor_state")).editors[0]?.active;

/** All of a short file as an agent reads it. */
export async function agentsView(agent, file) {
  const { bands, document } = await whenSynced(agent, "query_wavelet_context", { file, center: 0, radius: 2000 });
  return { text: bands.fine.content, document };
}
