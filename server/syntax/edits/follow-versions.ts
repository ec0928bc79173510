import type { Lines } from "../../../protocol/lines.ts";
import type { Grammar, Language } from "../language.ts";
import { countCharacters, ParseAbandoned, ParseStalled } from "../tree/limits.ts";
import { grammarFor } from "../tree/parse-tree.ts";
import { findChange } from "./change.ts";
import { nextVersion } from "./next-version.ts";
import { stepsBetween } from "./steps.ts";
import { readVersion, type Version } from "./version.ts";

/** After a parse is abandoned, the grammar rests this many times as long as it took, unless the text shrinks. */
const REST_FACTOR = 10;

/** A function from each text of one document to its version, or to the reason why the grammar gives none. */
export function followVersions(language: Language, usual: Grammar): (lines: Lines) => Version | ParseAbandoned {
  let version: Version | undefined;
  let lastClean: Version | undefined;
  let rest: { reason: ParseAbandoned; until: number; size: number } | undefined;
  return (lines) => {
    const started = performance.now();
    // Undoing an error needs no parse, and is right even where a skeleton could not show that the error has gone.
    if (lastClean && version !== lastClean && !findChange(lastClean.lines, lines)) {
      version = lastClean;
      rest = undefined;
    }
    if (rest && started < rest.until && countCharacters(lines) > rest.size / 2) return rest.reason;
    rest = undefined;
    try {
      const grammar = grammarFor(usual, lines);
      version =
        version?.grammar === grammar
          ? stepsBetween(version.lines, lines).reduce(nextVersion, version)
          : readVersion(language, grammar, lines);
      if (version.facts.clean) lastClean = version;
      return version;
    } catch (reason) {
      if (!(reason instanceof ParseAbandoned)) throw reason;
      if (reason instanceof ParseStalled) return reason;
      version = undefined;
      rest = { reason, until: started + (performance.now() - started) * REST_FACTOR, size: countCharacters(lines) };
      return reason;
    }
  };
}
