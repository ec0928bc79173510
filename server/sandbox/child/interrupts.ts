// The bytes that the two threads of a session's process share.

/** Pyodide raises the signal whose number it finds here, and clears it. */
export const SIGNAL_BYTE = 0;
/** The turn of the run that the daemon last asked to stop. */
export const TURN_BYTE = 1;
export const SIGINT = 2;
