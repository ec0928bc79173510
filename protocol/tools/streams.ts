import * as z from "zod";

export const streamStartInput = z.object({
  directory: z.string().min(1),
  min_coefficient: z.number().min(0).max(20).default(0.3),
  limit: z.int().min(1).max(100).default(20),
  batch_size: z.int().min(10).max(500).default(50),
});

export const streamInput = z.object({ stream_id: z.string() });
