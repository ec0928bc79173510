import { isUtf8 } from "node:buffer";
import { UserError } from "../../protocol/errors.ts";

/** One pass over a dump's bytes. */
export interface ByteStream {
  /** Differs between two streams of one dump if the file changed in between. */
  readonly version: string;
  /** The next bytes, valid until the next call; none at the end. */
  next(): Uint8Array;
  close(): void;
}

export const SPACE = 0x20;
export const NEWLINE = 0x0a;
/** Room after the text, so that a reader may look eight bytes ahead from anywhere in it. */
const PADDING = 8;
const MAX_STATEMENT_LENGTH = 32 << 20;

/** VCD has no encoding. Simulators write UTF-8, or VHDL's characters, which are Latin-1. */
export function decodeText(bytes: Buffer): string {
  return bytes.toString(isUtf8(bytes) ? "utf8" : "latin1");
}

/** A sliding view of a stream, in which no word is cut in two. Every byte up to a space counts as white space. */
export class TextWindow {
  bytes: Buffer = Buffer.alloc(PADDING);
  /** Where the whole words end. The byte before it is white space. */
  limit = 0;
  /** The position of `bytes[0]` in the stream. */
  offset = 0;
  /** Where the bytes end. What lies between `limit` and here is the start of a word. */
  length = 0;
  readonly #stream: ByteStream;

  constructor(stream: ByteStream) {
    this.#stream = stream;
  }

  /** Drops the bytes before `from` and reads on. False at the end of the stream. */
  slide(from: number): boolean {
    this.bytes.copyWithin(0, from, this.length);
    this.offset += from;
    this.length -= from;
    this.limit -= from;
    if (this.length > MAX_STATEMENT_LENGTH) {
      throw new UserError(`no statement ends within ${MAX_STATEMENT_LENGTH >> 20} MB of byte ${this.offset}`);
    }
    const chunk = this.#stream.next();
    this.#append(chunk);
    return chunk.length > 0;
  }

  /** Ends the stream's last word, if white space did not. Returns whether it had to. */
  closeLastWord(): boolean {
    if (this.limit === this.length) return false;
    this.#append(Uint8Array.of(NEWLINE));
    return true;
  }

  #append(chunk: Uint8Array): void {
    const start = this.length;
    this.length += chunk.length;
    if (this.length + PADDING > this.bytes.length) {
      const larger = Buffer.alloc(2 * this.length + PADDING);
      this.bytes.copy(larger, 0, 0, start);
      this.bytes = larger;
    }
    this.bytes.set(chunk, start);
    let end = this.length;
    while (end > start && this.bytes[end - 1]! > SPACE) end--;
    if (end > start) this.limit = end;
  }
}
