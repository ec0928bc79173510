import * as z from "zod";
import { UserError } from "../../../protocol/errors.ts";
import { analysisOf } from "../../answers/analysis.ts";
import { directoryPositions } from "../../answers/scan/directory-answers.ts";
import { versionsOf } from "../../answers/zoom/versions.ts";
import { zoom } from "../../answers/zoom/zoom.ts";
import type { Agent } from "../../live/agent.ts";
import type { Cursor } from "../../live/agent-cursors.ts";
import { entropyBands, preparePeaks } from "../../live/analysis/whole-file.ts";
import type { Snapshot } from "../../live/snapshot.ts";
import type { Analysis } from "../../zoom/analysis.ts";
import { cursorContext, waveletContext } from "../../zoom/context.ts";
import { diffDeclarations } from "../../zoom/declaration-diff.ts";
import { changesWithin, diffPeaks } from "../../zoom/peak-diff.ts";
import { importantPositions, positionsNear } from "../../zoom/positions.ts";
import { clampRange, coefficientsIn, heatmapIn, outsideFile } from "../../zoom/ranges.ts";
import { scaleForLength, summaryAtScale } from "../../zoom/summary.ts";
import { CHARACTERS_PER_TOKEN, DEFAULT_BUDGET } from "../../zoom/text.ts";
import { defineTool, type Tool } from "../tool.ts";

const file = z.string().min(1);
const minCoefficient = z.number().min(0).max(20).default(0.3);
const lossyBits = z.int().min(0).max(8).default(0).describe("Low bits to drop");
const scale = z.number().min(1).max(128);

export const zoomTools: Tool[] = [
  defineTool({
    name: "zoom",
    alwaysLoad: true,
    toolsets: ["zoom", "core", "agent"],
    description:
      "Find and read code, unsaved edits included; one call replaces grep plus reads. query: the code for a question, error message or whole bug report, best hits with source. symbol, or up to 10 symbols at once: numbered source, with calls and callers; no path needed. A symbol may be file:line or file:first-last. path alone: a file's outline or a folder's map. No arguments: what the user is looking at. Lines are 1-based.",
    input: z.object({
      path: z.string().min(1).optional().describe("File or directory"),
      line: z.int().min(1).optional(),
      symbol: z.string().min(1).max(1000).optional().describe("As in parse or Parser.parse"),
      symbols: z.array(z.string().min(1).max(1000)).max(10).optional(),
      query: z.string().max(20_000).optional(),
      budget: z.int().min(200).max(10_000).default(DEFAULT_BUDGET).describe("Most tokens to return"),
    }),
    effect: "read",
    run(request, call) {
      const budget = Math.min(request.budget, Math.floor(replyLimit(call.agent) / CHARACTERS_PER_TOKEN));
      return zoom(call, { ...request, budget });
    },
  }),
  defineTool({
    name: "query_wavelet_context",
    toolsets: ["zoom"],
    description:
      "Three views around a line: fine (raw lines within radius/5), medium (signatures within radius/2), coarse (sections within radius), plus the strongest peaks. Lines are 0-indexed.",
    input: z.object({
      file,
      center: z.int(),
      radius: z.int().min(10).max(2000).default(300),
    }),
    effect: "read",
    run: ({ file, center, radius }, { agent }) =>
      aboutFile(agent, file, (analysis, room) => waveletContext(analysis, center, radius, room)),
  }),
  defineTool({
    name: "get_important_positions",
    toolsets: ["zoom"],
    description: "The main declarations of a file or of a directory (give one), strongest first. Lines are 0-indexed.",
    input: z.object({
      file: file.optional(),
      directory: z.string().min(1).optional(),
      min_coefficient: minCoefficient.describe("0.1 to 3 is useful"),
      limit: z.int().min(1).max(100).default(20),
    }),
    effect: "read",
    run({ file, directory, min_coefficient: minCoefficient, limit }, call) {
      const { agent } = call;
      if ((file === undefined) === (directory === undefined)) {
        throw new UserError(`Give exactly one of file and directory; ${file ? "both were" : "neither was"} given.`);
      }
      if (file === undefined) return directoryPositions(call, agent.resolve(directory!), { minCoefficient, limit });
      return aboutFile(agent, file, async (analysis) => {
        await preparePeaks(agent.live.pool, analysis);
        return { positions: importantPositions(analysis, minCoefficient, limit), truncated: false };
      });
    },
  }),
  defineTool({
    name: "get_wavelet_coefficients",
    toolsets: ["zoom"],
    description:
      "Raw Ricker coefficients, one per line, at the nearest scale of 1, 2, 4 … 128. Lines are 0-indexed, inclusive.",
    input: z.object({ file, start: z.int(), end: z.int(), scale }),
    effect: "read",
    run: ({ file, start, end, scale }, { agent }) =>
      aboutFile(agent, file, (analysis, room) => coefficientsIn(analysis, start, end, scale, room)),
  }),
  defineTool({
    name: "get_summary_at_scale",
    toolsets: ["zoom"],
    description:
      "A range as text: source at scales 1-2, declarations at 4-16, sections at 32-128. The default scale suits the range's length. Lines are 0-indexed, inclusive.",
    input: z.object({ file, start: z.int(), end: z.int(), scale: scale.optional() }),
    effect: "read",
    async run({ file, start, end, scale }, { agent, caveats }) {
      const analysis = await withoutDocument(agent.read(file), caveats).analyse();
      const range = clampRange(analysis, start, end);
      if (analysis.lines.length === 0) return "";
      if (!range) throw outsideFile(analysis, start);
      return summaryAtScale(analysis, range, scale ?? scaleForLength(range[1] - range[0] + 1), replyLimit(agent));
    },
  }),
  defineTool({
    name: "diff_wavelet_context",
    toolsets: ["zoom"],
    description:
      "Which declarations of a file were added, removed or modified between two git refs, and how its peaks changed. Without targetRef: the file now, unsaved edits included. Lines are 0-indexed.",
    input: z.object({
      file,
      baseRef: z.string().min(1),
      targetRef: z.string().min(1).optional(),
      minCoefficient,
      limit: z.int().min(1).max(500).default(100),
      window: z.int().min(1).max(50).default(2).describe("Lines a peak may shift"),
    }),
    effect: "read",
    async run({ file, baseRef, targetRef, ...options }, context) {
      const { agent } = context;
      const { before, after, document } = await versionsOf(context, file, baseRef, targetRef);
      await Promise.all([before, after].map((version) => preparePeaks(agent.live.pool, version)));
      const declarations = diffDeclarations(before, after);
      const { changes, summary } = diffPeaks(before, after, options);
      const shown = changesWithin(changes, replyLimit(agent) - ENVELOPE_SIZE - JSON.stringify(declarations).length);
      return {
        declarations,
        beforeLineCount: before.lines.length,
        afterLineCount: after.lines.length,
        diff: { changes: shown, summary },
        document,
        ...(shown.length < changes.length && { truncated: true, hint: DIFF_HINT }),
      };
    },
  }),
  defineTool({
    name: "update_cursor_position",
    toolsets: ["zoom"],
    description:
      "Set your own cursor for the get_cursor tools and zoom; the user's does not move. Line and column are 0-indexed.",
    input: z.object({ file, line: z.int().min(0), column: z.int().min(0) }),
    effect: "state",
    async run({ file, line, column }, { agent }) {
      const snapshot = agent.read(file);
      agent.cursors.set(snapshot.path, line, column);
      await contextAtCursor(agent, agent.cursor(snapshot.path));
      return { acknowledged: true };
    },
  }),
  defineTool({
    name: "get_cursor_context",
    toolsets: ["zoom"],
    description:
      "query_wavelet_context at the latest cursor, the user's or yours, in the active file by default. Lines are 0-indexed.",
    input: z.object({ file: file.optional() }),
    effect: "read",
    run: ({ file }, { agent, caveats }) => {
      const cursor = agent.cursor(file);
      if (cursor.untracked) caveats.add(cursor.untracked);
      return contextAtCursor(agent, cursor);
    },
  }),
  defineTool({
    name: "get_cursor_important_positions",
    toolsets: ["zoom"],
    description: "The declaration around the cursor and the main ones near it, nearest first. Lines are 0-indexed.",
    input: z.object({ file: file.optional(), limit: z.int().min(1).max(50).default(10) }),
    effect: "read",
    async run({ file, limit }, { agent, caveats }) {
      const { path, line, untracked } = agent.cursor(file);
      if (untracked) caveats.add(untracked);
      const analysis = await withoutDocument(agent.live.read(path), caveats).analyse();
      await preparePeaks(agent.live.pool, analysis);
      return positionsNear(analysis, Math.min(line, analysis.lines.length - 1), limit);
    },
  }),
  defineTool({
    name: "get_entropy_bands",
    toolsets: ["zoom"],
    description: "The bits needed to encode a file's structure at each Ricker scale: more bits, less regular.",
    input: z.object({ file, lossy_bits: lossyBits }),
    effect: "read",
    run: ({ file, lossy_bits }, { agent }) =>
      aboutFile(agent, file, async (analysis) => {
        const bands = await entropyBands(agent.live.pool, analysis, lossy_bits);
        const totalBitCost = bands.reduce((sum, { bitCost }) => sum + bitCost, 0);
        return { bands, totalBitCost, meanBitCost: totalBitCost / bands.length };
      }),
  }),
  defineTool({
    name: "get_complexity_heatmap",
    toolsets: ["zoom"],
    description:
      "Where a file is tangled: its ten most complex functions, and a score for each line from start to end. Lines are 0-indexed, inclusive.",
    input: z.object({
      file,
      lossy_bits: lossyBits,
      start: z.int().optional(),
      end: z.int().optional(),
    }),
    effect: "read",
    run: ({ file, lossy_bits, start = 0, end = Infinity }, { agent }) =>
      aboutFile(agent, file, (analysis, room) => heatmapIn(analysis, start, end, lossy_bits, room)),
  }),
];

/** Room for `document`, a note and the cursor. */
const ENVELOPE_SIZE = 500;

const DIFF_HINT = "The least telling changes were left out; summary counts all. Lower limit or raise minCoefficient.";

function replyLimit(agent: Agent): number {
  return agent.settings.limits.reply_max_chars;
}

/** For a reply that has no `document` field: what is odd about the text becomes a caveat. */
function withoutDocument(snapshot: Snapshot, caveats: Set<string>): Snapshot {
  const { gone, editorOutdated, notUtf8, note } = snapshot.document;
  if (note !== undefined && (gone || editorOutdated || notUtf8)) caveats.add(note);
  return snapshot;
}

/** An answer about one file, with where its text came from and any reason to trust it less. */
async function aboutFile(
  agent: Agent,
  file: string,
  answer: (analysis: Analysis, room: number) => object | Promise<object>,
): Promise<object> {
  const snapshot = agent.read(file);
  const analysis = await analysisOf(agent.live, snapshot);
  const room = replyLimit(agent) - ENVELOPE_SIZE - snapshot.path.length;
  return { ...(await answer(analysis, room)), document: snapshot.document, note: analysis.facts.note };
}

function contextAtCursor(agent: Agent, { path, line, column, source, ageMs }: Cursor): Promise<object> {
  return aboutFile(agent, path, (analysis, room) => ({
    file: path,
    cursor: { line, column, source, ageMs },
    ...cursorContext(analysis, line, room),
  }));
}
