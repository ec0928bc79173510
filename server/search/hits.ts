// Which passages of the ranked files a reply names, and in what order.
import type { Declaration } from "../syntax/facts.ts";
import type { RankedFile } from "./rank.ts";

export interface Hit {
  readonly file: RankedFile;
  readonly declaration: Declaration | undefined;
  /** 0-based and inclusive. */
  readonly range: readonly [first: number, last: number];
  /** The most telling first. */
  readonly matched: readonly number[];
  /** The best hit has 1. */
  readonly score: number;
}

const MAX_FILES: number = 10;
const MAX_FURTHER_HITS: number = 4;
const MAX_PER_FILE: number = 4;
/** A file's other passages rank as a file of this share of its score would, times their own. */
const FURTHER_SHARE: number = 0.9;
const MIN_FURTHER_SCORE: number = 0.6;
const LINES_AROUND: number = 2;
const MAX_RANGED_LINES: number = 4;

export function hitsOf(files: readonly RankedFile[]): Hit[] {
  const best = files[0]?.score ?? 1;
  const byFile = files.slice(0, MAX_FILES).map((file) => {
    const passages =
      file.passages.length > 0
        ? file.passages
        : [{ declaration: undefined, literal: undefined, matched: [0], score: 1 }];
    return passages.slice(0, MAX_PER_FILE).map(({ declaration, literal, matched, score }, place): Hit => {
      const range: Hit["range"] = declaration
        ? [declaration.startLine, declaration.endLine]
        : (literal ?? rangeAround(file, matched));
      return {
        file,
        declaration,
        range,
        matched,
        score: (file.score / best) * score * (place > 0 ? FURTHER_SHARE : 1),
      };
    });
  });
  const further = byFile
    .flatMap((hits) => hits.slice(1))
    .filter(({ score }) => score >= MIN_FURTHER_SCORE)
    .sort((a, b) => b.score - a.score);
  return [...byFile.map(([first]) => first!), ...further.slice(0, MAX_FURTHER_HITS)].sort((a, b) => b.score - a.score);
}

/** For lines that lie outside all declarations. */
function rangeAround({ lines }: RankedFile, matched: readonly number[]): Hit["range"] {
  const telling = matched.slice(0, MAX_RANGED_LINES);
  return [
    Math.max(0, Math.min(...telling) - LINES_AROUND),
    Math.max(0, Math.min(lines.length - 1, Math.max(...telling) + LINES_AROUND)),
  ];
}
