import { appendFileSync, mkdirSync, renameSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { Settings } from "../../protocol/config/settings.ts";
import { defaultLogPath, stateDirectory } from "../../protocol/config/state-directory.ts";

/** Only `debug` may be given source text. */
export interface Log {
  debug(message: string): void;
  info(message: string): void;
  warn(message: string): void;
  error(message: string, cause?: unknown): void;
}

type Level = Settings["log"]["level"];

const LEVELS: readonly Level[] = ["DEBUG", "INFO", "WARNING", "ERROR"];
/** The file and one older file are kept, each up to this size. */
const MAX_LOG_BYTES: number = 2 * 2 ** 20;
const MAX_ENTRY_CHARS: number = 20_000;

export class FileLog implements Log {
  readonly path: string;

  constructor(private readonly settings: Settings["log"]) {
    this.path = settings.file === "" ? defaultLogPath() : resolve(stateDirectory(), settings.file);
  }

  debug(message: string): void {
    this.write("DEBUG", message);
  }

  info(message: string): void {
    this.write("INFO", message);
  }

  warn(message: string): void {
    this.write("WARNING", message);
  }

  error(message: string, cause?: unknown): void {
    this.write("ERROR", cause === undefined ? message : `${message}: ${cause instanceof Error ? cause.stack : cause}`);
  }

  private write(level: Level, message: string): void {
    if (LEVELS.indexOf(level) < LEVELS.indexOf(this.settings.level)) return;
    try {
      const size = statSync(this.path, { throwIfNoEntry: false })?.size;
      if (size === undefined && this.settings.file !== "") mkdirSync(dirname(this.path), { recursive: true });
      if (size !== undefined && size > MAX_LOG_BYTES) renameSync(this.path, `${this.path}.1`);
      const entry = `${new Date().toISOString()} ${level} ${message.slice(0, MAX_ENTRY_CHARS)}\n`;
      appendFileSync(this.path, entry, { mode: 0o600 });
    } catch {
      // A full disk must not cost an answer.
    }
  }
}
