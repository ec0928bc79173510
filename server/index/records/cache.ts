// A repository's records, kept between daemons. It only ever saves time: any fault means parsing again.
// A file is a run of frames, each a length, a SHA-1 of its content, and a V8-serialised `Frame`. New ones are appended.

import { createHash, randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { type FileHandle, mkdir, open, readdir, rename, rm, stat, utimes } from "node:fs/promises";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { codeOf, messageOf } from "../../../protocol/errors.ts";
import { workTreeOf } from "../../../protocol/workspace.ts";
import { relativePath, repositoryOf } from "../../files/paths.ts";
import type { FileRecord } from "./record.ts";

export interface CacheOptions {
  readonly directory: string;
  /** For all workspaces together. */
  readonly maxBytes: number;
  /** What records depend on besides the files: the build's hash. */
  readonly build: string;
}

/** A version of a file, or further stamps for the earlier one that has `digest`. */
export interface CacheEntry {
  readonly file: string;
  readonly stamps: readonly string[];
  readonly record?: FileRecord;
  readonly digest?: string | undefined;
}

interface Frame {
  readonly build: string;
  readonly graphSha: string | undefined;
  readonly entries: readonly CacheEntry[];
}

const FILES_PER_FRAME: number = 500;
const LENGTH_BYTES: number = 4;
const HEADER_BYTES: number = LENGTH_BYTES + 20;
const OWN_FILE: RegExp = /^[0-9a-f]{40}\.graph/;
const PARTIAL: string = ".partial";
/** No write takes this long, so an older partial file is a killed daemon's. */
const ABANDONED_MS: number = 10 * 60_000;

/** The same for the work trees of one repository, which hold mostly the same files. */
export function cacheKeyOf(root: string): string {
  const tree = workTreeOf(root);
  const place = tree === undefined ? root : `${repositoryOf(tree) ?? tree}\0${relativePath(tree, root)}`;
  return createHash("sha1").update(place).digest("hex");
}

export class RecordCache {
  private readonly path: string;
  private savedSha: string | undefined;

  constructor(
    root: string,
    private readonly options: CacheOptions,
    private readonly log: (message: string) => void,
  ) {
    this.path = join(options.directory, `${cacheKeyOf(root)}.graph`);
  }

  get exists(): boolean {
    return existsSync(this.path);
  }

  /** As much as is sound. */
  async load(): Promise<{ entries: CacheEntry[]; graphSha: string | undefined; isWhole: boolean }> {
    const entries: CacheEntry[] = [];
    let [file, isWhole]: [FileHandle | undefined, boolean] = [undefined, this.options.maxBytes === 0];
    if (isWhole) return { entries, graphSha: undefined, isWhole };
    try {
      file = await open(this.path);
      let left = (await file.stat()).size;
      do {
        const { frame, bytes } = await readFrame(file, left);
        if (frame.build !== this.options.build) throw new Error("it is from another build");
        entries.push(...frame.entries);
        this.savedSha = frame.graphSha;
        left -= bytes;
      } while (left > 0);
      isWhole = true;
      await utimes(this.path, new Date(), new Date()).catch(() => {});
    } catch (error) {
      this.log(`Rebuilding the cache: ${codeOf(error) === "ENOENT" ? "there is none yet" : messageOf(error)}`);
    } finally {
      await file?.close();
    }
    return { entries, graphSha: this.savedSha, isWhole };
  }

  /**
   * Appends to the file, or replaces it, whole or not at all, and says whether it did. Of a workspace too large for
   * the limit, as much as fits is kept.
   */
  async write(entries: readonly CacheEntry[], graphSha: string | undefined, replaces: boolean): Promise<boolean> {
    const { directory, maxBytes, build } = this.options;
    if (maxBytes === 0 || (entries.length === 0 && graphSha === this.savedSha && !replaces)) return true;
    const target = replaces ? `${this.path}.${randomUUID()}${PARTIAL}` : this.path;
    let [file, before]: [FileHandle | undefined, number] = [undefined, 0];
    try {
      await mkdir(directory, { recursive: true, mode: 0o700 });
      file = await open(target, "a", 0o600);
      before = (await file.stat()).size;
      if (before === 0 && !replaces) throw new Error("it was removed");
      for (let start = 0, room = maxBytes - before; start === 0 || start < entries.length; start += FILES_PER_FRAME) {
        const bytes = encode({ build, graphSha, entries: entries.slice(start, start + FILES_PER_FRAME) });
        room -= bytes.length;
        if (room < 0) break;
        await file.appendFile(bytes);
      }
      await file.close();
      if (replaces) await rename(target, this.path);
      this.savedSha = graphSha;
      await this.evict();
      return true;
    } catch (error) {
      this.log(`The cache was not written: ${messageOf(error)}`);
      await file?.truncate(before).catch(() => {});
      await file?.close().catch(() => {});
      if (before === 0) await rm(target, { force: true }).catch(() => {});
      return false;
    }
  }

  /** The least recently used go first. */
  private async evict(): Promise<void> {
    const { directory, maxBytes } = this.options;
    const paths = (await readdir(directory)).filter((name) => OWN_FILE.test(name)).map((name) => join(directory, name));
    const found = await Promise.all(paths.map(async (path) => ({ path, stats: await stat(path).catch(() => {}) })));
    const files = found.flatMap(({ path, stats }) =>
      stats?.isFile() ? { path, size: stats.size, used: stats.mtimeMs } : [],
    );
    let room = maxBytes;
    for (const { path, size, used } of files.sort((a, b) => b.used - a.used)) {
      const isPartial = path.endsWith(PARTIAL);
      if (!isPartial) room -= size;
      if (isPartial ? Date.now() - used > ABANDONED_MS : room < 0) await rm(path, { force: true });
    }
  }
}

function encode(frame: Frame): Buffer {
  const content = serialize(frame);
  const length = Buffer.alloc(LENGTH_BYTES);
  length.writeUInt32LE(content.length);
  return Buffer.concat([length, checksum(content), content]);
}

async function readFrame(file: FileHandle, left: number): Promise<{ frame: Frame; bytes: number }> {
  const next = async (length: number): Promise<Buffer> => {
    const read = length > left ? undefined : await file.read(Buffer.allocUnsafeSlow(length), 0, length, null);
    if (read?.bytesRead !== length) throw new Error("it is truncated");
    return read.buffer;
  };
  const header = await next(HEADER_BYTES);
  const content = await next(header.readUInt32LE());
  if (!checksum(content).equals(header.subarray(LENGTH_BYTES))) throw new Error("it is damaged");
  return { frame: deserialize(content) as Frame, bytes: HEADER_BYTES + content.length };
}

function checksum(content: Buffer): Buffer {
  return createHash("sha1").update(content).digest();
}
