// WaveScope's own LSP requests, commands and options. Lines are 0-based and columns count UTF-16 units.
import type { Position } from "vscode-languageserver";
import * as z from "zod";

/** The `initializationOptions` that shape answers. */
export const featureOptionsSchema = z.object({
  symbols: z.enum(["all", "peaks"]).default("all"),
  minBits: z.number().min(0).default(0),
  /** Absent, hints go to the clients that show no lenses. */
  inlayHints: z.boolean().optional(),
});
export type FeatureOptions = z.infer<typeof featureOptionsSchema>;

const positionSchema = z.object({ line: z.int().min(0), character: z.int().min(0) });
export const documentParamsSchema = z.object({ textDocument: z.object({ uri: z.string() }) });
export const positionParamsSchema = documentParamsSchema.extend({ position: positionSchema });
export const rangeParamsSchema = documentParamsSchema.extend({
  range: z.object({ start: positionSchema, end: positionSchema }),
});

/** A place worth jumping to. */
export interface Landmark {
  label: string;
  position: Position;
  /** Its figures, as text for a list. */
  detail: string;
}

export const PEAKS_METHOD = "wavescope/peaks";
export const peaksParamsSchema = documentParamsSchema.extend({
  minCoefficient: z.number().min(0).optional(),
  limit: z.int().min(1).optional(),
});
export interface PeaksResult {
  /** Strongest first. */
  peaks: (Landmark & { coefficient: number; scale: number })[];
}

export const HEATMAP_METHOD = "wavescope/heatmap";
export interface HeatmapResult {
  /** One for each line. */
  scores: number[];
  /** The scores in steps from 0 (cold) to 4, with the same thresholds for every file. */
  shades: number[];
  /** Most bits first. */
  hotspots: (Landmark & { endLine: number; bits: number })[];
}

export const LENSES_METHOD = "wavescope/lenses";
export interface LensesResult {
  /** In the order of their lines. The client chooses which to draw. */
  lenses: {
    line: number;
    startLine: number;
    endLine: number;
    isFunction: boolean;
    bits: number;
    level: string;
    /** As `79 bits tangled (+31)`, with the change since `HEAD`. */
    title: string;
  }[];
}

/** Answers as `hover` does on the name of the declaration around a position. */
export const DETAILS_METHOD = "wavescope/details";

/** `review_changes` for the project of the editor's active file. */
export const REVIEW_METHOD = "wavescope/review";
export const reviewParamsSchema = z.object({ base: z.string().min(1).default("HEAD") });
export interface ReviewResult {
  /** What the workspace was compared with. */
  since: string;
  /** The riskiest first. */
  findings: { uri: string; line: number; severity: "error" | "warning" | "info"; text: string }[];
  /** What the review may lack. */
  notes: string[];
}

/** Each takes a path or URI, a 1-based line and a 1-based column in characters; the known cursor fills in the rest. */
export const Command = {
  nextPeak: "wavescope.nextPeak",
  previousPeak: "wavescope.previousPeak",
  hotspot: "wavescope.hotspot",
  details: "wavescope.details",
  merge: "wavescope.merge",
} as const;
