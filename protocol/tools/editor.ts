import * as z from "zod";

export const editorStateInput = z.object({});

export const showInEditorInput = z.object({
  file: z.string().min(1),
  line: z.int().min(1).default(1),
  endLine: z.int().min(1).optional(),
});

export const editBufferInput = z.object({
  file: z.string().min(1),
  old: z.string().describe("Exact text that occurs once in the buffer"),
  new: z.string(),
});
