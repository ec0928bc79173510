// Keeps the summary of one buffer current, at the cost of what each edit touches.
import type { Lines } from "../../../protocol/lines.ts";
import { findChange } from "../edits/change.ts";
import { followVersions } from "../edits/follow-versions.ts";
import { stepsBetween } from "../edits/steps.ts";
import type { Version } from "../edits/version.ts";
import type { Facts } from "../facts.ts";
import type { Grammar, Language } from "../language.ts";
import { followInstead } from "../parse.ts";
import { ParseAbandoned } from "../tree/limits.ts";
import { readUsage } from "../usage/read-usage.ts";
import type { FileSummary } from "../usage/summary.ts";
import { agrees, renewAffected, reordersNamesakes } from "./check.ts";
import { type Draft, PARTS, sameCells } from "./draft.ts";
import { emit } from "./emit.ts";
import { Excerpt } from "./excerpt.ts";
import { applyGraft, type Graft, graftOf, ofChangedLines } from "./graft.ts";
import { draftOfWhole, identifyNew, identifyOld, type TracedExcerpt } from "./identities.ts";
import { Needs } from "./needs.ts";
import { Pool } from "./pool.ts";
import { toDraft, trace } from "./read-draft.ts";
import { Shift } from "./shift.ts";

/** A function of fewer lines is read whole, which is quicker than finding out which of its statements matter. */
const WHOLE_FUNCTION_LINES = 40;
/** An excerpt may have this many lines, or a third of the file's. */
const AFFORDABLE_LINES = 400;
const MAX_READINGS = 8;
/** A pool may double, and grow by this much more, before the strings and terms that nothing uses are dropped. */
const POOL_SLACK = 20_000;
/** Half-typed text stays apart from the last sound draft until an edit comes this many lines away. */
const MAX_UNSETTLED_LINES = 40;

interface State {
  readonly version: Version;
  readonly draft: Draft;
  /** Whether it is known to be what a whole reading gives. */
  readonly isExact: boolean;
}

export class Follower {
  private readonly path: string;
  private readonly language: Language;
  private readonly wholeFunction: number;
  private readonly versionOf: (lines: Lines) => Version | ParseAbandoned;
  private readonly instead: (lines: Lines, reason: Error) => Facts;
  private plain: { facts: Facts; summary: FileSummary } | undefined;
  /** What edits are grafted on, and what the last one gave, which differ while a line is half typed. */
  private base: State | undefined;
  private last: (State & { summary: FileSummary }) | undefined;
  private mostPooled = 0;
  /** The readings of the base that were last used, and the last excerpt of each kind. Typing on a line reuses them. */
  private readings: TracedExcerpt[] = [];
  private excerpt: Excerpt | undefined;
  private halfTyped: Excerpt | undefined;

  constructor(path: string, language: Language, grammar: Grammar, wholeFunction: number = WHOLE_FUNCTION_LINES) {
    this.path = path;
    this.language = language;
    this.wholeFunction = wholeFunction;
    this.versionOf = followVersions(language, grammar);
    this.instead = followInstead(language);
  }

  update(lines: Lines): FileSummary {
    const steps = this.last ? stepsBetween(this.last.version.lines, lines) : [lines];
    return steps.map((step) => this.follow(step)).at(-1)!;
  }

  private follow(lines: Lines): FileSummary {
    try {
      const version = this.versionOf(lines);
      if (version instanceof ParseAbandoned) throw version;
      const { last } = this;
      if (last?.version === version) return last.summary;
      const state = this.grafted(version) ?? this.readWhole(version);
      const isSame = last && PARTS.every((part) => last.draft[part] === state.draft[part]);
      this.last = { ...state, summary: isSame ? last.summary : emit(this.language.id, state.draft) };
      return this.last.summary;
    } catch (reason) {
      if (!(reason instanceof ParseAbandoned)) throw reason;
      // Without a tree, a summary has only the declarations.
      const facts = this.instead(lines, reason);
      const summary =
        this.plain?.facts.declarations === facts.declarations
          ? this.plain.summary
          : readUsage(this.path, lines, facts, undefined);
      this.plain = { facts, summary };
      return summary;
    }
  }

  private settle(state: State, readings: TracedExcerpt[] = []): State {
    this.base = state;
    this.readings = readings;
    return state;
  }

  private readWhole(version: Version): State {
    const pool = new Pool();
    const draft = draftOfWhole(pool, trace(this.path, version));
    this.mostPooled = 2 * pool.size + POOL_SLACK;
    this.excerpt = this.halfTyped = undefined;
    return this.settle({ version, draft, isExact: version.facts.clean });
  }

  private grafted(version: Version): State | undefined {
    const { base, last } = this;
    if (!base || !last || base.version.grammar !== version.grammar || base.draft.pool.size > this.mostPooled)
      return undefined;
    if (version.facts.clean && !base.isExact) return undefined;
    const change = findChange(base.version.lines, version.lines);
    if (!change) return base;
    const shift = new Shift(change);
    const isSound = !version.damaged.subarray(change.start, Math.max(change.newEnd, change.start + 1)).includes(1);
    if (!version.facts.clean && last.version !== base.version && change.newEnd - change.start > MAX_UNSETTLED_LINES) {
      this.settle(last);
      return this.grafted(version);
    }
    const exact = isSound ? this.graftSound(base, version, shift) : undefined;
    return exact ?? (version.facts.clean ? undefined : this.graftBroken(base, version, shift));
  }

  private graftSound(base: State, version: Version, shift: Shift): State | undefined {
    const earlier = this.excerpt;
    const isSameLine = earlier?.next === base.version && earlier.shift.start === shift.start && shift.by === 0;
    const excerpt = new Excerpt(base.version, version, shift, isSameLine ? earlier.levels.slice() : undefined);
    const needs = new Needs(excerpt, base.draft);
    excerpt.renewChanged(this.wholeFunction);
    let after: TracedExcerpt | undefined;
    for (let count = 0; count < MAX_READINGS && needs.meet(mostLines(version)); count++) {
      const before = this.readOld(base, excerpt);
      after = this.readNew(base, excerpt, before, after);
      // An error is borne only where the text has one, and the change did not make it.
      const [had, has] = [before.traced.hasError, after.traced.hasError];
      if (version.facts.clean ? had || has : has && !had) return undefined;
      const graft = graftOf(base.draft, excerpt, before, after);
      renewAffected(graft, needs);
      const isRight = !excerpt.grew && agrees(graft, needs);
      if (excerpt.grew) continue;
      if (!isRight || (version.facts.clean && reordersNamesakes(graft))) return undefined;
      this.excerpt = excerpt;
      const isExact = base.isExact && version.facts.clean;
      return this.settle({ version, draft: applyGraft(graft, true), isExact }, [after]);
    }
    return undefined;
  }

  private graftBroken(base: State, version: Version, shift: Shift): State | undefined {
    const earlier = this.halfTyped;
    const isSameLines =
      earlier?.old === base.version &&
      earlier.shift.start === shift.start &&
      earlier.shift.oldEnd === shift.oldEnd &&
      earlier.shift.newEnd === shift.newEnd;
    const excerpt = new Excerpt(base.version, version, shift, isSameLines ? earlier.levels.slice() : undefined);
    if (!new Needs(excerpt, base.draft).meet(mostLines(version))) return undefined;
    this.halfTyped = excerpt;
    const before = this.readOld(base, excerpt);
    const graft: Graft = graftOf(base.draft, excerpt, before, this.readNew(base, excerpt, before));
    return { version, draft: applyGraft(ofChangedLines(graft), false), isExact: false };
  }

  private readOld({ version, draft }: State, excerpt: Excerpt): TracedExcerpt {
    const rows = excerpt.oldRows();
    const known = this.readings.find((reading) => sameCells(reading.rows, rows));
    if (known) return known;
    const traced = trace(this.path, version, rows);
    const identities = identifyOld(draft, traced);
    const reading = { rows, traced, identities, draft: toDraft(draft.pool, traced, identities) };
    this.readings = [reading, ...this.readings.slice(0, 1)];
    return reading;
  }

  private readNew(
    { draft }: State,
    { next, rows, shift }: Excerpt,
    before: TracedExcerpt,
    earlier?: TracedExcerpt,
  ): TracedExcerpt {
    if (earlier && sameCells(earlier.rows, rows)) return earlier;
    const traced = trace(this.path, next, rows);
    const identities = identifyNew(draft, before, traced, shift);
    return { rows, traced, identities, draft: toDraft(draft.pool, traced, identities) };
  }
}

function mostLines({ lines }: Version): number {
  return Math.max(AFFORDABLE_LINES, lines.length / 3);
}
