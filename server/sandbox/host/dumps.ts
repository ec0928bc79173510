import { execFile } from "node:child_process";
import { constants } from "node:fs";
import { access, type FileHandle, mkdtemp, open, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, extname, join } from "node:path";
import { pipeline } from "node:stream";
import { promisify } from "node:util";
import { createGunzip, constants as zlib } from "node:zlib";
import { messageOf, UserError } from "../../../protocol/errors.ts";
import type { Environment } from "../../../protocol/greeting.ts";
import { NO_BYTES, SessionError } from "../messages.ts";
import { type OpenFile, openRegular, readerOf } from "./files.ts";

interface Converter {
  program: string;
  howToGet: string;
}

/** By extension. Both take `INPUT -o OUTPUT`. */
const CONVERTERS: Record<string, Converter> = {
  ".fst": { program: "fst2vcd", howToGet: "It comes with GTKWave; put it on PATH." },
  ".fsdb": { program: "fsdb2vcd", howToGet: "It comes with Verdi; put it on PATH, or set VERDI_HOME." },
};

/** Gives a session the VCD text of its dumps, whatever their format. */
export class Dumps {
  /** By real path. Each file is already deleted, so that it vanishes with its descriptor whatever happens. */
  readonly #converted = new Map<string, { version: string; file: FileHandle }>();
  readonly #environment: Environment;

  constructor(environment: Environment) {
    this.#environment = environment;
  }

  async open(path: string, signal: AbortSignal): Promise<{ file: OpenFile; version: string }> {
    const file = await openRegular(path, "r");
    const { size, mtimeMs, ino } = await file.stat();
    const version = `${ino} ${size} ${mtimeMs}`;
    const converter = CONVERTERS[extname(path).toLowerCase()];
    if (!converter || size === 0) {
      const read = (await isGzip(file)) ? inflaterOf(file, path) : readerOf(file);
      return { version, file: { read, close: () => file.close() } };
    }
    await file.close();
    if (this.#converted.get(path)?.version !== version) {
      await this.release(path);
      this.#converted.set(path, { version, file: await this.#convert(path, converter, signal) });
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

  async #convert(path: string, converter: Converter, signal: AbortSignal): Promise<FileHandle> {
    const program = await this.#find(converter, path);
    const folder = await mkdtemp(join(tmpdir(), "wavescope-dump-"));
    try {
      const output = join(folder, "dump.vcd");
      const env = { ...process.env, ...this.#environment };
      await promisify(execFile)(program, [path, "-o", output], { cwd: folder, env, signal, killSignal: "SIGKILL" });
      const file = await open(output);
      if (!signal.aborted) return file;
      await file.close();
      throw signal.reason;
    } catch (error) {
      const said = (error as { stderr?: string }).stderr?.trim() || messageOf(error);
      throw new UserError(`${converter.program} could not convert ${path}; it may be truncated: ${said.slice(0, 500)}`);
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  }

  async #find({ program, howToGet }: Converter, path: string): Promise<string> {
    const { PATH = "", VERDI_HOME } = this.#environment;
    for (const folder of [...PATH.split(delimiter), VERDI_HOME && join(VERDI_HOME, "bin")]) {
      const candidate = folder && join(folder, process.platform === "win32" ? `${program}.exe` : program);
      if (candidate && (await isExecutable(candidate))) return candidate;
    }
    throw new SessionError(
      "FileNotFoundError",
      `${path} needs the converter ${program}, which is missing. ${howToGet}`,
    );
  }
}

function isExecutable(path: string): Promise<boolean> {
  return access(path, constants.X_OK).then(
    () => true,
    () => false,
  );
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
