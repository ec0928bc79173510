import { onTestFinished } from "vitest";
import { createScratch } from "./scratch.ts";

/** A scratch user whose clients and daemon end with the running test. */
export function scratchForTest(files, options) {
  const scratch = createScratch(files, options);
  onTestFinished(() => scratch.close());
  return scratch;
}
