// What one editor has said of its buffers' diagnostics. A report counts only for the version that it names.
import * as z from "zod";
import { shorten } from "../../text/shortening.ts";
import type { OpenDocument } from "./open-document.ts";

const SEVERITIES = ["error", "warning", "information", "hint"] as const;
const MAX_MESSAGE_LENGTH: number = 400;
/** How long a reload is taken for the write that an agent then asks about. */
const MAX_BASELINE_AGE_MS: number = 5000;

export type DiagnosticsState = "current" | "pending" | "partial" | "unavailable";

/** Its line and column are 1-based. */
export interface Diagnostic {
  file: string;
  line: number;
  column: number;
  severity: (typeof SEVERITIES)[number];
  source: string;
  message: string;
}

/** Whatever the state, none of them is about an older text. */
export interface Diagnostics {
  diagnostics: Diagnostic[];
  state: DiagnosticsState;
}

/** By real path, the last diagnostics that were not `pending`. */
export type Baseline = ReadonlyMap<string, readonly Diagnostic[]>;

const lspDiagnosticSchema = z.object({
  range: z.object({ start: z.object({ line: z.int().min(0), character: z.int().min(0) }) }),
  severity: z.int().min(1).max(4).catch(1),
  source: z.string().catch(""),
  message: z.string(),
});
const reportSchema = z.object({
  uri: z.string(),
  version: z.number(),
  state: z.enum(["current", "pending", "partial", "unavailable"]),
  diagnostics: z.array(lspDiagnosticSchema),
});

export class ReportedDiagnostics {
  // By path, since a reload replaces the document.
  private readonly latest: Map<string, Diagnostics & { version: number }> = new Map();
  private readonly settled: Map<string, readonly Diagnostic[]> = new Map();
  private beforeReload: { baseline: Baseline; at: number } | undefined;

  constructor(private readonly documentAt: (uri: string) => OpenDocument | undefined) {}

  /** Takes a list of `DiagnosticsReport`. A malformed one leaves its document without a report of that version. */
  take(reports: unknown): void {
    for (const given of Array.isArray(reports) ? reports : []) {
      const report = reportSchema.safeParse(given).data;
      const file = report && this.documentAt(report.uri)?.path;
      if (!report || file === undefined) continue;
      const diagnostics = report.diagnostics.map(({ range: { start }, severity, source, message }) => ({
        file,
        line: start.line + 1,
        column: start.character + 1,
        severity: SEVERITIES[severity - 1]!,
        source,
        message: shorten(message.replace(/\s+/g, " ").trim(), MAX_MESSAGE_LENGTH),
      }));
      this.latest.set(file, { version: report.version, state: report.state, diagnostics });
      if (report.state !== "pending") this.settled.set(file, diagnostics);
    }
  }

  /** `willFollow` says that the editor reports again by itself when the text has changed. */
  of(document: OpenDocument, willFollow: boolean): Diagnostics {
    const report = this.latest.get(document.path);
    if (!report || report.state === "unavailable") return { diagnostics: [], state: "unavailable" };
    if (report.version === document.version) return report;
    return { diagnostics: [], state: willFollow ? "pending" : "unavailable" };
  }

  baseline(): Baseline {
    return new Map(this.settled);
  }

  /** The watcher usually has a buffer reloaded before the agent that wrote its file asks what that did. */
  markReload(): void {
    this.beforeReload = { baseline: this.recentBaseline() ?? this.baseline(), at: performance.now() };
  }

  takeBaselineBeforeReload(): Baseline {
    const baseline = this.recentBaseline() ?? this.baseline();
    this.beforeReload = undefined;
    return baseline;
  }

  /** Versions start anew in a document that is opened again. What was settled stays for a reload to be compared with. */
  closed(path: string, isOpen: (path: string) => boolean): void {
    const report = this.latest.get(path);
    if (report) report.version = Number.NaN;
    for (const other of this.latest.keys()) {
      if (other === path || isOpen(other)) continue;
      this.latest.delete(other);
      this.settled.delete(other);
    }
  }

  private recentBaseline(): Baseline | undefined {
    const { beforeReload } = this;
    return beforeReload && performance.now() - beforeReload.at < MAX_BASELINE_AGE_MS
      ? beforeReload.baseline
      : undefined;
  }
}

export function worstFirst(a: Diagnostic, b: Diagnostic): number {
  return SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);
}
