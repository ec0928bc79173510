// Connects each request to its answer, in the form that this client can show.
import {
  type Hover,
  MarkupKind,
  MessageType,
  type ServerCapabilities,
  ShowMessageNotification,
} from "vscode-languageserver";
import type * as z from "zod";
import { isRecord } from "../../../protocol/json-rpc.ts";
import { documentUri } from "../../../protocol/lsp-sync.ts";
import type { OpenDocument } from "../../live/editors/open-document.ts";
import type { Analysis } from "../../zoom/analysis.ts";
import type { DeclarationEntropy } from "../../zoom/entropy.ts";
import {
  DETAILS_METHOD,
  documentParamsSchema,
  type FeatureOptions,
  featureOptionsSchema,
  HEATMAP_METHOD,
  LENSES_METHOD,
  PEAKS_METHOD,
  type PeaksResult,
  peaksParamsSchema,
  positionParamsSchema,
  REVIEW_METHOD,
  rangeParamsSchema,
} from "../extensions.ts";
import { COMMANDS, executeCommand } from "./commands.ts";
import { committedBits } from "./committed.ts";
import { describeIssues, type FeatureContext, parseParams } from "./context.ts";
import { foldingRanges } from "./folding.ts";
import { callersOf, indexWorkspace, workspaceSymbols } from "./graph.ts";
import { declarationAround, hoverFor, namedAt } from "./hover.ts";
import { heatmap, peakLandmarks } from "./landmarks.ts";
import { codeLenses, inlayHints, pluginLenses } from "./lenses.ts";
import { reviewFindings } from "./review.ts";
import { flatSymbols, nestedSymbols } from "./symbols.ts";

type DocumentParams = z.infer<typeof documentParamsSchema>;
type Answer<Params> = (analysis: Analysis, params: Params, document: OpenDocument) => unknown;

/** Runs during `initialize`, and gives the capabilities to announce beside document sync. */
export function registerFeatures(context: FeatureContext): ServerCapabilities {
  const { connection, editor, params } = context;
  const options = optionsOf(context);
  const client = params.capabilities?.textDocument;
  const showsHints = options.inlayHints ?? !client?.codeLens;
  // Helix flattens nested symbols and drops their details, but its picker has a column for the container.
  const isHelix = editor.name.toLowerCase() === "helix";
  const showsNested = client?.documentSymbol?.hierarchicalDocumentSymbolSupport === true && !isHelix;
  const format = client?.hover?.contentFormat?.includes(MarkupKind.Markdown)
    ? MarkupKind.Markdown
    : MarkupKind.PlainText;

  /** From this editor's own text. A document that it has not opened, or has closed meanwhile, gets `null`. */
  function answer<Params extends DocumentParams>(method: string, schema: z.ZodType<Params>, run: Answer<Params>): void {
    connection.onRequest(method, async (given: unknown) => {
      const request = parseParams(schema, given);
      const document = editor.document(request.textDocument.uri);
      return document ? run(await document.analyse(), request, document) : null;
    });
  }
  async function describe(
    analysis: Analysis,
    entropy: DeclarationEntropy | undefined,
    document: OpenDocument,
  ): Promise<Hover | null> {
    if (!entropy) return null;
    return hoverFor(analysis, entropy, format, await callersOf(context, document, entropy.declaration));
  }

  answer("textDocument/documentSymbol", documentParamsSchema, (analysis, _, { uri }) =>
    showsNested ? nestedSymbols(analysis, options.symbols) : flatSymbols(analysis, uri, options.symbols, isHelix),
  );
  answer("textDocument/codeLens", documentParamsSchema, (analysis, _, { uri }) =>
    codeLenses(analysis, uri, options.minBits),
  );
  answer("textDocument/inlayHint", rangeParamsSchema, (analysis, { range }) =>
    showsHints ? inlayHints(analysis, range, options.minBits) : [],
  );
  answer("textDocument/hover", positionParamsSchema, (analysis, { position }, document) =>
    describe(analysis, namedAt(analysis, position), document),
  );
  answer(DETAILS_METHOD, positionParamsSchema, (analysis, { position }, document) =>
    describe(analysis, declarationAround(analysis, position.line), document),
  );
  answer("textDocument/foldingRange", documentParamsSchema, foldingRanges);
  answer(LENSES_METHOD, documentParamsSchema, async (analysis, _, document) =>
    pluginLenses(analysis, await committedBits(document, context.live.pool)),
  );
  answer(HEATMAP_METHOD, documentParamsSchema, heatmap);
  answer(
    PEAKS_METHOD,
    peaksParamsSchema,
    (analysis, { minCoefficient, limit }): PeaksResult => ({ peaks: peakLandmarks(analysis, minCoefficient, limit) }),
  );
  // There are no actions, but the request is the only one that tells of the selection, and of the diagnostics under it.
  connection.onCodeAction((request) => {
    const document = editor.document(documentUri(request) ?? "");
    if (document && !editor.abilities.answersSync) {
      const { uri, version } = document;
      editor.diagnostics.take([{ uri, version, state: "partial", diagnostics: request.context?.diagnostics }]);
    }
    return [];
  });
  connection.onExecuteCommand((command) => executeCommand(context, command));
  connection.onWorkspaceSymbol((search, token) => workspaceSymbols(context, search, token));
  connection.onRequest(REVIEW_METHOD, (request: unknown) => reviewFindings(context, request));
  void indexWorkspace(context);

  return {
    documentSymbolProvider: true,
    codeLensProvider: { resolveProvider: false },
    ...(showsHints && { inlayHintProvider: true }),
    ...(!editor.reportsCursor && { codeActionProvider: true }),
    hoverProvider: true,
    foldingRangeProvider: true,
    workspaceSymbolProvider: true,
    executeCommandProvider: { commands: [...COMMANDS] },
  };
}

/** A faulty option is reported and takes its default: it is no reason to leave the editor without a server. */
function optionsOf({ connection, params }: FeatureContext): FeatureOptions {
  const given = isRecord(params.initializationOptions) ? params.initializationOptions : {};
  const parsed = featureOptionsSchema.safeParse(given);
  if (parsed.success) return parsed.data;
  const message = `WaveScope ignored an option: ${describeIssues(parsed.error)}`;
  void connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Warning, message });
  const faulty = parsed.error.issues.map(({ path }) => [path[0], undefined]);
  return featureOptionsSchema.parse({ ...given, ...Object.fromEntries(faulty) });
}
