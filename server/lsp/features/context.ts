import { type Connection, ErrorCodes, type InitializeParams, ResponseError } from "vscode-languageserver";
import type * as z from "zod";
import type { Editor } from "../../live/editors/editor.ts";
import type { OpenDocument } from "../../live/editors/open-document.ts";
import type { LiveState } from "../../live/live-state.ts";

export interface FeatureContext {
  connection: Connection;
  editor: Editor;
  live: LiveState;
  params: InitializeParams;
  /** Resolves when the editor may be sent requests. After a restart, its documents are back by then. */
  ready: Promise<void>;
  /** Resolves when the editor has left. Sending on its connection throws from then on. */
  closed: Promise<void>;
}

export function activeDocument({ editor }: FeatureContext): OpenDocument | undefined {
  return editor.documents.sort((a, b) => b.focusedAt - a.focusedAt)[0];
}

export function invalidParams(message: string): ResponseError {
  return new ResponseError(ErrorCodes.InvalidParams, `WaveScope: ${message}`);
}

export function describeIssues({ issues }: z.ZodError): string {
  return issues.map(({ path, message }) => `${path.join(".") || "params"}: ${message}`).join("; ");
}

export function parseParams<Schema extends z.ZodType>(schema: Schema, given: unknown): z.infer<Schema> {
  const parsed = schema.safeParse(given);
  if (!parsed.success) throw invalidParams(describeIssues(parsed.error));
  return parsed.data;
}
