import type { Analysis } from "../analysis.ts";
import { importantPositions, type Position } from "../positions.ts";
import { type MainDeclarations, mainDeclarations } from "./main-declarations.ts";

/** No directory answer can use more positions of one file than the largest `limit`. */
const MAX_POSITIONS: number = 100;

/** What directory answers need of one file. It depends on the text alone. */
export interface Digest extends MainDeclarations {
  language: string;
  lineCount: number;
  /** Strongest first. */
  positions: Position[];
}

export interface DigestedFile {
  /** Relative to the directory, with forward slashes. */
  path: string;
  digest: Digest;
  unsaved: boolean;
  looksGenerated: boolean;
}

export function digestFile(analysis: Analysis): Digest {
  const { lines, facts } = analysis;
  return {
    language: facts.language,
    lineCount: lines.length,
    positions: importantPositions(analysis, 0, MAX_POSITIONS),
    ...mainDeclarations(analysis),
  };
}
