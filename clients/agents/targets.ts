// Every place where WaveScope may have an entry.
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { type AgentClient, agentClients, type ConfigScope, type Extra } from "./catalog.ts";
import type { Edit } from "./edits/edit.ts";
import { helixLanguages } from "./edits/helix.ts";
import { instructions } from "./edits/instructions.ts";
import { type EntryOptions, serverEntry } from "./edits/server-entry.ts";
import { exclusionTargets, extraTargets } from "./extras.ts";
import { appConfig, neovimData, xdgConfig } from "./machine.ts";

export interface Target {
  owner: string;
  name: string;
  /** Absent from the entry that starts the server. */
  part?: Extra["part"] | "ignore rule";
  path: string;
  /** Absent from the user's own files. */
  workspace?: string | undefined;
  /** `link` makes the path a symlink to the Neovim plugin. */
  edit: Edit | "link";
}

export interface Editor extends Target {
  programs: string[];
  traces: string[];
}

export function editors(): Editor[] {
  return [
    {
      owner: "nvim",
      name: "Neovim",
      path: neovimData("site", "pack", "wavescope", "start", "wavescope"),
      edit: "link",
      programs: ["nvim"],
      traces: [xdgConfig("nvim")],
    },
    {
      owner: "helix",
      name: "Helix",
      path: appConfig("helix", "languages.toml"),
      edit: helixLanguages,
      programs: ["hx", "helix"],
      traces: [appConfig("helix")],
    },
  ];
}

export function instructionsTarget(workspace: string): Target {
  return {
    owner: "instructions",
    name: "Instructions",
    path: join(workspace, "AGENTS.md"),
    workspace,
    edit: instructions,
  };
}

/** The files of one scope that `setup` writes. None if the client or the place has no such scope. */
export function agentTargets(
  client: AgentClient,
  scope: ConfigScope,
  around: string | undefined,
  options: EntryOptions = {},
): Target[] {
  const files = client[scope];
  const workspace = scope === "project" ? around : undefined;
  if (!files || (scope === "project" && !workspace)) return [];
  const current = files.current.map((path) => resolve(workspace ?? "", path));
  const existing = current.filter((path) => existsSync(path));
  const others = (files.others ?? []).filter(({ path, sign = path }) => existsSync(sign)).map(({ path }) => path);
  return [...(existing.length > 0 ? existing : current.slice(0, 1)), ...others].map((path) => ({
    owner: client.id,
    name: client.name,
    path,
    workspace,
    edit: serverEntry(client.shape, "mcp", { ...options, workspace }),
  }));
}

/** The user's targets, and those of a workspace. */
export function allTargets(workspace: string | undefined): Target[] {
  const ofAgents = agentClients().flatMap((client) => [
    ...agentTargets(client, "project", workspace),
    ...agentTargets(client, "user", workspace),
    ...extraTargets(client, "project", workspace),
    ...extraTargets(client, "user", workspace),
    ...exclusionTargets(client, workspace),
  ]);
  return [...ofAgents, ...editors(), ...(workspace ? [instructionsTarget(workspace)] : [])];
}
