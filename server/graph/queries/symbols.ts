import { detectLanguage } from "../../syntax/detect.ts";
import { SYMBOL_KINDS, type SymbolKind } from "../../syntax/usage/summary.ts";
import { showLine } from "../../text/shortening.ts";
import type { GraphSymbol } from "../model.ts";
import { baseOf } from "../paths.ts";
import { type Answer, brief, noCoverage, type Paging, type Project, page } from "./answer.ts";
import { docOf } from "./doc.ts";
import { filesUnder, languageFilter, requireOneOf } from "./filters.ts";
import { closestSymbols, requireSymbol } from "./search.ts";

const MAX_MEMBERS: number = 200;
const MAX_DATA_SIGNATURE: number = 120;
const MAX_SOURCE_LENGTH: number = 20_000;

export function findSymbol(
  project: Project,
  args: Paging & { query: string; kind?: string; language?: string; file?: string },
): Answer {
  const { graph } = project;
  const kind = args.kind && requireOneOf("kind", args.kind, SYMBOL_KINDS);
  const inLanguage = languageFilter(args.language);
  const files = args.file ? new Set(filesUnder(graph.files(), args.file)) : undefined;
  const found = closestSymbols(
    graph,
    args.query.trim() || args.query,
    (symbol) =>
      (!kind || symbol.kind === kind || (kind === "test" && symbol.isTestCase)) &&
      (inLanguage(symbol.language) || inLanguage(detectLanguage(symbol.file).id)) &&
      (!files || files.has(symbol.file)),
  );
  return page(found, args, (symbol) => ({
    id: symbol.id,
    kind: symbol.kind,
    line: symbol.line,
    signature: signatureOf(project, symbol),
  }));
}

/** That of a field or variable is its line, which the graph does not keep. */
export function signatureOf(
  { linesOf }: Pick<Project, "linesOf">,
  { isData, file, line, signature }: GraphSymbol,
): string {
  return isData ? (linesOf(file)[line - 1] ?? "").trim().slice(0, MAX_DATA_SIGNATURE) : signature;
}

export function getSymbol(project: Project, args: { symbol: string; source: boolean }): Answer {
  const { graph } = project;
  const isFile = graph.hasFile(args.symbol);
  const record = isFile ? fileRecord(project, args.symbol) : symbolRecord(project, requireSymbol(graph, args.symbol));
  const { startLine, members, ...shown } = record;
  const listed = members.slice(0, MAX_MEMBERS).map(({ id }) => brief(graph, id));
  const text = args.source
    ? project
        .linesOf(record.file)
        .slice(startLine - 1, record.endLine)
        .map((line) => showLine(line))
        .join("\n")
    : undefined;
  const isCut = text !== undefined && text.length > MAX_SOURCE_LENGTH;
  const source = isCut ? text.slice(0, text.lastIndexOf("\n", MAX_SOURCE_LENGTH) + 1) : text;
  const rest = [
    ...(isCut
      ? [`The source stops before line ${startLine + source!.split("\n").length - 1}; zoom shows the rest.`]
      : []),
    ...(members.length > listed.length ? [`${members.length} members in all; find_symbol searches them.`] : []),
  ];
  return {
    results: [{ ...shown, members: listed, ...(source !== undefined && { source }) }],
    total: 1,
    ...(rest.length > 0 && { truncated: true, note: rest.join(" ") }),
    coverage: noCoverage(),
  };
}

interface SymbolRecord extends Omit<GraphSymbol, "kind" | "isTestCase" | "isData"> {
  kind: SymbolKind | "file";
  doc: string;
  members: readonly GraphSymbol[];
}

function symbolRecord({ graph, linesOf }: Project, symbol: GraphSymbol): SymbolRecord {
  const { id, name, kind, language, file, line, startLine, endLine, nodeKind } = symbol;
  const signature = signatureOf({ linesOf }, symbol);
  const doc = docOf(symbol, linesOf(file));
  return {
    id,
    name,
    kind,
    language,
    file,
    line,
    startLine,
    endLine,
    signature,
    nodeKind,
    doc,
    members: graph.members(id),
  };
}

function fileRecord({ graph, linesOf }: Project, file: string): SymbolRecord {
  const symbols = graph.symbolsIn(file);
  const nested = new Set(symbols.flatMap(({ id }) => graph.members(id).map((member) => member.id)));
  return {
    ...{ id: file, name: baseOf(file), kind: "file", language: graph.languageOf(file)!, file },
    ...{ line: 1, startLine: 1, endLine: linesOf(file).length, signature: "", doc: "" },
    nodeKind: isTestFile(symbols) ? "test" : "source",
    members: symbols.filter(({ id }) => !nested.has(id)),
  };
}

export function isTestFile(symbols: readonly GraphSymbol[]): boolean {
  return symbols.length > 0 && symbols.every(({ nodeKind }) => nodeKind === "test");
}
