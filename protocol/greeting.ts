// The first line each way on the daemon's socket. Relays and daemons of different builds meet here, so fields
// are only ever added. Every later line is one JSON-RPC message.
import { type Build, packagePath } from "./package.ts";

export type Role = "lsp" | "mcp" | "control";

export interface ClientFlags {
  /** Absolute. */
  root?: string | undefined;
  /** Absolute. */
  config?: string | undefined;
  toolsets?: string | undefined;
}

export interface Installation {
  node: string;
  script: string;
}

/** How to start the daemon of a build. */
export interface Launcher extends Installation {
  build: Build;
}

export type Environment = Record<string, string | undefined>;

export interface Greeting {
  role: Role;
  pid: number;
  cwd: string;
  flags: ClientFlags;
  environment: Environment;
  /** Absent when the client would not start a daemon, and so must not replace one. */
  launcher?: Launcher | undefined;
  /** What earlier daemons asked this relay to keep. */
  kept?: Record<string, unknown> | undefined;
}

export interface Welcome {
  answer: "welcome";
  pid: number;
  launcher: Launcher;
  warnings: string[];
  /** The tools that a relay may call again when the daemon died before it answered. */
  repeatableTools: string[];
}

export type GreetingAnswer = Welcome | { answer: "refused"; error: string } | { answer: "leaving" };

/** The daemon's last message to a relay. */
export const LEAVING_METHOD = "$/wavescope/leaving";
export interface Leaving {
  /** After `stop` a relay waits for its client; after `purge` it ends too. */
  reason: "stop" | "purge" | "replaced" | "idle";
  successor?: Launcher | undefined;
}

/** Asks a relay to keep a value for the next daemon. No value drops the key. */
export const KEEP_METHOD = "$/wavescope/keep";
export interface Keep {
  key: string;
  value?: unknown;
}

export function ownInstallation(): Installation {
  return { node: process.execPath, script: packagePath("dist", "daemon.js") };
}

export function environmentThatMatters(): Environment {
  const matters = /^(PATH$|VERDI_HOME$|WAVESCOPE_|WAVEKIT_MCP_)/;
  const entries = Object.entries(process.env).map(([name, value]) => [name.replace(/^Path$/, "PATH"), value] as const);
  return Object.fromEntries(entries.filter(([name]) => matters.test(name)));
}
