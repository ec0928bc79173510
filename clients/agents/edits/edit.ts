/** The name of our entry in every file. */
export const ENTRY_NAME = "wavescope";

/** Something that an edit had to make besides the entry itself, and that goes with it unless it was put to use. */
export interface Made {
  key: string[];
  /** What it holds without our entry, if it is not empty then. */
  value?: unknown;
}

/** What WaveScope adds to one kind of file. Every function throws a `LineError` for a text that it cannot read. */
export interface Edit {
  isPresent(text: string): boolean;
  /** Adds our part or repairs it. Applied to its own result, it changes nothing. */
  apply(text: string, made: readonly Made[]): { text: string; made: Made[] };
  revert(text: string, made: readonly Made[]): string;
}
