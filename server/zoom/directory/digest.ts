import type { Analysis } from "../analysis.ts";
import { importantPositions, type Position } from "../positions.ts";
import { type MainDeclarations, mainDeclarations } from "./main-declarations.ts";

/** No directory answer can use more positions of one file than the largest `limit`. */
const MAX_POSITIONS: number = 100;
const HEADER_LINES: number = 12;
const GENERATED_MARK: RegExp = /@generated|do not (edit|modify)|auto-?generated|(code|file) (is |was )?generated/i;
/** People do not write lines that are this long on average. */
const MINIFIED_LINE_LENGTH: number = 300;

/** What directory answers need of one file. It depends on the text alone. */
export interface Digest extends MainDeclarations {
  language: string;
  lineCount: number;
  looksGenerated: boolean;
  /** Strongest first. */
  positions: Position[];
}

export interface DigestedFile {
  /** Relative to the directory, with forward slashes. */
  path: string;
  digest: Digest;
  unsaved: boolean;
}

export function digestOf(analysis: Analysis): Digest {
  const { lines, facts } = analysis;
  const characters = lines.reduce((sum, line) => sum + line.length, 0);
  return {
    language: facts.language,
    lineCount: lines.length,
    looksGenerated:
      characters > lines.length * MINIFIED_LINE_LENGTH ||
      lines.slice(0, HEADER_LINES).some((line) => GENERATED_MARK.test(line)),
    positions: importantPositions(analysis, 0, MAX_POSITIONS),
    ...mainDeclarations(analysis),
  };
}
