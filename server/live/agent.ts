import { dirname, isAbsolute, join, resolve } from "node:path";
import type { Settings } from "../../protocol/config/settings.ts";
import { UserError } from "../../protocol/errors.ts";
import { expandHome, realPath, tryStat } from "../../protocol/files.ts";
import type { Environment } from "../../protocol/greeting.ts";
import { workspaceAround, workTreeOf } from "../../protocol/workspace.ts";
import { belongsTo, isInside, pathOfUri } from "../files/paths.ts";
import { AgentCursors, type Cursor } from "./agent-cursors.ts";
import { UNNAMED_SCHEME } from "./editors/open-document.ts";
import { denied, type LiveState } from "./live-state.ts";
import { Services } from "./services.ts";
import type { Snapshot } from "./snapshot.ts";

export interface AgentOptions {
  /** None for a client started in the home directory or the file system's root. */
  root: string | undefined;
  /** The root was named, as with `--root`, so the client's MCP roots do not move it. */
  isRootChosen?: boolean;
  cwd: string;
  settings: Settings;
  environment: Environment;
  /** What its relay kept from earlier daemons, and the way to have more kept. */
  kept?: Record<string, unknown> | undefined;
  keep?(key: string, value: unknown): void;
}

/** One MCP client's view of the live state. */
export class Agent {
  name: string = "agent";
  readonly settings: Settings;
  readonly environment: Environment;
  readonly cursors: AgentCursors;
  private readonly services: Services<Agent> = new Services(this);
  private rootFromClient: string | undefined;

  constructor(
    readonly live: LiveState,
    private readonly options: AgentOptions,
  ) {
    this.settings = options.settings;
    this.environment = options.environment;
    this.cursors = new AgentCursors(this, options);
  }

  get ownRoot(): string | undefined {
    return this.options.root;
  }

  /** Its own workspace, or else that of the most recently active editor. */
  get root(): string | undefined {
    const own = this.rootFromClient ?? this.options.root;
    if (own !== undefined) return own;
    const [editor] = this.live.editors.all;
    const files = editor?.documents.filter(({ spelledPath }) => spelledPath !== undefined) ?? [];
    const active = files.sort((a, b) => b.focusedAt - a.focusedAt)[0];
    if (!active) return editor?.root;
    return editor?.root !== undefined && belongsTo(editor.root, active.path)
      ? editor.root
      : workspaceAround(dirname(active.path));
  }

  get followsRoots(): boolean {
    return !this.options.isRootChosen;
  }

  /** Takes the client's MCP roots: the work tree that it started in if that lies in or around one, else the first. */
  setRoots(paths: string[]): void {
    const roots = paths.map(realPath).filter((path) => tryStat(path)?.isDirectory());
    const tree = workTreeOf(realPath(this.options.cwd));
    const staysInTree = tree !== undefined && roots.some((root) => isInside(root, tree) || belongsTo(tree, root));
    this.rootFromClient = staysInTree ? tree : roots.map(workspaceAround).find(Boolean);
  }

  /** The workspace that a directory is part of: this client's own if it can be. */
  rootAround(directory: string): string | undefined {
    const { root } = this;
    return root !== undefined && belongsTo(root, directory) ? root : workspaceAround(directory);
  }

  requireRoot(): string {
    const { root } = this;
    if (root !== undefined && !tryStat(root)) {
      throw new UserError(
        `The workspace ${root} is gone: the folder was renamed or deleted. Give a directory, or start the client again.`,
      );
    }
    if (root !== undefined) return root;
    throw new UserError(
      `No workspace: this client started in ${this.options.cwd}, and no editor has a project open. Give a directory, or start it with --root.`,
    );
  }

  /** The real path for an absolute path, a `file:` URI or a path relative to the workspace. It need not exist. */
  resolve(given: string): string {
    if (given === "" || given.includes("\0")) throw new UserError(`${JSON.stringify(given)} is not a path.`);
    if (given.startsWith(UNNAMED_SCHEME)) return this.cursors.requireUnnamed(given);
    const plain = /^file:/i.test(given) ? pathOfUri(given) : expandHome(given);
    if (plain === undefined) throw new UserError(`${given} is not the URI of a local file.`);
    const spelled = resolve(isAbsolute(plain) ? plain : join(this.root ?? this.options.cwd, plain));
    const real = realPath(spelled);
    if (this.live.isDenied(spelled) || this.live.isDenied(real)) throw denied(spelled);
    return real;
  }

  read(given: string): Snapshot {
    return this.live.read(this.resolve(given));
  }

  /** The latest cursor in a file, or with none given in the active one. No known cursor is an error. */
  cursor(given?: string): Cursor {
    return this.cursors.require(given === undefined ? undefined : this.resolve(given));
  }

  /** This client's one instance of what `make` makes. Its `dispose`, if any, runs when the client leaves. */
  service<Made extends object>(make: (agent: Agent) => Made): Made {
    return this.services.get(make);
  }

  dispose(): Promise<void> {
    return this.services.dispose();
  }
}
