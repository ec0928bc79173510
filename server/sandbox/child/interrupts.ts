// The bytes that the watchdog's thread shares with Python's.

/** Pyodide raises the signal whose number it finds here, and clears it. */
export const SIGNAL_BYTE = 0;
/** The turn of the run that the daemon last asked to stop. */
export const TURN_BYTE = 1;
export const SIGINT = 2;

/** At once: an ordinary exit would wait for the other thread, which may be blocked or busy for ever. */
export function die(): void {
  process.kill(process.pid, "SIGKILL");
}
