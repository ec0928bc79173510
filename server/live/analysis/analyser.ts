// Text to analysis. Parsing happens in a thread, where it can be stopped and holds up nobody else.
import { LRUCache } from "lru-cache";
import type { Lines } from "../../../protocol/lines.ts";
import type { Facts } from "../../syntax/facts.ts";
import { lineDeltaOf } from "../../text/line-delta.ts";
import { WorkerPool } from "../../workers/pool.ts";
import { type Analysis, analyse } from "../../zoom/analysis.ts";
import { applyDelta } from "./facts-delta.ts";
import type { TextIdentity, tasks } from "./tasks.ts";

export type AnalysisPool = WorkerPool<typeof tasks>;
export const analysisPool = (): AnalysisPool => new WorkerPool("analyser");

/** A thread's grammars take a few tenths of a second to load again. An editor's thread also holds its last parses. */
const IDLE_MS = { file: 2 * 60_000, buffer: 30 * 60_000 } as const;

/** Gives the facts of a text if they are known already, as they are to an index that has read it. */
export type KnownFacts = (lines: Lines) => Promise<Facts | undefined>;

/** For a text that has no next version, such as a file at a commit. */
export function analyseText(pool: AnalysisPool, identity: TextIdentity, lines: Lines): Promise<Analysis> {
  return new Analyser(identity, pool).analyse(lines);
}

/** Analyses successive versions of one text, each only when asked and starting from the one before. */
export class Analyser {
  /** Analyses are large, and a person edits few files at a time. */
  private static readonly ofBuffers: LRUCache<Analyser, true> = new LRUCache({
    max: 16,
    dispose: (_, analyser, reason) => reason === "evict" && analyser.forget(),
  });
  private static count: number = 0;
  private readonly id: number = Analyser.count++;
  private versions: number = 0;
  private latest: { lines: Lines; analysis: Promise<Analysis> } | undefined;
  private previous: { analysis: Analysis; version: number } | undefined;

  /** The buffers of one `editor` share a thread, which keeps each parse for the next edit. */
  constructor(
    private readonly identity: TextIdentity,
    private readonly pool: AnalysisPool,
    private readonly editor?: object,
  ) {}

  analyse(lines: Lines, known?: KnownFacts): Promise<Analysis> {
    if (this.editor) Analyser.ofBuffers.set(this, true);
    if (this.latest?.lines === lines) return this.latest.analysis;
    const next = (): Promise<Analysis> => this.analyseNext(lines, known);
    const analysis = this.latest?.analysis.then(next, next) ?? next();
    analysis.catch(() => this.release());
    this.latest = { lines, analysis };
    return analysis;
  }

  /** A later question starts from scratch. */
  release(): void {
    Analyser.ofBuffers.delete(this);
    this.forget();
  }

  private forget(): void {
    this.latest = this.previous = undefined;
  }

  private async analyseNext(lines: Lines, known: KnownFacts | undefined): Promise<Analysis> {
    const version = ++this.versions;
    const facts =
      (await known?.(lines)) ??
      (this.editor && this.previous && (await this.parse(lines, version, this.previous))) ??
      (await this.parse(lines, version))!;
    this.previous = { analysis: analyse(lines, facts, this.previous?.analysis), version };
    return this.previous.analysis;
  }

  private async parse(lines: Lines, version: number, base?: Analyser["previous"]): Promise<Facts | undefined> {
    const { identity, editor, id } = this;
    const request = {
      path: identity.path,
      languageId: identity.languageId,
      follow: editor && { id, version },
      base: base?.version,
      delta: lineDeltaOf(lines, base?.analysis.lines),
    };
    const idleMs = IDLE_MS[editor ? "buffer" : "file"];
    const delta = await this.pool.run("parse", request, { urgent: true, owner: editor, idleMs });
    return delta && applyDelta(delta, base?.analysis.facts.declarations ?? []);
  }
}
