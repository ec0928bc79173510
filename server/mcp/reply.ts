// The last guard on a reply's size. A tool that knows what matters most cuts its own reply before this has to.

import { isRecord } from "../../protocol/json-rpc.ts";
import { toFourDigits } from "../text/rounding.ts";
import { NOTE_START } from "./caveats.ts";
import type { Reply } from "./tool.ts";

const HOW_TO_GET_THE_REST: string =
  "Cut to the reply limit. For the rest, ask for a narrower range or a lower limit, or page with offset.";

/** The text of a reply: at most `maxChars` long, and still valid JSON if it had to be cut. */
export function replyText(reply: Reply, maxChars: number, exactNumbers: boolean = false): string {
  if (typeof reply === "string") {
    if (reply.length <= maxChars) return reply;
    // The caveats are the last line, and matter more than the end of the body.
    const lastLine = reply.slice(Math.max(0, reply.lastIndexOf("\n")));
    const note = lastLine.startsWith(NOTE_START) ? lastLine : "";
    const keptNote = note.length > maxChars >> 1 ? `${cutText(note, maxChars >> 1)}…` : note;
    const end = `\n[truncated: true. ${HOW_TO_GET_THE_REST}]${keptNote}`;
    return cutText(reply.slice(0, reply.length - note.length), maxChars - end.length) + end;
  }
  const whole = exactNumbers ? JSON.stringify(reply) : JSON.stringify(reply, roundReals);
  if (whole.length <= maxChars) return whole;

  const plain: unknown = JSON.parse(whole);
  const marks = { truncated: true, hint: HOW_TO_GET_THE_REST };
  const textAt = (room: number): string =>
    JSON.stringify({ ...(shrunk(Array.isArray(plain) ? { results: plain } : plain, room) as object), ...marks });
  let [fits, tooMuch] = [0, maxChars];
  while (tooMuch - fits > 16) {
    const room = (fits + tooMuch) >> 1;
    if (textAt(room).length <= maxChars) fits = room;
    else tooMuch = room;
  }
  const text = textAt(fits);
  return text.length <= maxChars ? text : JSON.stringify(marks);
}

function roundReals(_key: string, value: unknown): unknown {
  return typeof value === "number" && !Number.isInteger(value) ? toFourDigits(value) : value;
}

/** Short strings, such as paths and names, are never cut. */
const MIN_CUT: number = 200;

/** A copy in which no string or list takes more than `room` characters. */
function shrunk(value: unknown, room: number): unknown {
  if (typeof value === "string") {
    const most = Math.max(room, MIN_CUT);
    return value.length > most ? `${cutText(value, most)}…` : value;
  }
  if (isRecord(value)) return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, shrunk(part, room)]));
  if (!Array.isArray(value)) return value;
  const kept: unknown[] = [];
  let used = 0;
  for (const item of value) {
    const smaller = shrunk(item, room >> 1);
    used += JSON.stringify(smaller).length + 1;
    if (used > Math.max(room, MIN_CUT)) break;
    kept.push(smaller);
  }
  return kept;
}

/** Cuts at a line's end where one is near, and never within a surrogate pair. */
function cutText(text: string, length: number): string {
  const lineEnd = text.lastIndexOf("\n", length);
  return lineEnd > length * 0.8 ? text.slice(0, lineEnd) : text.slice(0, length).replace(/[\ud800-\udbff]$/, "");
}
