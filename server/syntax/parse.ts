// Text to facts, for any language.
import type { Tree } from "web-tree-sitter";
import type { Lines } from "../../protocol/lines.ts";
import { findChange } from "./edits/change.ts";
import { followVersions } from "./edits/follow-versions.ts";
import { rescore } from "./edits/rescore.ts";
import { factsOfHost } from "./embedded/facts.ts";
import { embeddedIn } from "./embedded/hosts.ts";
import type { Facts } from "./facts.ts";
import { scoreText } from "./generic/scorer.ts";
import type { Grammar, Language } from "./language.ts";
import { ParseAbandoned } from "./tree/limits.ts";
import { grammarFor, type Parsed, parseTree } from "./tree/parse-tree.ts";
import { recover } from "./tree/recovery.ts";
import { startRuntime } from "./tree/runtime.ts";

/** Follows one document through its versions. */
interface DocumentParser {
  /** The facts of the next version. `lines` must not be changed afterwards. */
  update(lines: Lines): Facts;
  dispose(): void;
}

const QUICKLY_SCORED_LINES = 1000;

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
  let versionOf = followVersions(language, usual);
  let instead = followInstead(language);
  const update = (lines: Lines): Facts => {
    const version = versionOf(lines);
    return version instanceof ParseAbandoned ? instead(lines, version) : version.facts;
  };
  const dispose = (): void => {
    versionOf = followVersions(language, usual);
    instead = followInstead(language);
  };
  return { update, dispose };
}

/** As `readInstead`, for one text after another. */
export function followInstead(language: Language): (lines: Lines, reason: Error) => Facts {
  let last: { lines: Lines; message: string; facts: Facts } | undefined;
  return (lines, reason) => {
    const earlier = lines.length > QUICKLY_SCORED_LINES && last?.message === reason.message ? last : undefined;
    const change = earlier && findChange(earlier.lines, lines);
    const facts = change
      ? rescore(language, earlier.facts, lines, change)
      : (earlier?.facts ?? readInstead(language, lines, reason));
    last = { lines, message: reason.message, facts };
    return facts;
  };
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
