// What an editor gets from the symbol graph: workspace symbols, callers, and the progress of indexing.

import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import {
  type CancellationToken,
  type SymbolInformation,
  SymbolKind,
  type WorkDoneProgressReporter,
} from "vscode-languageserver";
import * as z from "zod";
import { messageOf } from "../../../protocol/errors.ts";
import { workTreeOf } from "../../../protocol/workspace.ts";
import { isInside, relativePath } from "../../files/paths.ts";
import type { GraphSymbol } from "../../graph/model.ts";
import { indexesOf } from "../../index/indexes.ts";
import { graphCounts } from "../../index/queries/counts.ts";
import type { OpenDocument } from "../../live/editors/open-document.ts";
import type { Declaration } from "../../syntax/facts.ts";
import { activeDocument, type FeatureContext, parseParams } from "./context.ts";
import { type Callers, callersAt, symbolsLike } from "./graph-questions.ts";
import { SYMBOL_KINDS } from "./symbols.ts";

const MAX_SYMBOLS = 200;
const SEARCH_WAIT_MS = 3000;
/** Editors hold the main server's hover back until ours arrives. */
const CALLERS_WAIT_MS = 100;

/** The first file's lenses come first, and an editor that is opened only to be closed starts no index. */
const INDEX_DELAY_MS = 1500;

const searchSchema = z.object({ query: z.string() });

/** Indexes the editor's repository in the background. A plain folder may be anything, so it waits to be searched. */
export async function indexWorkspace(context: FeatureContext): Promise<void> {
  const { editor, live, ready, closed } = context;
  await ready;
  showProgress(context);
  const { root } = editor;
  if (root === undefined || workTreeOf(root) !== root) return;
  const hasStayed = await Promise.race([sleep(INDEX_DELAY_MS, true, { ref: false }), closed]);
  if (!hasStayed) return;
  await live
    .service(indexesOf)
    .ask(root, graphCounts, undefined, { waitMs: Infinity })
    .catch((error: unknown) => live.log.info(`${root} was not indexed: ${messageOf(error)}`));
}

export async function workspaceSymbols(
  context: FeatureContext,
  params: unknown,
  token: CancellationToken,
): Promise<SymbolInformation[]> {
  const { query } = parseParams(searchSchema, params);
  const root = rootOf(context, activeDocument(context));
  if (root === undefined) return [];
  const cancellation = new AbortController();
  token.onCancellationRequested(() => cancellation.abort());
  const options = { waitMs: SEARCH_WAIT_MS, signal: cancellation.signal };
  try {
    const found = await context.live.service(indexesOf).ask(root, symbolsLike, { query, limit: MAX_SYMBOLS }, options);
    return found.map((symbol) => informationOf(root, symbol));
  } catch (error) {
    if (token.isCancellationRequested) return [];
    throw error;
  }
}

/** Nothing until the graph is current. */
export async function callersOf(
  context: FeatureContext,
  document: OpenDocument,
  { name, line }: Declaration,
): Promise<Callers | undefined> {
  const graphs = context.live.service(indexesOf);
  const root = rootOf(context, document);
  if (root === undefined || !isInside(root, document.path)) return undefined;
  if (!graphs.roots.includes(root) && workTreeOf(root) !== root) return undefined;
  const place = { file: relativePath(root, document.path), line: line + 1, name };
  const asked = graphs.ask(root, callersAt, place, { waitMs: CALLERS_WAIT_MS }).catch(() => undefined);
  // The index's thread may be starting, or too busy to notice that the time is up.
  return Promise.race([asked, sleep(2 * CALLERS_WAIT_MS, undefined, { ref: false })]);
}

/** One Neovim serves many projects, so the file says more than the folder that the editor started in. */
export function rootOf({ editor }: FeatureContext, document: OpenDocument | undefined): string | undefined {
  return (document?.spelledPath && workTreeOf(document.path)) || editor.root;
}

/** The kinds that no outline has. */
const GRAPH_KINDS = {
  test: SymbolKind.Function,
  field: SymbolKind.Field,
  component: SymbolKind.Class,
  route: SymbolKind.Event,
} as const;

function informationOf(root: string, { id, name, kind, file, line }: GraphSymbol): SymbolInformation {
  const start = { line: line - 1, character: 0 };
  const containerName = id.slice(file.length + 1, Math.max(0, id.lastIndexOf(`.${name}`)));
  return {
    name,
    kind: { ...SYMBOL_KINDS, ...GRAPH_KINDS }[kind],
    location: { uri: pathToFileURL(join(root, file)).href, range: { start, end: start } },
    ...(containerName && { containerName }),
  };
}

function showProgress({ connection, editor, live, closed }: FeatureContext): void {
  const reporters = new Map<string, Promise<WorkDoneProgressReporter>>();
  const begin = async (): Promise<WorkDoneProgressReporter> => {
    const reporter = await connection.window.createWorkDoneProgress();
    reporter.begin("WaveScope: indexing", 0);
    return reporter;
  };
  const stopListening = live.service(indexesOf).onProgress((root, { done, total }) => {
    const isOver = done >= total;
    if (!reporters.has(root) && (isOver || !editor.concerns(root))) return;
    const reporter = reporters.get(root) ?? begin();
    if (isOver) reporters.delete(root);
    else reporters.set(root, reporter);
    reporter
      .then((shown) => (isOver ? shown.done() : shown.report(Math.floor((100 * done) / total), `${done}/${total}`)))
      // The editor declined, or has left.
      .catch(() => {});
  });
  void closed.then(stopListening);
}
