// Parses a sample of each language until its grammar's code is hot, and prints the process's peak memory.
// With the argument 2, a worker takes every other grammar.
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { isMainThread, Worker } from "node:worker_threads";
import { splitLines } from "../../protocol/lines.ts";
import { detectLanguage } from "../../server/syntax/detect.ts";
import { LANGUAGES } from "../../server/syntax/languages/table.ts";
import { parseText } from "../../server/syntax/parse.ts";

const FOLDER = "test/fixtures/syntax";
const threads = isMainThread ? Number(process.argv[2]) : 2;
const worker = isMainThread && threads > 1 ? once(new Worker(new URL(import.meta.url)), "exit") : undefined;
const languages = LANGUAGES.filter(({ grammar }) => grammar);
for (const language of languages.filter((_, index) => index % threads === (isMainThread ? 0 : 1))) {
  const sample = readdirSync(FOLDER).find((name) => /^sample/i.test(name) && detectLanguage(name) === language);
  const lines = splitLines(readFileSync(`${FOLDER}/${sample}`, "utf8"));
  for (let done = 0; done < 2000; done += lines.length) await parseText(language, lines);
}
await worker;
const megabytes = process.resourceUsage().maxRSS / 1024;
if (isMainThread) console.log(JSON.stringify({ grammars: languages.length, megabytes }));
