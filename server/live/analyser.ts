import type { Lines } from "../../protocol/lines.ts";
import { detectLanguage } from "../syntax/detect.ts";
import type { Facts } from "../syntax/facts.ts";
import { openParser, parseText } from "../syntax/parse.ts";
import type { WorkerPool } from "../workers/pool.ts";
import { type Analysis, analyse } from "../zoom/analysis.ts";

type Parser = Awaited<ReturnType<typeof openParser>>;

/** Larger texts are parsed in a worker. A buffer gets more room, since only a tree kept here makes its edits cheap. */
const MAX_CHARACTERS_ON_THE_LOOP = { disk: 400_000, buffer: 4_000_000 } as const;
/** Syntax trees are large, and a person edits few files at a time. */
const MAX_KEPT_PARSERS: number = 16;

export interface TextIdentity {
  path: string;
  languageId?: string | undefined;
}

/** Analyses successive versions of one text, each only when asked and starting from the one before. */
export class Analyser {
  /** The least recently used first. */
  private static readonly withParser: Set<Analyser> = new Set();
  private parser: { language: string; ready: Promise<Parser> } | undefined;
  private latest: { lines: Lines; analysis: Promise<Analysis> } | undefined;
  private previous: Analysis | undefined;

  constructor(
    private readonly identity: TextIdentity,
    private readonly source: "disk" | "buffer",
    private readonly pool: WorkerPool,
  ) {}

  analyse(lines: Lines, characters: number): Promise<Analysis> {
    if (this.latest?.lines === lines) return this.latest.analysis;
    const analysis = this.factsOf(lines, characters).then((facts) => {
      this.previous = analyse(lines, facts, this.previous);
      return this.previous;
    });
    analysis.catch(() => this.release());
    this.latest = { lines, analysis };
    return analysis;
  }

  /** Frees the syntax tree and the analysis. A later question starts from scratch. */
  release(): void {
    Analyser.withParser.delete(this);
    this.parser?.ready.then((parser) => parser.dispose()).catch(() => {});
    this.parser = this.latest = this.previous = undefined;
  }

  private factsOf(lines: Lines, characters: number): Promise<Facts> {
    const { path, languageId } = this.identity;
    if (characters > MAX_CHARACTERS_ON_THE_LOOP[this.source]) {
      return this.pool.run("parseLines", { path, languageId, text: lines.join("\n") }, { urgent: true });
    }
    const language = detectLanguage(path, { languageId, firstLine: lines[0] });
    if (this.source === "disk") return parseText(language, lines);
    if (this.parser?.language !== language.id) {
      this.release();
      this.parser = { language: language.id, ready: openParser(language) };
    }
    this.markUsed();
    // Chained directly, so that it runs before the disposal that a later `release` chains.
    return this.parser.ready.then((parser) => parser.update(lines));
  }

  private markUsed(): void {
    const all = Analyser.withParser;
    all.delete(this);
    all.add(this);
    if (all.size > MAX_KEPT_PARSERS) all.values().next().value?.release();
  }
}
