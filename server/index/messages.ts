// What the daemon and an index's thread say to each other.
import type { Lines } from "../../protocol/lines.ts";
import type { TaskReply } from "../workers/reply.ts";
import type { Progress } from "./workspace-index.ts";

export type ToIndex =
  | { type: "buffer"; path: string; lines: Lines | undefined }
  | { type: "ask"; id: number; name: string; input: unknown; waitMs: number }
  | { type: "cancel"; id: number }
  | { type: "close" };

export type FromIndex =
  | { type: "reply"; id: number; reply: TaskReply; caveats: string[] }
  | { type: "progress"; progress: Progress }
  | { type: "log"; message: string }
  | { type: "closed" };
