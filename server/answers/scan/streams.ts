import { randomUUID } from "node:crypto";
import { messageOf, UserError } from "../../../protocol/errors.ts";
import type { FilePosition } from "../../zoom/directory/positions.ts";
import type { Call } from "../call.ts";
import type { DirectoryPositions } from "./directory-answers.ts";

const EXPIRY_MS: number = 5 * 60_000;
const MAX_RUNNING_STREAMS: number = 20;

interface Progress {
  done: number;
  total: number;
}

export type Poll =
  | { peaks: FilePosition[]; more: boolean; complete: boolean; progress: Progress; truncated: boolean }
  | { error: string; complete: true };

interface Stream {
  batchSize: number;
  progress: Progress;
  /** Its positions are those not handed out yet. */
  outcome?: DirectoryPositions | { error: string };
  caveats: Set<string>;
  work: AbortController;
  expiry: NodeJS.Timeout;
}

export const streamsOf = (): Streams => new Streams();

/** One agent's scans in the background. */
export class Streams {
  private readonly open: Map<string, Stream> = new Map();

  start(scan: (options: Omit<Call, "agent">) => Promise<DirectoryPositions>, batchSize: number): string {
    if ([...this.open.values()].filter(({ outcome }) => !outcome).length >= MAX_RUNNING_STREAMS) {
      throw new UserError(
        `${MAX_RUNNING_STREAMS} streams are running already. Wait for one, or end one with stream_close.`,
      );
    }
    const id = randomUUID();
    const expiry = setTimeout(() => this.close(id), EXPIRY_MS).unref();
    const stream: Stream = {
      batchSize,
      progress: { done: 0, total: 0 },
      caveats: new Set(),
      work: new AbortController(),
      expiry,
    };
    this.open.set(id, stream);
    const progress = (done: number, total: number): void => {
      stream.progress = { done, total };
    };
    void scan({ signal: stream.work.signal, progress, caveats: stream.caveats })
      .catch((error: unknown) => ({ error: messageOf(error) }))
      .then((outcome) => {
        stream.outcome = outcome;
      });
    return id;
  }

  /** Adds the scan's caveats to `caveats`. */
  poll(id: string, caveats?: Set<string>): Poll {
    const stream = this.open.get(id);
    if (!stream) {
      throw new UserError(
        `Unknown stream ${JSON.stringify(id)}: it was closed, not polled for five minutes, or lost in a restart. Call stream_start again.`,
      );
    }
    stream.expiry.refresh();
    for (const caveat of stream.caveats) caveats?.add(caveat);
    const { outcome, progress } = stream;
    if (!outcome) return { peaks: [], more: true, complete: false, progress, truncated: false };
    if ("error" in outcome) return { error: outcome.error, complete: true };
    const peaks = outcome.positions.splice(0, stream.batchSize);
    const more = outcome.positions.length > 0;
    return { peaks, more, complete: !more, progress, truncated: outcome.truncated };
  }

  close(id: string): void {
    const stream = this.open.get(id);
    this.open.delete(id);
    clearTimeout(stream?.expiry);
    stream?.work.abort();
  }

  dispose(): void {
    for (const id of [...this.open.keys()]) this.close(id);
  }
}
