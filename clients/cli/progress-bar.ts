import type { OnProgress } from "./control-client.ts";
import { grouped, outputWidth, paint } from "./terminal.ts";

const WIDEST_BAR: number = 30;
const CLEAR_LINE = "\r\x1b[K";

/** Draws the work's progress over one line of stderr, and wipes it at the end. A pipe gets nothing. */
export async function withProgressBar<T>(label: string, work: (onProgress: OnProgress) => Promise<T>): Promise<T> {
  const { stderr } = process;
  let isDrawn = false;
  try {
    return await work((done, total) => {
      if (!stderr.isTTY || process.env.TERM === "dumb" || !(total > 0)) return;
      const count = `${grouped(done)}/${grouped(total)}`;
      const width = Math.max(0, Math.min(WIDEST_BAR, outputWidth(stderr) - label.length - count.length - 3));
      const filled = Math.round(width * Math.min(1, done / total));
      const bar = paint("cyan", "━".repeat(filled), stderr) + paint("dim", "─".repeat(width - filled), stderr);
      stderr.write(`${CLEAR_LINE}${label} ${bar} ${count}`);
      isDrawn = true;
    });
  } finally {
    if (isDrawn) stderr.write(CLEAR_LINE);
  }
}
