// What was read of a workspace's files, kept between daemons. It only ever saves time: any fault means parsing again.
// A file is a run of frames, each a length, a SHA-1 of its content, and a V8-serialised `Frame`.

import { createHash, randomUUID } from "node:crypto";
import { type FileHandle, mkdir, open, readdir, rename, rm, stat, utimes } from "node:fs/promises";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { codeOf, messageOf } from "../../../protocol/errors.ts";
import { workTreeOf } from "../../../protocol/workspace.ts";
import { relativePath, repositoryOf } from "../../files/paths.ts";
import type { Reading } from "./record.ts";

export interface CacheOptions {
  readonly directory: string;
  /** For all workspaces together. */
  readonly maxBytes: number;
  /** What readings depend on besides the files: the build's hash. */
  readonly build: string;
}

interface Cached {
  readonly readings: Map<string, Reading>;
  readonly graphSha: string | undefined;
}

interface Frame {
  readonly build: string;
  readonly graphSha: string | undefined;
  readonly readings: [string, Reading][];
  readonly isLast: boolean;
}

const FILES_PER_FRAME: number = 500;
const LENGTH_BYTES: number = 4;
const HEADER_BYTES: number = LENGTH_BYTES + 20;
const OWN_FILE: RegExp = /^[0-9a-f]{40}\.graph/;
const PARTIAL: string = ".partial";
/** No write takes this long, so an older partial file is a killed daemon's. */
const ABANDONED_MS: number = 10 * 60_000;

export class GraphCache {
  private readonly path: string;

  constructor(
    root: string,
    private readonly options: CacheOptions,
    private readonly log: (message: string) => void,
  ) {
    // The work trees of a repository hold mostly the same files, so they share one cache.
    const tree = workTreeOf(root);
    const place = tree === undefined ? root : `${repositoryOf(tree) ?? tree}\0${relativePath(tree, root)}`;
    this.path = join(options.directory, `${createHash("sha1").update(place).digest("hex")}.graph`);
  }

  /** As much as is sound. */
  async load(): Promise<Cached & { isWhole: boolean }> {
    const cached = { readings: new Map<string, Reading>(), graphSha: undefined as string | undefined, isWhole: false };
    if (this.options.maxBytes === 0) return cached;
    let file: FileHandle | undefined;
    try {
      file = await open(this.path);
      const { size } = await file.stat();
      while (!cached.isWhole) {
        const frame = await readFrame(file, size);
        if (frame.build !== this.options.build) throw new Error("it is from another build");
        for (const [name, reading] of frame.readings) cached.readings.set(name, reading);
        Object.assign(cached, { graphSha: frame.graphSha, isWhole: frame.isLast });
      }
      await utimes(this.path, new Date(), new Date()).catch(() => {});
    } catch (error) {
      this.log(`Rebuilding the cache: ${codeOf(error) === "ENOENT" ? "there is none yet" : messageOf(error)}`);
    } finally {
      await file?.close();
    }
    return cached;
  }

  /** Replaces the file whole or not at all. Of a workspace too large for the limit, as much as fits is kept. */
  async save({ readings, graphSha }: Cached): Promise<void> {
    const { directory, maxBytes, build } = this.options;
    if (maxBytes === 0) return;
    const partial = `${this.path}.${randomUUID()}${PARTIAL}`;
    const entries = [...readings];
    let file: FileHandle | undefined;
    try {
      await mkdir(directory, { recursive: true, mode: 0o700 });
      file = await open(partial, "w", 0o600);
      for (let start = 0, room = maxBytes; start === 0 || start < entries.length; start += FILES_PER_FRAME) {
        const end = start + FILES_PER_FRAME;
        const bytes = encode({ build, graphSha, readings: entries.slice(start, end), isLast: end >= entries.length });
        room -= bytes.length;
        if (room < 0) break;
        await file.appendFile(bytes);
      }
      await file.close();
      await rename(partial, this.path);
      await this.evict();
    } catch (error) {
      this.log(`The cache was not written: ${messageOf(error)}`);
      await file?.close().catch(() => {});
      await rm(partial, { force: true }).catch(() => {});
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

async function readFrame(file: FileHandle, fileSize: number): Promise<Frame> {
  const next = async (length: number): Promise<Buffer> => {
    const read = length > fileSize ? undefined : await file.read(Buffer.allocUnsafeSlow(length), 0, length, null);
    if (read?.bytesRead !== length) throw new Error("it is truncated");
    return read.buffer;
  };
  const header = await next(HEADER_BYTES);
  const content = await next(header.readUInt32LE());
  if (!checksum(content).equals(header.subarray(LENGTH_BYTES))) throw new Error("it is damaged");
  return deserialize(content) as Frame;
}

function checksum(content: Buffer): Buffer {
  return createHash("sha1").update(content).digest();
}
