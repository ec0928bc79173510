import type { Lines } from "../../protocol/lines.ts";
import { detectLanguage } from "../syntax/detect.ts";
import { Follower } from "../syntax/grafts/follow.ts";
import type { Language } from "../syntax/language.ts";
import { readSyntaxNow } from "../syntax/parse.ts";
import { startRuntime } from "../syntax/tree/runtime.ts";
import { RULES } from "../syntax/usage/languages/index.ts";
import { readUsage } from "../syntax/usage/read-usage.ts";
import type { FileSummary } from "../syntax/usage/summary.ts";

/** Follows one document through its versions. */
export interface SummaryFollower {
  /** The summary of the next version. `lines` must not be changed afterwards. */
  update(lines: Lines): FileSummary;
}

/** A shorter text is summarised afresh, which takes about as long as grafting. */
const FEW_LINES = 150;

export async function followSummary(path: string): Promise<SummaryFollower> {
  await startRuntime();
  let following: { language: Language; follower: Follower } | undefined;
  const update = (lines: Lines): FileSummary => {
    const language = detectLanguage(path, { firstLine: lines[0] });
    const { grammar } = language;
    const earlier = following?.language === language ? following.follower : undefined;
    // An update that a deadline ends leaves its follower half changed, and so must leave none behind.
    following = undefined;
    if (!grammar?.blocks || !RULES[language.id] || lines.length < FEW_LINES)
      return readSyntaxNow(language, lines, (facts, tree) => readUsage(path, lines, facts, tree));
    const follower = earlier ?? new Follower(path, language, grammar);
    const summary = follower.update(lines);
    following = { language, follower };
    return summary;
  };
  return { update };
}
