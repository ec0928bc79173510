// What one parse may cost.
import { isMainThread } from "node:worker_threads";
import type { ParseState } from "web-tree-sitter";
import type { Lines } from "../../../protocol/lines.ts";
import { runtimeMemory } from "./runtime.ts";

/** Some ten times what a parse needs. */
const BASE_MS = 1500;
const MS_PER_CHARACTER = 0.0015;
/** A worker keeps nobody waiting, and the processor time that it is charged includes that of the other threads. */
const PATIENCE: number = isMainThread ? 1 : 6;
/** Most parses end sooner than this, and never pay for asking the system about processor time. */
const UNMETERED_MS = 50;

/** Trees take some 50 bytes a character, and WebAssembly never gives memory back. */
const MAX_CHARACTERS = 5_000_000;
/** Far deeper than any program, and than the brackets in its strings and comments add up to. */
const MAX_OPEN_BRACKETS = 20_000;
/** By ASCII code: 1 for an opening bracket, −1 for a closing one. */
const DEPTH_STEP: Int8Array = Int8Array.from({ length: 128 }, (_, code) => {
  const char = String.fromCharCode(code);
  return Number("([{".includes(char)) - Number(")]}".includes(char));
});
/** What is ambiguous at every token can take a kilobyte a character. */
const BASE_BYTES = 128 * 2 ** 20;
const BYTES_PER_CHARACTER = 150;

/** The parser reports every hundred steps. */
const MAX_IDLE_REPORTS = 200;
const IDLE_REPORTS_PER_PLACE = 3;

/** The grammar gave up on a text. The message completes "Read by keywords and indentation, because …". */
export class ParseAbandoned extends Error {}

/** Recovery from an error went round in circles. Finding that out is cheap, and the next keystroke may end it. */
export class ParseStalled extends ParseAbandoned {}

export interface ParseLimits {
  isSpent(): boolean;
  /** Throws `ParseAbandoned` once a limit is reached. */
  check(): void;
}

export function countCharacters(lines: Lines): number {
  return lines.reduce((sum, text) => sum + text.length, lines.length);
}

/** Throws `ParseAbandoned` for a text that is not worth starting on. */
export function limitsFor(lines: Lines): ParseLimits {
  const characters = countCharacters(lines);
  if (characters > MAX_CHARACTERS) throw new ParseAbandoned(`it has over ${MAX_CHARACTERS} characters`);
  const time = timeLimit(characters);
  const bytes = Math.max(runtimeMemory().byteLength, BASE_BYTES + characters * BYTES_PER_CHARACTER);
  const isFull = (): boolean => runtimeMemory().byteLength > bytes;
  const check = (): void => {
    if (isFull()) throw new ParseAbandoned(`parsing took over ${Math.round(bytes / 2 ** 20)} MB`);
    time.check();
  };
  return { isSpent: () => isFull() || time.isSpent(), check };
}

/** Tells from the parser's reports that it only revisits places, as Kotlin's can for ever after an error. */
export function watchForStall(): (state: ParseState) => boolean {
  const visited = new Set<number>();
  let idle = 0;
  return ({ currentOffset }) => {
    idle = visited.has(currentOffset) ? idle + 1 : 0;
    visited.add(currentOffset);
    // Closing an error or balancing the tree also stays in one place, for as long as the text before it is large.
    return idle > MAX_IDLE_REPORTS + IDLE_REPORTS_PER_PLACE * visited.size;
  };
}

/** Throws `ParseAbandoned` for a text whose brackets nest too deep. */
export function checkNesting(text: string): void {
  if (text.length <= MAX_OPEN_BRACKETS || countOpenings(text) <= MAX_OPEN_BRACKETS) return;
  for (let at = 0, depth = 0; at < text.length; at++) {
    depth = Math.max(0, depth + DEPTH_STEP[Math.min(text.charCodeAt(at), 127)]!);
    if (depth > MAX_OPEN_BRACKETS) throw new ParseAbandoned(`its brackets nest over ${MAX_OPEN_BRACKETS} deep`);
  }
}

/** Far quicker than following the depth. */
function countOpenings(text: string): number {
  let count = 0;
  for (const bracket of "([{")
    for (let at = text.indexOf(bracket); at >= 0; at = text.indexOf(bracket, at + 1)) count++;
  return count;
}

/** Time spent waiting for a busy processor does not count: both the clock and the processor time must run out. */
function timeLimit(characters: number): ParseLimits {
  const allowed = (BASE_MS + characters * MS_PER_CHARACTER) * PATIENCE;
  let usedBefore: NodeJS.CpuUsage | undefined;
  let nextLook = performance.now() + UNMETERED_MS;
  const isSpent = (): boolean => {
    if (performance.now() < nextLook) return false;
    usedBefore ??= process.cpuUsage();
    const { user, system } = process.cpuUsage(usedBefore);
    const left = allowed - (user + system) / 1000;
    if (left > 0) nextLook = performance.now() + left;
    return left <= 0;
  };
  const check = (): void => {
    if (isSpent()) throw new ParseAbandoned(`parsing took over ${(allowed / 1000).toFixed(1)} s`);
  };
  return { isSpent, check };
}
