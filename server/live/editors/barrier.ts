const PATIENCE_MS: number = 100;
/** Reloading a buffer runs the other plugins too. */
const WORK_PATIENCE_MS: number = 600;
/** An editor that keeps sending is busy, not stalled, and gets this long in all. */
const MAX_WAIT_MS: number = 2000;

/** A round trip to one editor. When it returns, whatever the editor did before has been applied. */
export class Barrier {
  /** False from an unanswered round trip until the editor answers one. */
  synced: boolean = true;
  private heardAt: number = 0;
  private workingUntil: number = 0;
  private gaveUpAt: number = 0;

  /** `roundTrip` never rejects. */
  constructor(private readonly roundTrip: () => Promise<void>) {}

  heard(): void {
    this.heardAt = performance.now();
  }

  /** Gives the round trip that is starting more time, since it asks for work. */
  expectWork(): void {
    this.workingUntil = performance.now() + WORK_PATIENCE_MS;
  }

  pass(): Promise<void> {
    // A silent editor costs the wait once, not once per call.
    if (!this.synced && this.heardAt < this.gaveUpAt) return Promise.resolve();
    const deadline = performance.now() + MAX_WAIT_MS;
    return new Promise((resolve) => {
      let isAnswered = false;
      const judge = (): void => {
        if (isAnswered) return;
        const left = Math.min(Math.max(this.heardAt + PATIENCE_MS, this.workingUntil), deadline) - performance.now();
        if (left > 0) {
          timer = setTimeout(judgeSoon, left);
          return;
        }
        this.synced = false;
        this.gaveUpAt = performance.now();
        resolve();
      };
      // If it was this process that was busy, the answer is waiting: one turn reads it, the next handles it.
      const judgeSoon = (): void => void setImmediate(() => setImmediate(judge));
      let timer = setTimeout(judgeSoon, PATIENCE_MS);
      void this.roundTrip().then(() => {
        isAnswered = true;
        this.workingUntil = 0;
        this.synced = true;
        clearTimeout(timer);
        resolve();
      });
    });
  }
}
