// Text to facts, for any language.
import type { Tree } from "web-tree-sitter";
import type { Lines } from "../../protocol/lines.ts";
import { findChange } from "./edits/change.ts";
import { nextVersion } from "./edits/next-version.ts";
import { readVersion, type Version } from "./edits/version.ts";
import { factsOfHost } from "./embedded/facts.ts";
import { embeddedIn } from "./embedded/hosts.ts";
import type { Facts } from "./facts.ts";
import { scoreText } from "./generic/scorer.ts";
import type { Grammar, Language } from "./language.ts";
import { startRuntime } from "./tree/grammar.ts";
import { countCharacters, ParseAbandoned, ParseStalled } from "./tree/limits.ts";
import { grammarFor, type Parsed, parseTree } from "./tree/parse-tree.ts";
import { recover } from "./tree/recovery.ts";

/** Follows one document through its versions. */
interface DocumentParser {
  /** The facts of the next version. `lines` must not be changed afterwards. */
  update(lines: Lines): Facts;
  dispose(): void;
}

/** After a parse is abandoned, the grammar rests this many times as long as it took, unless the text shrinks. */
const REST_FACTOR = 10;

export async function openParser(language: Language): Promise<DocumentParser> {
  if (language.grammar ?? language.host) await startRuntime();
  return language.host ? followHost(language) : follow(language);
}

export function parseText(language: Language, lines: Lines): Promise<Facts> {
  return readSyntax(language, lines, (facts) => facts);
}

/** One parse for both the facts and the tree, which lives only as long as the call of `use`. */
export async function readSyntax<T>(
  language: Language,
  lines: Lines,
  use: (facts: Facts, tree: Tree | undefined) => T,
): Promise<T> {
  if (language.grammar ?? language.host) await startRuntime();
  return readSyntaxNow(language, lines, use);
}

/** As `readSyntax`, once the runtime has started. */
export function readSyntaxNow<T>(
  language: Language,
  lines: Lines,
  use: (facts: Facts, tree: Tree | undefined) => T,
): T {
  const embedded = embeddedIn(language, lines);
  if (embedded) {
    return readSyntaxNow(embedded.language, embedded.lines, (facts, tree) =>
      use(factsOfHost(language, lines, embedded, facts), tree),
    );
  }
  if (!language.grammar) return use(readPlainly(language, lines), undefined);
  let parsed: Parsed;
  try {
    parsed = parseTree(language, grammarFor(language.grammar, lines), lines);
  } catch (error) {
    if (!(error instanceof ParseAbandoned)) throw error;
    return use(readInstead(language, lines, error), undefined);
  }
  try {
    return use(recover(language, lines, parsed).facts, parsed.tree);
  } finally {
    parsed.tree.delete();
  }
}

function follow(language: Language): DocumentParser {
  if (language.grammar) return followEdits(language, language.grammar);
  return { update: (lines) => readPlainly(language, lines), dispose: () => {} };
}

/** Follows the embedded code, whose language an edit may change. */
function followHost(host: Language): DocumentParser {
  let inner: { language: Language; parser: DocumentParser } | undefined;
  const update = (lines: Lines): Facts => {
    const embedded = embeddedIn(host, lines)!;
    const { language } = embedded;
    if (inner?.language !== language) inner = { language, parser: follow(language) };
    return factsOfHost(host, lines, embedded, inner.parser.update(embedded.lines));
  };
  return { update, dispose: () => inner?.parser.dispose() };
}

function followEdits(language: Language, usual: Grammar): DocumentParser {
  let version: Version | undefined;
  let lastClean: Version | undefined;
  let rest: { reason: ParseAbandoned; until: number; size: number } | undefined;
  const update = (lines: Lines): Facts => {
    const started = performance.now();
    // Undoing an error needs no parse, and is right even where a skeleton could not show that the error has gone.
    if (lastClean && version !== lastClean && !findChange(lastClean.lines, lines)) {
      version = lastClean;
      rest = undefined;
    }
    if (rest && started < rest.until && countCharacters(lines) > rest.size / 2)
      return readInstead(language, lines, rest.reason);
    rest = undefined;
    try {
      const grammar = grammarFor(usual, lines);
      version = version?.grammar === grammar ? nextVersion(version, lines) : readVersion(language, grammar, lines);
      if (version.facts.clean) lastClean = version;
      return version.facts;
    } catch (reason) {
      if (!(reason instanceof ParseAbandoned)) throw reason;
      if (reason instanceof ParseStalled) return readInstead(language, lines, reason);
      version = undefined;
      rest = { reason, until: started + (performance.now() - started) * REST_FACTOR, size: countCharacters(lines) };
      return readInstead(language, lines, reason);
    }
  };
  const dispose = (): void => {
    version = lastClean = undefined;
  };
  return { update, dispose };
}

function readPlainly(language: Language, lines: Lines): Facts {
  return language.read?.(lines) ?? scoreText(language, lines);
}

/** What the lexical scorer makes of a text on which something better failed. */
export function readInstead(language: Language, lines: Lines, { message }: Error): Facts {
  const facts = scoreText(language, lines);
  const note = `Read by keywords and indentation, because ${message}. ${facts.note ?? ""}`.trimEnd();
  return { ...facts, clean: false, note };
}
