// The commands that an editor without a plugin can bind to keys.
import { MessageType, type Position, ShowDocumentRequest, ShowMessageNotification } from "vscode-languageserver";
import * as z from "zod";
import { timestamp } from "../../../protocol/clock.ts";
import { UserError } from "../../../protocol/errors.ts";
import { CURSOR_COMMAND } from "../../../protocol/lsp-sync.ts";
import { mergeDisk } from "../../live/editors/merge.ts";
import type { OpenDocument } from "../../live/editors/open-document.ts";
import type { Analysis } from "../../zoom/analysis.ts";
import { Command, type Landmark } from "../extensions.ts";
import { activeDocument, type FeatureContext, invalidParams, parseParams } from "./context.ts";
import { declarationAround, summaryOf } from "./hover.ts";
import { hotspotLandmarks, peakLandmarks } from "./landmarks.ts";

export const COMMANDS: readonly string[] = [CURSOR_COMMAND, ...Object.values(Command)];

const countedFromOne = z.coerce.number().int().min(1).optional();
const commandSchema = z.object({
  command: z.string(),
  arguments: z.tuple([z.string().optional(), countedFromOne, countedFromOne]).nullish(),
});

interface Jump {
  target(analysis: Analysis, line: number): Landmark | undefined;
  otherwise: string;
}

const JUMPS: ReadonlyMap<string, Jump> = new Map<string, Jump>([
  [
    Command.nextPeak,
    {
      target: (analysis, line) => peaksInOrder(analysis).find(({ position }) => position.line > line),
      otherwise: "No peak below the cursor",
    },
  ],
  [
    Command.previousPeak,
    {
      target: (analysis, line) => peaksInOrder(analysis).findLast(({ position }) => position.line < line),
      otherwise: "No peak above the cursor",
    },
  ],
  [Command.hotspot, { target: nextHotspot, otherwise: "No function in this file branches" }],
]);

/** Resolves to the place that a jump went to. */
export async function executeCommand(context: FeatureContext, params: unknown): Promise<Landmark | null> {
  const { command, arguments: given } = parseParams(commandSchema, params);
  if (!COMMANDS.includes(command)) throw invalidParams(`${command} is none of ${COMMANDS.join(", ")}`);
  const [name, lineNumber] = given ?? [];
  const document = documentFor(context, name);
  if (command === CURSOR_COMMAND) {
    if (lineNumber === undefined) throw invalidParams(`${command} takes a path, a line and a column`);
    // The cursor was followed before this handler ran.
    return null;
  }

  if (command === Command.merge) return merge(context, document);

  const line = lineNumber === undefined ? (document.cursor?.position.line ?? 0) : lineNumber - 1;
  const analysis = await document.analyse();
  const jump = JUMPS.get(command);
  if (!jump) {
    const entropy = declarationAround(analysis, line);
    return tell(context, entropy ? summaryOf(entropy) : "The cursor is in no declaration");
  }
  const target = jump.target(analysis, line);
  if (!target) return tell(context, jump.otherwise);
  await moveTo(context, document, target.position);
  return target;
}

async function merge(context: FeatureContext, { uri }: OpenDocument): Promise<null> {
  try {
    return await tell(context, await mergeDisk(context.editor, uri));
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return tell(context, error.message, MessageType.Error);
  }
}

function documentFor(context: FeatureContext, name: string | undefined): OpenDocument {
  const document = name === undefined ? activeDocument(context) : context.editor.documentNamed(name);
  if (!document) throw invalidParams(name === undefined ? "no file is open" : `${name} is not open`);
  return document;
}

function peaksInOrder(analysis: Analysis): Landmark[] {
  return peakLandmarks(analysis).sort((a, b) => a.position.line - b.position.line);
}

/** The most tangled function; from the name of one, the next in rank. */
function nextHotspot(analysis: Analysis, line: number): Landmark | undefined {
  const ranked = hotspotLandmarks(analysis);
  return ranked[ranked.findLastIndex(({ position }) => position.line === line) + 1] ?? ranked[0];
}

async function moveTo(
  { connection, editor }: FeatureContext,
  { uri }: OpenDocument,
  position: Position,
): Promise<void> {
  editor.follow({ via: "request", target: uri, position, at: timestamp() });
  const selection = { start: position, end: position };
  // A client that cannot show a document still gets the place as the command's result.
  await connection.sendRequest(ShowDocumentRequest.type, { uri, selection, takeFocus: true }).catch(() => {});
}

async function tell(
  { connection }: FeatureContext,
  message: string,
  type: MessageType = MessageType.Info,
): Promise<null> {
  await connection.sendNotification(ShowMessageNotification.type, { type, message });
  return null;
}
