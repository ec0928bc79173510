// Which files can have an edge to a symbol, told without resolving any, so that a first answer need not wait for all.
import { Entries, type Summary, Symbols, Tables, Terms } from "../syntax/usage/summary.ts";
import { Op, WHOLE_MODULE } from "../syntax/usage/terms.ts";
import type { GraphFile, Place } from "./file.ts";

const MAX_ALIASES = 16;

/** The files that mention the symbol's name or an alias of it. Undefined if it may be reached without a name. */
export function filesThatMayReach(files: readonly GraphFile[], { file, symbol }: Place): Set<GraphFile> | undefined {
  if (symbol < 0 || hasTable(file.summary, symbol)) return undefined;
  const names = new Set([file.summary.getString(Symbols.name, symbol)]);
  const found = new Set<GraphFile>();
  for (const name of names) {
    if (name === WHOLE_MODULE || names.size > MAX_ALIASES) return undefined;
    for (const candidate of files) {
      const { summary } = candidate;
      if (!summary.mentions(name)) continue;
      found.add(candidate);
      const naming = termsNaming(summary, name);
      for (let row = 0; naming.size > 0 && row < summary.count(Entries.term); row++) {
        if (naming.has(summary.get(Entries.term, row))) names.add(summary.getString(Entries.name, row));
      }
    }
  }
  return found;
}

/** A class is also called as `super` or through whatever holds it. */
function hasTable(summary: Summary, symbol: number): boolean {
  for (let table = 0; table < summary.count(Tables.symbol); table++) if (summary.ownerOf(table) === symbol) return true;
  return false;
}

/** The terms that may denote a symbol of this name, rather than something that it holds or returns. */
function termsNaming(summary: Summary, name: string): Set<number> {
  const naming = new Set<number>();
  for (let term = 0, count = summary.count(Terms.op); term < count; term++) {
    const op = summary.get(Terms.op, term);
    const a = summary.get(Terms.a, term);
    const b = summary.get(Terms.b, term);
    if (
      op === Op.name || op === Op.member
        ? summary.stringIs(b, name)
        : op === Op.symbol && summary.stringIs(summary.get(Symbols.name, a), name)
    )
      naming.add(term);
    else if (op === Op.stored && (naming.has(b) || summary.stringIs(summary.get(Symbols.name, a), name)))
      naming.add(term);
    else if (
      (op === Op.type || op === Op.likely || op === Op.either) &&
      (naming.has(a) || (op === Op.either && naming.has(b)))
    )
      naming.add(term);
  }
  return naming;
}
