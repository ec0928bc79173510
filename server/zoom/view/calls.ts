// What a focus calls and what calls it, as rows name them. Lines are 1-based here, as the graph gives them.
import { shorten } from "../../text/shortening.ts";

export interface Party {
  /** None within the focus's own file. */
  readonly file: string | undefined;
  /** None for a file's top level. */
  readonly symbol: { name: string; line: number; startLine: number; endLine: number; signature: string } | undefined;
  /** Of the calls. */
  readonly lines: readonly number[];
}

export interface Calls {
  readonly callees: readonly Party[];
  /** The nearest of them. */
  readonly callers: readonly Party[];
  readonly callerCount: number;
  /** Those in tests that the other two leave out. */
  readonly testCallerCount?: number;
}

export const NO_CALLS: Calls = { callees: [], callers: [], callerCount: 0 };
export const MAX_NAME_LENGTH = 80;
const MAX_SITES = 4;

export function describeCallee({ file, symbol }: Party, withSignature: boolean): string {
  const { name, line, startLine, endLine, signature } = symbol!;
  const place = file ? `${file}:${line}` : startLine === endLine ? startLine : `${startLine}-${endLine}`;
  return `${place} ${withSignature ? signature : shorten(name, MAX_NAME_LENGTH)}`;
}

/** In another file, the place is that of the call, since that is where one would look. */
export function describeCaller(caller: Party, withSignature: boolean): string {
  const { file, symbol, lines } = caller;
  const sites = `${lines.slice(0, MAX_SITES).join(",")}${lines.length > MAX_SITES ? ",…" : ""}`;
  if (file) return `${file}:${sites}${symbol ? ` ${shorten(symbol.name, MAX_NAME_LENGTH)}` : ""}`;
  if (!symbol) return `top level at ${sites}`;
  return describeCallee(caller, withSignature) + (symbol.startLine === symbol.endLine ? "" : ` at ${sites}`);
}
