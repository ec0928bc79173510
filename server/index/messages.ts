// What the daemon and a repository's thread say to each other.
import type { LineDelta } from "../text/line-delta.ts";
import type { TaskReply } from "../workers/reply.ts";
import type { IndexOptions, Progress } from "./workspace-index.ts";

export type ToIndex =
  | { type: "open"; options: IndexOptions }
  | { type: "buffer"; root: string; path: string; delta: LineDelta | undefined }
  | { type: "ask"; root: string; id: number; name: string; input: unknown; waitMs: number }
  | { type: "cancel"; id: number }
  | { type: "close"; root: string };

export type FromIndex =
  | { type: "reply"; id: number; reply: TaskReply; caveats: string[] }
  | { type: "progress"; root: string; progress: Progress }
  | { type: "log"; root: string; message: string }
  /** After the last index has closed, and the cache is written. */
  | { type: "closed" };
