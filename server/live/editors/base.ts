import { digestLines, type Lines } from "../../../protocol/lines.ts";
import { sameLines } from "../../text/compare.ts";

const NO_FILE: string = "no file";

/** The text that a buffer started from. After a restart only its digest is known, until that text is seen again. */
export class Base {
  private readonly verdicts: WeakMap<Lines, boolean> = new WeakMap();

  private constructor(
    readonly digest: string,
    private lines: Lines | undefined,
  ) {}

  /** No lines stand for a file that does not exist. */
  static of(lines: Lines | undefined): Base {
    return new Base(lines ? digestLines(lines) : NO_FILE, lines);
  }

  static fromDigest(digest: string): Base {
    return new Base(digest, undefined);
  }

  get knownLines(): Lines | undefined {
    return this.isFile ? this.lines : [];
  }

  get isFile(): boolean {
    return this.digest !== NO_FILE;
  }

  equals(lines: Lines | undefined): boolean {
    if (!lines || !this.isFile) return !lines && !this.isFile;
    let verdict = this.verdicts.get(lines);
    if (verdict === undefined) {
      verdict = this.lines ? sameLines(this.lines, lines) : digestLines(lines) === this.digest;
      this.verdicts.set(lines, verdict);
      // The buffer's own strings compare with its later versions by identity, which is far cheaper.
      if (verdict) this.lines = lines;
    }
    return verdict;
  }
}
