import { timerDelay } from "../../protocol/clock.ts";

/** A daemon that was just started gets this long for its first client, however short the idle time. */
const STARTING_GRACE_MS: number = 5000;

/** Calls `onIdle` once nothing has held the daemon for the idle time. */
export class Lifetime {
  private holders: number = 0;
  private timer: NodeJS.Timeout;

  constructor(
    private readonly idleMs: number,
    private readonly onIdle: () => void,
  ) {
    this.timer = this.countDown(Math.max(idleMs, STARTING_GRACE_MS));
  }

  /** Keeps the daemon alive until `until` resolves. */
  holdUntil(until: Promise<unknown>): void {
    this.holders++;
    clearTimeout(this.timer);
    void until.then(() => {
      if (--this.holders === 0) this.timer = this.countDown(this.idleMs);
    });
  }

  private countDown(ms: number): NodeJS.Timeout {
    return setTimeout(this.onIdle, timerDelay(ms));
  }
}
