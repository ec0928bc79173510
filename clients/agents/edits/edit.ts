import { type ConfigDocument, isEmpty } from "../syntax/document.ts";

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
  /** The file holds nothing else, and goes with our part. */
  ownsFile?: true;
  isPresent(text: string, made?: readonly Made[]): boolean;
  /** Adds our part or repairs it. Applied to its own result, it changes nothing. */
  apply(text: string, made: readonly Made[]): { text: string; made: Made[] };
  revert(text: string, made: readonly Made[]): string;
}

/** The keys on the way to `path`, and `path` itself, that setting something there would have to make. */
export function missingParents(document: ConfigDocument, path: string[]): Made[] {
  const keys = path.map((_, index) => path.slice(0, index + 1));
  for (const key of keys.slice(0, -1)) document.table(key);
  return keys.filter((key) => document.get(key) === undefined).map((key) => ({ key }));
}

export function removeEmptyParents(document: ConfigDocument, made: readonly Made[]): void {
  for (const { key } of made.toSorted((one, other) => other.key.length - one.key.length)) {
    if (isEmpty(document.get(key))) document.remove(key);
  }
}
