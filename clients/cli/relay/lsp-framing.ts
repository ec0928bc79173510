const HEADER_END: string = "\r\n\r\n";
const MAX_HEADER_BYTES: number = 4096;
/** Enough of a long run of noise is kept for a header that has begun at its end. */
const KEPT_NOISE_BYTES: number = 256;

export function lspFrame(message: unknown): string {
  const body = JSON.stringify(message);
  return `Content-Length: ${Buffer.byteLength(body)}${HEADER_END}${body}`;
}

/** Cuts a byte stream into LSP message bodies. After a fault it carries on from the next header. */
export class LspFrameReader {
  private header: Buffer = Buffer.alloc(0);
  private body: { missing: number; parts: Buffer[] } | undefined;
  private isLost: boolean = false;

  constructor(
    private readonly maxBytes: number,
    private readonly onBody: (body: string) => void,
    private readonly onFault: (fault: string) => void,
  ) {}

  push(chunk: Buffer): void {
    let rest = chunk;
    while (rest.length > 0 || this.body?.missing === 0) rest = this.body ? this.readBody(rest) : this.readHeader(rest);
  }

  private readHeader(chunk: Buffer): Buffer {
    const bytes = this.header.length === 0 ? chunk : Buffer.concat([this.header, chunk]);
    const end = bytes.indexOf(HEADER_END);
    if (end < 0) {
      const isNoise = bytes.length > MAX_HEADER_BYTES;
      if (isNoise) this.loseTrack();
      this.header = isNoise ? bytes.subarray(-KEPT_NOISE_BYTES) : bytes;
      return Buffer.alloc(0);
    }
    this.header = Buffer.alloc(0);
    // Not anchored to a line's start: the remains of a broken message may precede it.
    const declared = bytes
      .toString("latin1", 0, end)
      .match(/content-length: *\d+ *(?=\r\n|$)/gi)
      ?.at(-1);
    if (declared === undefined) this.loseTrack();
    else this.expectBody(Number(declared.split(":")[1]));
    return bytes.subarray(end + HEADER_END.length);
  }

  private expectBody(length: number): void {
    this.isLost = false;
    if (length <= this.maxBytes) {
      this.body = { missing: length, parts: [] };
      return;
    }
    // The length may be a lie, so look for the next header and do not wait for that many bytes.
    this.onFault(`A message of ${length} bytes is over the limit of ${this.maxBytes}.`);
    this.isLost = true;
  }

  private readBody(chunk: Buffer): Buffer {
    const body = this.body!;
    const part = chunk.subarray(0, body.missing);
    body.parts.push(part);
    body.missing -= part.length;
    if (body.missing === 0) {
      this.body = undefined;
      this.onBody(Buffer.concat(body.parts).toString("utf8"));
    }
    return chunk.subarray(part.length);
  }

  private loseTrack(): void {
    if (!this.isLost) this.onFault("A message has no valid Content-Length header.");
    this.isLost = true;
  }
}
