// What `setup` wrote, kept so that `uninstall` can leave no trace. This is the user's data, not cache: every later
// release must open every earlier format. test/fixtures/setup/ keeps a sample of each.
import { readFileSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import { isRunning } from "../../protocol/config/presence.ts";
import { prepareStateDirectory, runDirectory, stateDirectory } from "../../protocol/config/state-directory.ts";
import { codeOf, messageOf, UserError } from "../../protocol/errors.ts";
import { replaceFile, statIfPresent } from "./config-file.ts";

const FORMAT = 1;
const LOCK_STALE_MS: number = 30_000;

const writtenSchema = z.looseObject({
  /** The id of an agent client or an editor, or `instructions`. A client's other parts are like `codex hooks`. */
  owner: z.string(),
  path: z.string(),
  /** Absent from the user's own files. */
  workspace: z.string().optional(),
  /** The real path of the file, if there was none before. */
  created: z.string().optional(),
  made: z.array(z.object({ key: z.array(z.string()), value: z.unknown().optional() })),
  /** Where removing the entry does not give the original layout: the splice that does, for the text of this digest. */
  layout: z.object({ sha256: z.string(), start: z.int(), end: z.int(), text: z.string() }).optional(),
});
const recordSchema = z.looseObject({
  format: z.literal(FORMAT),
  files: z.array(writtenSchema),
  /** The folders that `setup` created. */
  folders: z.array(z.string()),
});

export type Written = z.infer<typeof writtenSchema>;

export const recordPath = (): string => join(stateDirectory(), "setup.json");

export class SetupRecord {
  private readonly content: z.infer<typeof recordSchema> = readRecord();

  get files(): readonly Written[] {
    return this.content.files;
  }

  find(owner: string, path: string): Written | undefined {
    return this.files.find((file) => file.owner === owner && file.path === path);
  }

  /** Call it before writing the file: an entry that was recorded and never written does no harm. */
  remember(written: Written, folders: string[]): void {
    const earlier = this.find(written.owner, written.path);
    this.content.files = earlier ? this.files.with(this.files.indexOf(earlier), written) : [...this.files, written];
    this.content.folders = [...new Set([...this.content.folders, ...folders])];
    this.save();
  }

  /** Also removes the folders that `setup` created and that are now empty. */
  forget(written: Written): void {
    // Of several parts in one file, the first knows how the file was without any of them.
    const heir = this.files.slice(this.files.indexOf(written) + 1).find(({ path }) => path === written.path);
    if (heir) Object.assign(heir, { created: written.created ?? heir.created, layout: written.layout ?? heir.layout });
    this.content.files = this.files.filter((file) => file !== written);
    const deepestFirst = this.content.folders.toSorted((one, other) => other.length - one.length);
    this.content.folders = deepestFirst.filter((folder) => !removeIfEmpty(folder));
    this.save();
  }

  private save(): void {
    if (this.files.length === 0) rmSync(recordPath(), { force: true });
    else replaceFile(recordPath(), Buffer.from(`${JSON.stringify(this.content, null, 2)}\n`));
  }
}

/** Whether the folder is gone. */
export function removeIfEmpty(folder: string): boolean {
  try {
    rmdirSync(folder);
    return true;
  } catch (error) {
    return codeOf(error) === "ENOENT";
  }
}

/** Runs `change` while no other `setup` or `uninstall` of this user does. */
export async function withRecordLocked<T>(change: (record: SetupRecord) => T): Promise<T> {
  prepareStateDirectory();
  const lock = join(runDirectory(), "setup.lock");
  while (!tryLock(lock)) await sleep(25);
  try {
    return change(new SetupRecord());
  } finally {
    rmSync(lock, { force: true });
  }
}

function tryLock(lock: string): boolean {
  try {
    writeFileSync(lock, String(process.pid), { flag: "wx" });
    return true;
  } catch (error) {
    if (codeOf(error) !== "EEXIST") throw error;
  }
  try {
    const holder = Number(readFileSync(lock, "utf8"));
    const age = Date.now() - (statIfPresent(lock)?.mtimeMs ?? Date.now());
    if (age > LOCK_STALE_MS || (holder > 0 && !isRunning(holder))) rmSync(lock);
  } catch (error) {
    if (codeOf(error) !== "ENOENT") throw error;
  }
  return false;
}

function readRecord(): z.infer<typeof recordSchema> {
  const path = recordPath();
  if (!statIfPresent(path)) return { format: FORMAT, files: [], folders: [] };
  let content: { format?: unknown } | null = null;
  try {
    content = JSON.parse(readFileSync(path, "utf8"));
    return recordSchema.parse(content);
  } catch (error) {
    if (Number(content?.format) > FORMAT)
      throw new UserError(`${path} was written by a newer WaveScope. Use that one.`);
    const reason = error instanceof z.ZodError ? z.prettifyError(error).replace(/\s+/g, " ") : messageOf(error);
    throw new UserError(
      `The record of earlier set-ups, ${path}, cannot be read (${reason}). Mend or delete it. ` +
        "Without it, uninstall finds only this repository's entries and your own, and leaves emptied files behind.",
    );
  }
}
