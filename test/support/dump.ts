import { Dump } from "../../server/waveform/dump.ts";

/** A dump over bytes in memory, which arrive in chunks of the given size. */
export function dumpOf(content, chunkBytes = 1 << 20, journalBytes = 1 << 20) {
  const bytes = Buffer.from(content);
  const warnings = [];
  const progress = { bytesRead: 0 };
  const open = () => {
    progress.bytesRead = 0;
    const next = () => {
      const chunk = bytes.subarray(progress.bytesRead, progress.bytesRead + chunkBytes);
      progress.bytesRead += chunk.length;
      return chunk;
    };
    return { version: "1", next, close() {} };
  };
  const source = { name: "test.vcd", open, warn: (message) => warnings.push(message), checkpoint() {} };
  const dump = new Dump(source, journalBytes);

  /** One signal's samples as plain arrays, integers as bigints without their sign. */
  function load(signal, clock, options = {}) {
    const request = { signal, clock, edge: "falling", unknown: 0, signed: false, ...options };
    const { axes, signals } = dump.sample([request], options.maxBytes ?? 2 ** 28);
    return { times: [...axes[0].times], cycles: [...axes[0].cycles], values: valuesOf(signals[0]) };
  }
  return {
    dump,
    warnings,
    progress,
    load,
    changes: (signal, options) => load(signal, signal, { edge: "change", ...options }),
  };
}

function valuesOf(samples) {
  if (samples.kind === "real") return [...samples.numbers];
  if (samples.kind === "string") return Array.from(samples.indices, (index) => samples.strings[index]);
  const { bytes, size } = samples;
  return Array.from({ length: bytes.length / size }, (_, row) => {
    const digits = Buffer.from(bytes.subarray(row * size, (row + 1) * size)).reverse();
    return BigInt(`0x${digits.toString("hex")}`);
  });
}
