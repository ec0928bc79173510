import { messageOf } from "./errors.ts";

export type RequestId = string | number;

/** A request has a method and an id, a notification no id, and a response no method. */
export interface RpcMessage {
  jsonrpc: "2.0";
  id?: RequestId | null;
  method?: string;
  params?: unknown;
  result?: unknown;
  error?: { code: number; message: string };
}

export const RpcError = {
  parse: -32700,
  invalidRequest: -32600,
  methodNotFound: -32601,
  internal: -32603,
  notInitialized: -32002,
  contentModified: -32801,
} as const;

export function failure(id: RequestId | null, code: number, message: string): RpcMessage {
  return { jsonrpc: "2.0", id, error: { code, message } };
}

export function notification(method: string, params: unknown): RpcMessage {
  return { jsonrpc: "2.0", method, params };
}

export function isRequest(message: RpcMessage): message is RpcMessage & { id: RequestId; method: string } {
  return message.method !== undefined && isRequestId(message.id);
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

type Parsed = { message: RpcMessage } | { refusal: RpcMessage };

/** The message in a text, or the error response that its sender is owed. */
export function parseMessage(text: string): Parsed {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    return { refusal: failure(null, RpcError.parse, `The message is not JSON: ${messageOf(error)}`) };
  }
  return checkMessage(value);
}

/** Nothing unless the text is an array with at least one member. */
export function parseBatch(text: string): { messages: RpcMessage[]; refusals: RpcMessage[] } | undefined {
  if (!/^\s*\[\s*[^\s\]]/.test(text)) return undefined;
  try {
    const members = (JSON.parse(text) as unknown[]).map(checkMessage);
    return {
      messages: members.flatMap((member) => ("message" in member ? member.message : [])),
      refusals: members.flatMap((member) => ("refusal" in member ? member.refusal : [])),
    };
  } catch {
    return undefined;
  }
}

function checkMessage(value: unknown): Parsed {
  const fault = faultOf(value);
  if (fault === undefined) return { message: withoutNulls(value as RpcMessage) };
  const id = isRecord(value) && isRequestId(value.id) ? value.id : null;
  return { refusal: failure(id, RpcError.invalidRequest, `The message is not JSON-RPC 2.0: ${fault}.`) };
}

/** Some serialisers write null for what a notification or request lacks, and the libraries would drop those. */
function withoutNulls(message: RpcMessage): RpcMessage {
  const { jsonrpc, id, method, params } = message;
  if (method === undefined) return message;
  return { jsonrpc, ...(id != null && { id }), method, ...(params != null && { params }) };
}

export function isRequestId(id: unknown): id is RequestId {
  return typeof id === "string" || Number.isSafeInteger(id);
}

function faultOf(value: unknown): string | undefined {
  if (Array.isArray(value) && value.length > 0) return "batches are not part of the protocol that was agreed";
  if (!isRecord(value)) return "it must be an object";
  if (value.jsonrpc !== "2.0") return 'it needs "jsonrpc": "2.0"';
  if (value.id != null && !isRequestId(value.id)) return "its id must be a string or an integer";
  if (value.method === undefined) return "id" in value || "error" in value ? undefined : "it needs a method";
  if (typeof value.method !== "string") return "its method must be a string";
  return value.params == null || typeof value.params === "object" ? undefined : "its params must be an object";
}
