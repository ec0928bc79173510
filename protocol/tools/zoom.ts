import * as z from "zod";

export const DEFAULT_BUDGET = 2000;

const file = z.string().min(1);
const minCoefficient = z.number().min(0).max(20).default(0.3);
const lossyBits = z.int().min(0).max(8).default(0).describe("Low bits to drop");
const scale = z.number().min(1).max(128);

export const zoomInput = z.object({
  path: z.string().min(1).optional().describe("File or directory"),
  line: z.int().min(1).optional(),
  symbol: z.string().min(1).max(1000).optional().describe("As in parse or Parser.parse"),
  budget: z.int().min(200).max(10_000).default(DEFAULT_BUDGET).describe("Most tokens to return"),
});

export const waveletContextInput = z.object({
  file,
  center: z.int(),
  radius: z.int().min(10).max(2000).default(300),
});

export const importantPositionsInput = z.object({
  file: file.optional(),
  directory: z.string().min(1).optional(),
  min_coefficient: minCoefficient.describe("0.1 to 3 is useful"),
  limit: z.int().min(1).max(100).default(20),
});

export const waveletCoefficientsInput = z.object({ file, start: z.int(), end: z.int(), scale });

export const summaryAtScaleInput = z.object({ file, start: z.int(), end: z.int(), scale: scale.optional() });

export const diffContextInput = z.object({
  file,
  baseRef: z.string().min(1),
  targetRef: z.string().min(1).optional(),
  minCoefficient,
  limit: z.int().min(1).max(500).default(100),
  window: z.int().min(1).max(50).default(2).describe("Lines a peak may shift"),
});

export const updateCursorInput = z.object({ file, line: z.int().min(0), column: z.int().min(0) });

export const cursorContextInput = z.object({ file: file.optional() });

export const cursorPositionsInput = z.object({ file: file.optional(), limit: z.int().min(1).max(50).default(10) });

export const entropyBandsInput = z.object({ file, lossy_bits: lossyBits });

export const complexityHeatmapInput = z.object({
  file,
  lossy_bits: lossyBits,
  start: z.int().optional(),
  end: z.int().optional(),
});
