import { type FSWatcher, watch } from "node:fs";
import { basename, dirname } from "node:path";

/** A write is often a truncation and then the text, and an editor announces its own save a moment after it. */
const SETTLE_MS: number = 40;

/** Calls back soon after any of one editor's files changes. Answers never rely on it: each checks the disk itself. */
export class DiskWatch {
  private readonly watchers: Map<string, FSWatcher> = new Map();
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly onChange: () => void) {}

  /** Through its folder, since many programs write a file by replacing it. */
  add(path: string): void {
    this.remove(path);
    try {
      const watcher = watch(dirname(path), { persistent: false }, (_type, name) => {
        if (name === null || name === basename(path)) this.changed();
      });
      watcher.on("error", () => this.remove(path));
      this.watchers.set(path, watcher);
    } catch {
      // The folder does not exist yet, or no watches are left.
    }
  }

  remove(path: string): void {
    this.watchers.get(path)?.close();
    this.watchers.delete(path);
  }

  private changed(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.onChange();
    }, SETTLE_MS).unref();
  }
}
