import { join } from "node:path";
import { readTextLines } from "../../files/source-file.ts";
import { type Corpus, type SearchedFile, searchedFile } from "../../search/corpus.ts";
import { detectLanguage } from "../../syntax/detect.ts";
import type { Facts } from "../../syntax/facts.ts";
import { scoreText } from "../../syntax/generic/scorer.ts";
import { measureIndents } from "../../syntax/indents.ts";
import { flagLines } from "../../syntax/line-flags.ts";
import { unpackOutline } from "../records/outline.ts";
import type { FileRecord } from "../records/record.ts";
import type { WorkspaceIndex } from "../workspace-index.ts";

const searched: WeakMap<FileRecord, SearchedFile> = new WeakMap();

/** The text files at or below a path of the index, as a search sees them. The empty path means all. */
export async function corpusOf({ contents, options }: WorkspaceIndex, path: string): Promise<Corpus> {
  const prefix = path && (contents.records.has(path) ? path : `${path}/`);
  const buffers = new Map<string, FileRecord | undefined>();
  for (const file of contents.overlaid.keys())
    if (file.startsWith(prefix)) buffers.set(file, await contents.wholeRecord(file));
  const files: SearchedFile[] = [];
  for (const [file, saved] of contents.records) {
    const record = buffers.get(file) ?? saved;
    const { words, outline, looksGenerated } = record;
    if (!words || !file.startsWith(prefix) || (prefix === path && path && file !== path)) continue;
    const known = prefix ? undefined : searched.get(record);
    files.push(known ?? searchedFile(file, prefix, { words, isCode: outline !== undefined, looksGenerated }));
    if (!prefix && !known) searched.set(record, files.at(-1)!);
  }
  return {
    files,
    declaring: (name) => contents.graph.filesWithSymbol(name).filter((file) => file.startsWith(prefix)),
    async read(file) {
      const { outline } = buffers.get(file) ?? contents.records.get(file) ?? {};
      const lines = contents.overlaid.get(file) ?? readTextLines(join(options.root, file)) ?? [];
      const facts = outline && unpackOutline(outline);
      return { lines, facts: facts?.lineCount === lines.length ? facts : plainFacts(file, lines) };
    },
  };
}

/** Markdown has its headings, and any other text nothing but its indentation. */
function plainFacts(file: string, lines: readonly string[]): Facts {
  const language = detectLanguage(file);
  if (language.headings) return scoreText(language, lines);
  const lineFlags = flagLines(lines, []);
  const perLine = { lineFlags, branches: new Uint8Array(lines.length), indents: measureIndents(lines, lineFlags) };
  return { language: "text", source: "generic", clean: true, lineCount: lines.length, declarations: [], ...perLine };
}
