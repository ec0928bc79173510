import * as z from "zod";

/** wavekit-mcp's README and its server spell these arguments differently, so both spellings are taken. */
const sessionFields = { sid: z.string().optional(), session_id: z.string().optional().describe("Same as sid") };

export const openSessionInput = z.object({ description: z.string().max(1000).default("") });

export const sessionInput = z.object(sessionFields);

export const listSessionsInput = z.object({});

export const runInput = z.object({ ...sessionFields, code: z.string() });

export const historyInput = z.object({
  ...sessionFields,
  n: z.int().min(0).default(10),
  last_n: z.int().min(0).optional().describe("Same as n"),
});

export const apiDocsInput = z.object({ topic: z.string().default("") });
