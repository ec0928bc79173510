import { ChangeLog, LogPlayer, type Reserve } from "./change-log.ts";
import type { HeaderScope, Variable } from "./header.ts";
import type { Sampler } from "./sampler.ts";
import type { ScanReport } from "./scanner.ts";

/** More would not stay in the processor's cache, and would slow the pass that fills them. */
const MAX_LOGS = 4096;
const TIMES_PER_CHECKPOINT = 1 << 12;

/**
 * The changes that one pass saw of the signals near those that it was made for. Scripts tend to use one signal before
 * they ask for its neighbour, which then costs no second pass. When room runs out, the farthest signals go.
 */
export class Journal {
  /** By code, the nearest first. */
  readonly logs = new Map<string, ChangeLog>();
  readonly #kept: ChangeLog[] = [];
  #bytesLeft: number;

  /** `candidates` come nearest first. */
  constructor(candidates: Iterable<Variable>, maxBytes: number) {
    this.#bytesLeft = maxBytes;
    const reserve: Reserve = (log, bytes) => this.#reserve(log, bytes);
    for (const { code, type } of candidates) {
      if (this.logs.size === MAX_LOGS) break;
      // A log would not tell an event's firing from a checkpoint's mention of it.
      if (!this.logs.has(code) && type !== "event") this.logs.set(code, new ChangeLog(reserve));
    }
    this.#kept.push(...this.logs.values());
  }

  /** Does for `sampler` what a scan would, given the report of the one that was logged. False if too little is here. */
  replay(sampler: Sampler, logged: ScanReport, checkpoint: () => void): boolean {
    const tracks = sampler.tracks();
    if (!tracks.every(({ code }) => this.logs.get(code)?.isDropped === false)) return false;
    const players = tracks.map((track) => new LogPlayer(this.logs.get(track.code)!, track));
    // A pass that ended early may have seen only some of its last time's changes.
    const end = logged.isWhole ? Number.POSITIVE_INFINITY : Number(logged.lastTime);
    for (let time = 0, played = 0; time < end; played++) {
      if (played % TIMES_PER_CHECKPOINT === 0) {
        checkpoint();
        if (sampler.isSatisfied()) return true;
      }
      let next = end;
      for (let at = 0; at < players.length; at++) {
        const player = players[at]!;
        while (player.time === time) player.playEntry();
        if (player.time < next) next = player.time;
      }
      sampler.finishTime(time);
      time = Math.min(next, sampler.nextTime());
    }
    return logged.isWhole || sampler.isSatisfied();
  }

  #reserve(log: ChangeLog, bytes: number): void {
    while (this.#bytesLeft < bytes && !log.isDropped) {
      const farthest = this.#kept.pop()!;
      this.#bytesLeft += farthest.bytes.length;
      farthest.drop();
    }
    if (!log.isDropped) this.#bytesLeft -= bytes;
  }
}

/**
 * The wanted variables, the rest of their scopes, and with `goesFar` the other scopes. Those are declared depth first,
 * so the ones declared nearby are children, siblings and parents.
 */
export function* nearestFirst(scopes: HeaderScope[], wanted: Variable[], goesFar: boolean): Iterable<Variable> {
  yield* wanted;
  const reached = new Set(wanted.map(({ scope }) => scope));
  for (const index of reached) {
    yield* scopes[index]!.variables;
    for (const neighbour of [index + 1, index - 1]) if (goesFar && scopes[neighbour]) reached.add(neighbour);
  }
}
