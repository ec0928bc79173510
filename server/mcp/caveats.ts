// Every reply says what it does not know in the same way, so that no tool can forget to.
import { isRecord } from "../../protocol/json-rpc.ts";
import { NOT_SYNCED } from "../live/snapshot.ts";
import type { Reply } from "./tool.ts";

export const NOTE_START: string = "\nnote: ";
const NOT_SYNCED_CAVEAT: string = `An editor is ${NOT_SYNCED}, so what it holds may be missing here.`;

/** Text gets a last line, an object `note` and `synced`, and a list has them in each of its items. */
export function withCaveats(reply: Reply, caveats: Iterable<string>, isSynced: boolean): Reply {
  if (Array.isArray(reply)) return reply.map((item) => withCaveats(item, caveats, isSynced));
  if (typeof reply === "string") return textWithCaveats(reply, caveats, isSynced);
  if (!isRecord(reply)) return reply;
  const note = [reply.note, ...caveats].filter(Boolean).join(" ");
  // A reply about one file says in `document` whether that is synced.
  return { ...reply, ...(note && { note }), ...(!isSynced && !("document" in reply) && { synced: false }) };
}

export function textWithCaveats(text: string, caveats: Iterable<string>, isSynced: boolean): string {
  const isMarked = isSynced || text.split("\n", 1)[0]!.includes(` · ${NOT_SYNCED}`);
  const sentences = [...caveats, ...(isMarked ? [] : [NOT_SYNCED_CAVEAT])];
  return sentences.length === 0 ? text : `${text}${NOTE_START}${sentences.join(" ")}`;
}
