import type { FileHandle } from "node:fs/promises";
import { pipeline } from "node:stream";
import { createGunzip, constants as zlib } from "node:zlib";
import { messageOf, UserError } from "../../../protocol/errors.ts";
import type { Environment } from "../../../protocol/greeting.ts";
import { NO_BYTES } from "../messages.ts";
import { convert, converterFor } from "./conversion.ts";
import { type OpenFile, openRegular, readerOf } from "./files.ts";

/** Gives a session the VCD text of its dumps, whatever their format. */
export class Dumps {
  /** By real path. */
  readonly #converted = new Map<string, { version: string; file: FileHandle }>();
  readonly #environment: Environment;

  constructor(environment: Environment) {
    this.#environment = environment;
  }

  async open(path: string, signal: AbortSignal): Promise<{ file: OpenFile; version: string }> {
    const file = await openRegular(path, "r");
    const { size, mtimeMs, ino } = await file.stat();
    const version = `${ino} ${size} ${mtimeMs}`;
    const converter = converterFor(path);
    if (!converter || size === 0) {
      const read = (await isGzip(file)) ? inflaterOf(file, path) : readerOf(file);
      return { version, file: { read, close: () => file.close() } };
    }
    await file.close();
    if (this.#converted.get(path)?.version !== version) {
      await this.release(path);
      this.#converted.set(path, { version, file: await convert(path, converter, this.#environment, signal) });
    }
    return { version, file: { read: readerOf(this.#converted.get(path)!.file), close: async () => {} } };
  }

  async release(path: string): Promise<void> {
    const converted = this.#converted.get(path);
    this.#converted.delete(path);
    await converted?.file.close();
  }

  async releaseAll(): Promise<void> {
    await Promise.all([...this.#converted.keys()].map((path) => this.release(path)));
  }
}

async function isGzip(file: FileHandle): Promise<boolean> {
  const [first, second] = await readerOf(file)(2);
  return first === 0x1f && second === 0x8b;
}

function inflaterOf(file: FileHandle, path: string): OpenFile["read"] {
  // With this flush a truncated archive gives what it has, like a truncated dump.
  const inflater = createGunzip({ chunkSize: 1 << 20, finishFlush: zlib.Z_SYNC_FLUSH });
  const compressed = file.createReadStream({ start: 0, autoClose: false, highWaterMark: 1 << 18 });
  const chunks = pipeline(compressed, inflater, () => {})[Symbol.asyncIterator]();
  return async () => {
    try {
      return ((await chunks.next()).value as Buffer | undefined) ?? NO_BYTES;
    } catch (error) {
      throw new UserError(`cannot read ${path}: its gzip data is damaged (${messageOf(error)})`);
    }
  };
}
