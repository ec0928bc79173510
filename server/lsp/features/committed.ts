// The entropy that a buffer's declarations had in the commit that is checked out.
import { dirname } from "node:path";
import { decodeLines } from "../../files/decode.ts";
import { Head } from "../../files/git/head.ts";
import { fileAtRef } from "../../files/git/history.ts";
import { type AnalysisPool, analyseText } from "../../live/analysis/analyser.ts";
import type { OpenDocument } from "../../live/editors/open-document.ts";
import type { Analysis } from "../../zoom/analysis.ts";
import { type DeclarationEntropy, entropies } from "../../zoom/entropy.ts";

/** By the key that `keyed` gives. */
export type CommittedBits = ReadonlyMap<string, number>;

interface Known {
  head: Head;
  commit?: string;
  bits?: Promise<CommittedBits | undefined>;
}

const known: WeakMap<OpenDocument, Known> = new WeakMap();

/** Nothing for a file that the commit lacks, and where git cannot say. Git runs again only when `HEAD` has moved. */
export async function committedBits(document: OpenDocument, pool: AnalysisPool): Promise<CommittedBits | undefined> {
  if (document.spelledPath === undefined) return undefined;
  const entry = known.get(document) ?? { head: new Head(dirname(document.path)) };
  known.set(document, entry);
  const commit = await entry.head.get();
  if (commit === undefined) return undefined;
  if (entry.commit !== commit) {
    entry.commit = commit;
    entry.bits = bitsAt(document, commit, pool).catch(() => undefined);
  }
  return entry.bits;
}

/** Each declaration under a key that survives edits: its qualified name, and its place among its namesakes. */
export function keyed(analysis: Analysis): Map<DeclarationEntropy, string> {
  const keys = new Map<DeclarationEntropy, string>();
  const counts = new Map<string, number>();
  const parents: string[] = [];
  for (const entropy of entropies(analysis)) {
    const { depth, owner, name } = entropy.declaration;
    parents.length = depth;
    parents.push(owner === undefined ? name : `${owner}.${name}`);
    const qualified = parents.join(".");
    counts.set(qualified, (counts.get(qualified) ?? 0) + 1);
    keys.set(entropy, `${qualified}~${counts.get(qualified)}`);
  }
  return keys;
}

async function bitsAt(document: OpenDocument, commit: string, pool: AnalysisPool): Promise<CommittedBits | undefined> {
  const bytes = await fileAtRef(document.path, commit);
  const lines = bytes && decodeLines(bytes);
  if (!lines) return undefined;
  const analysis = await analyseText(pool, document, lines);
  return new Map([...keyed(analysis)].map(([{ bits }, key]) => [key, bits]));
}
