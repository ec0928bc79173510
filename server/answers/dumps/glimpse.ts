// `zoom` on a dump. It reads a few megabytes of the start and of the end, however large the file is.
import { spawnSync } from "node:child_process";
import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { createGunzip, constants as zlib } from "node:zlib";
import { messageOf, UserError } from "../../../protocol/errors.ts";
import { describeDump, type Glimpse } from "../../waveform/overview.ts";

export interface DumpToView {
  path: string;
  /** As the reply names it. */
  name: string;
  maxChars: number;
  /** The client's, for finding `fst2vcd`. */
  searchPath: string;
}

const MAX_START_BYTES = 16 << 20;
const MAX_END_BYTES = 1 << 20;
const CONVERSION_MS = 10_000;
/** Where an FST file's first block has its last time. */
const FST_END_TIME = 17;

export async function viewDump({ path, name, maxChars, searchPath }: DumpToView): Promise<string> {
  const file = openSync(path, "r");
  try {
    const { size } = fstatSync(file);
    const read = (from: number, length: number): Buffer => {
      const bytes = Buffer.allocUnsafe(Math.min(length, size - from));
      return bytes.subarray(0, readSync(file, bytes, 0, bytes.length, from));
    };
    const heading = `${name}: a waveform dump of ${size < 1e6 ? `${Math.ceil(size / 1e3)} kB` : `${Math.round(size / 1e6)} MB`}`;
    const advice = `To analyse it, call open_session, then run r = open_reader(${JSON.stringify(name)}); get_api_docs("cheatsheet") goes on from there.`;
    const glimpse = /\.fsdb$/i.test(path)
      ? "Only a session converts FSDB."
      : await glimpseOf(path, size, read, searchPath);
    const room = maxChars - heading.length - advice.length;
    return [heading, typeof glimpse === "string" ? glimpse : describeDump(glimpse, room), advice].join("\n");
  } catch (error) {
    throw error instanceof UserError ? new UserError(`Cannot read ${name}: ${error.message}.`) : error;
  } finally {
    closeSync(file);
  }
}

/** A string says why there is nothing to describe. */
async function glimpseOf(
  path: string,
  size: number,
  read: (from: number, length: number) => Buffer,
  searchPath: string,
): Promise<Glimpse | string> {
  if (/\.fst$/i.test(path) && size > 0) return glimpseOfFst(path, read(0, FST_END_TIME + 8), searchPath);
  const start = read(0, MAX_START_BYTES);
  if (start[0] === 0x1f && start[1] === 0x8b) return inflate(start, start.length === size);
  const end = read(Math.max(0, size - MAX_END_BYTES), MAX_END_BYTES);
  return { start, isWhole: start.length === size, lastTime: lastTimeIn(end) };
}

function glimpseOfFst(path: string, head: Buffer, searchPath: string): Glimpse | string {
  const options = { env: { PATH: searchPath }, maxBuffer: MAX_START_BYTES, timeout: CONVERSION_MS, windowsHide: true };
  const { stdout, status } = spawnSync("fst2vcd", [path], options);
  if (!stdout) return "Reading FST needs fst2vcd, which comes with GTKWave, on PATH.";
  if (stdout.length === 0) throw new UserError("fst2vcd gave nothing of it; it may be truncated");
  const hasHeader = head[0] === 0 && head.length === FST_END_TIME + 8;
  return {
    start: stdout,
    isWhole: status === 0,
    lastTime: hasHeader ? `${head.readBigUInt64BE(FST_END_TIME)}` : undefined,
  };
}

async function inflate(compressed: Buffer, isAll: boolean): Promise<Glimpse> {
  const chunks: Buffer[] = [];
  let length = 0;
  try {
    for await (const chunk of createGunzip({ chunkSize: 1 << 20, finishFlush: zlib.Z_SYNC_FLUSH }).end(compressed)) {
      chunks.push(chunk as Buffer);
      length += chunks.at(-1)!.length;
      if (length >= MAX_START_BYTES) break;
    }
  } catch (error) {
    throw new UserError(`its gzip data is damaged (${messageOf(error)})`);
  }
  const [start, isWhole] = [Buffer.concat(chunks), isAll && length < MAX_START_BYTES];
  return { start, isWhole, lastTime: isWhole ? lastTimeIn(start.subarray(-MAX_END_BYTES)) : undefined };
}

/** A code may begin with `#` too, so a time counts only where it does not follow a vector's value. */
function lastTimeIn(end: Buffer): string | undefined {
  const words = end.toString("latin1").split(/\s+/).slice(0, -1);
  const at = words.findLastIndex(
    (word, index) =>
      /^#\d+(\.\d+)?$/.test(word) && !/^[brs]/i.test(isCode(words, index - 1) ? "" : (words[index - 1] ?? "")),
  );
  return words[at]?.slice(1);
}

/** Whether a word that looks like a vector's value is itself the code of one. */
function isCode(words: string[], index: number): boolean {
  let run = 0;
  while (/^[brs]/i.test(words[index - run - 1] ?? "")) run++;
  return run % 2 === 1;
}
