import { UserError } from "../../../protocol/errors.ts";
import cheatsheet from "./cheatsheet.txt";
import code from "./code.txt";
import debugging from "./debugging.txt";
import np from "./np.txt";
import pattern from "./pattern.txt";
import reader from "./reader.txt";
import session from "./session.txt";
import waveform from "./waveform.txt";

/** Each text opens with a line that says what it covers. */
const TOPICS: ReadonlyMap<string, string> = new Map(
  Object.entries({ cheatsheet, debugging, reader, waveform, pattern, np, code, session }),
);

/** wavekit-mcp names its topics after classes. */
const OTHER_NAMES: Record<string, string[]> = {
  reader: ["openreader", "vcdreader", "fstreader", "fsdbreader", "scope", "signal", "find"],
  pattern: ["matchresult", "matchstatus", "patternerror"],
  debugging: ["debug", "hardware", "table", "draw", "diff", "source", "valueat"],
  np: ["numpy"],
};

export function apiDocs(topic: string): string {
  const list = [...TOPICS].map(([name, text]) => `${name}: ${text.slice(0, text.indexOf("\n"))}`).join("\n");
  const wanted = topic.toLowerCase().replace(/[\s_-]/g, "");
  if (wanted === "") return `Topics:\n${list}`;
  const found = [...TOPICS].find(([name]) => [name, `${name}s`, ...(OTHER_NAMES[name] ?? [])].includes(wanted));
  if (!found) throw new UserError(`Unknown topic "${topic.slice(0, 80)}". There are:\n${list}`);
  return found[1];
}
