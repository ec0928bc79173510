import { lstatSync, mkdirSync, readdirSync, readFileSync, readlinkSync, symlinkSync } from "node:fs";
import { dirname } from "node:path";
import { onTestFinished, vi } from "vitest";
import { removeEntries, setUp } from "../../../clients/agents/setup.ts";
import { packagePath } from "../../../protocol/package.ts";
import { scratchFolder } from "../../support/repository.ts";

/** A machine with `home/`, `repo/` and a PATH that holds only `node` and `wavescope`, for one test. */
export function scratchMachine(files = {}, { onPath = true } = {}) {
  const folder = scratchFolder({ "home/.profile": "", "repo/.git/HEAD": "", ...files });
  const link = (target, name) => {
    mkdirSync(dirname(folder.path(name)), { recursive: true });
    symlinkSync(target, folder.path(name));
  };
  link(process.execPath, "bin/node");
  if (onPath) link(packagePath("dist", "wavescope.js"), "bin/wavescope");
  vi.stubEnv("HOME", folder.path("home"));
  vi.stubEnv("PATH", folder.path("bin"));
  vi.stubEnv("WAVESCOPE_HOME", folder.path("state"));
  for (const name of Object.keys(process.env))
    if (/^(CLAUDE|CLINE|CODEX|GEMINI|NVIM)_/.test(name)) vi.stubEnv(name, undefined);
  onTestFinished(() => void vi.unstubAllEnvs());
  const workspace = folder.path("repo");
  return {
    ...folder,
    link,
    read: (name) => readFileSync(folder.path(name), "utf8"),
    setUp: (choices) => setUp({ workspace, agents: [], editors: [], ...choices }),
    uninstall: (choices) => removeEntries({ workspace, global: true, ...choices }),
    snapshot: () => snapshotOf(folder.root, /^state\b/),
  };
}

/** Every name below a folder, with its mode and its bytes or destination. */
export function snapshotOf(root, ignored = /^$/, prefix = "") {
  return Object.fromEntries(
    readdirSync(`${root}/${prefix}`)
      .map((name) => prefix + name)
      .filter((name) => !ignored.test(name))
      .flatMap((name) => {
        const path = `${root}/${name}`;
        const stats = lstatSync(path);
        if (stats.isDirectory()) return [[name, "folder"], ...Object.entries(snapshotOf(root, ignored, `${name}/`))];
        const content = stats.isSymbolicLink() ? `-> ${readlinkSync(path)}` : readFileSync(path, "latin1");
        return [[name, `${stats.mode.toString(8)} ${content}`]];
      }),
  );
}

/** Whether `after` is `before` with characters added and none changed or removed. */
export function onlyAdds(before, after) {
  let kept = 0;
  for (let index = 0; index < after.length; index++) if (after[index] === before[kept]) kept++;
  return kept === before.length;
}

export const actions = (outcomes) => outcomes.map(({ target, action }) => `${target.owner} ${action}`);
