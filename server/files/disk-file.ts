import { readFileSync, type Stats, statSync } from "node:fs";
import { encodingOf } from "../../protocol/encoding.ts";
import { codeOf, messageOf, UserError } from "../../protocol/errors.ts";
import type { Lines } from "../../protocol/lines.ts";
import { sameAsciiLines, sameLines } from "../text/compare.ts";
import { decodeLines } from "./decode.ts";

export const MAX_FILE_BYTES: number = 32 * 2 ** 20;

export class MissingFileError extends UserError {}

/** What identifies one version of a file without reading it. */
export function stampOf(stats: Stats): string {
  return `${stats.ino}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}`;
}

/**
 * File times advance in ticks, so a second write in the tick of the first can leave the stamp as it was.
 * A stamp can be trusted only if the file was read after that tick had passed.
 */
export function isSettled(stats: Stats, readAt: number): boolean {
  const countsWholeSeconds = stats.ctimeMs % 1000 === 0;
  return readAt - stats.ctimeMs > (countsWholeSeconds ? 2500 : 50);
}

interface DiskText {
  stamp: string | undefined;
  bytes: number;
  decoded: Lines;
  /** It is not Unicode, so Latin-1 was a guess. */
  isGuessed: boolean;
  /** What it was decoded to, by us or by an editor that knows better. */
  lines: Lines;
}

/** One file's text on disk, read again only when it may have changed. */
export class DiskFile {
  private known: DiskText | undefined;

  constructor(readonly path: string) {}

  get bytes(): number {
    return this.known?.bytes ?? 0;
  }

  /** The text that was last read is not Unicode, and was taken for Latin-1. */
  get isGuessed(): boolean {
    return this.known?.isGuessed ?? false;
  }

  /** The same array for as long as the text stays the same. */
  read(): Lines {
    try {
      return this.readIfChanged();
    } catch (error) {
      throw this.explain(error);
    }
  }

  /** Nothing where there is no readable text. */
  tryRead(): Lines | undefined {
    try {
      return this.readIfChanged();
    } catch {
      return undefined;
    }
  }

  /**
   * As `tryRead`, but an editor's reading of the same bytes stands for them. It may know the encoding better, and its
   * strings compare with those of its later versions by identity, which is far cheaper.
   */
  tryReadAs(inEditor: Lines): Lines | undefined {
    if (!this.tryRead() || !this.known) return undefined;
    const { isGuessed, decoded } = this.known;
    if ((isGuessed ? sameAsciiLines : sameLines)(decoded, inEditor)) this.known.lines = inEditor;
    return this.known.lines;
  }

  private readIfChanged(): Lines {
    const readAt = Date.now();
    const stats = statSync(this.path);
    const stamp = stampOf(stats);
    if (this.known?.stamp === stamp) return this.known.lines;
    this.refuseOddFile(stats);
    const content = readFileSync(this.path);
    const decoded = decodeLines(content);
    if (!decoded)
      throw new UserError(`${this.path} is a binary file: it has a NUL byte in its first 4 KB. Give a text file.`);
    const texts = this.known && sameLines(this.known.decoded, decoded) ? this.known : { decoded, lines: decoded };
    const isGuessed = encodingOf(content) === "latin1";
    this.known = { ...texts, isGuessed, stamp: isSettled(stats, readAt) ? stamp : undefined, bytes: stats.size };
    return texts.lines;
  }

  private refuseOddFile(stats: Stats): void {
    if (stats.isDirectory()) {
      throw new UserError(`${this.path} is a directory, not a file. Give a file in it, or call zoom for an overview.`);
    }
    if (!stats.isFile()) throw new UserError(`${this.path} is a device, pipe or socket. Give a regular text file.`);
    if (stats.size > MAX_FILE_BYTES) throw tooLarge(this.path, stats.size);
  }

  private explain(error: unknown): UserError {
    if (error instanceof UserError) return error;
    if (codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR") return missingFile(this.path);
    return new UserError(`Cannot read ${this.path}: ${messageOf(error)}`);
  }
}

function missingFile(path: string): MissingFileError {
  return new MissingFileError(
    `File not found: ${path} does not exist. Give an absolute path or one relative to the workspace.`,
  );
}

export function tooLarge(path: string, bytes: number): UserError {
  const size = (bytes / 2 ** 20).toFixed(1);
  return new UserError(`${path} is too large: ${size} MB, and the limit is 32 MB. Search it with grep instead.`);
}
