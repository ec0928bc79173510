import { tmpdir } from "node:os";
import * as z from "zod";

const count = (fallback: number, least: number = 1): z.ZodDefault<z.ZodInt> => z.int().min(least).default(fallback);
const globs = (fallback: string[]): z.ZodDefault<z.ZodArray<z.ZodString>> =>
  z.array(z.string().min(1)).default(fallback);

export const settingsSchema = z.object({
  limits: z
    .object({
      reply_max_chars: count(40_000, 1000),
      max_sessions: count(5),
      run_timeout_sec: z.number().positive().default(120),
      output_max_chars: count(500),
      result_preview_items: count(30),
      session_memory_mb: count(2048, 64),
    })
    .prefault({}),
  file_access: z
    .object({
      read_enabled: z.boolean().default(false),
      write_enabled: z.boolean().default(false),
      read_allowed_paths: globs([`${tmpdir()}/**`]),
      write_allowed_paths: globs([`${tmpdir()}/**`]),
    })
    .prefault({}),
  workspace: z.object({ deny: globs([]), scan_max_files: count(5000), graph_max_files: count(100_000) }).prefault({}),
  daemon: z.object({ idle_exit_sec: z.number().min(0).default(600), cache_max_mb: count(512, 0) }).prefault({}),
  http: z
    .object({
      enabled: z.boolean().default(false),
      port: z.int().min(0).max(65535).default(7683),
      session_idle_sec: z.number().positive().default(1800),
    })
    .prefault({}),
  log: z
    .object({ file: z.string().default(""), level: z.enum(["DEBUG", "INFO", "WARNING", "ERROR"]).default("INFO") })
    .prefault({}),
});

export type Settings = z.infer<typeof settingsSchema>;

/** The sections that the daemon fixes at its start. The others belong to the client that brought them. */
export const SHARED_SECTIONS = ["workspace", "daemon", "http", "log"] as const;
export type SharedSettings = Pick<Settings, (typeof SHARED_SECTIONS)[number]>;
