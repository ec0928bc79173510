import type { Lines } from "../../../protocol/lines.ts";
import type { Facts } from "../facts.ts";
import type { Grammar, Language } from "../language.ts";
import { type ExportedName, parseTree } from "../tree/parse-tree.ts";
import { recover } from "../tree/recovery.ts";
import { type Layout, layOut } from "./layout.ts";

/** What is kept of a text for reading the next. No tree is, so an open document holds no WebAssembly memory. */
export interface Version {
  readonly language: Language;
  readonly grammar: Grammar;
  readonly lines: Lines;
  readonly facts: Facts;
  readonly layout: Layout;
  /** 1 on the lines whose facts no clean parse has confirmed. */
  readonly damaged: Uint8Array;
  readonly exported: readonly ExportedName[];
  /** Set while the text has an error at a place whose skeleton never parses, so that only the whole can show it mended. */
  readonly needsWhole?: boolean;
  readonly farDamage?: FarDamage;
}

/** What is known of the damaged lines that lay away from the last change. It holds for as long as their text does. */
export interface FarDamage {
  readonly lines: Lines;
  readonly bracketBalance: number;
  /** They have an error of their own. */
  readonly fails: boolean;
}

export function readVersion(
  language: Language,
  grammar: Grammar,
  lines: Lines,
  exportedElsewhere?: readonly ExportedName[],
): Version {
  const parsed = parseTree(language, grammar, lines, exportedElsewhere);
  try {
    const layout = layOut(parsed, lines, grammar);
    return { language, grammar, lines, layout, exported: parsed.exported, ...recover(language, lines, parsed) };
  } finally {
    parsed.tree.delete();
  }
}
