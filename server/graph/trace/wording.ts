// How a trace names things.
import { isTestPath } from "../../syntax/test-path.ts";
import { shorten } from "../../text/shortening.ts";
import type { Graph } from "../graph.ts";
import { type GraphSymbol, qualifiedNameOf } from "../model.ts";
import { baseOf, stemOf } from "../paths.ts";
import { groupBy, type Project } from "../queries/answer.ts";
import type { Line } from "../queries/floor/floor.ts";
import { textAt } from "../queries/uses.ts";

const MAX_NAME_LENGTH: number = 60;
const MAX_TEST_NAME_LENGTH: number = 40;
const MAX_TEXT_LENGTH: number = 110;
const MAX_ARGUMENT_LINES: number = 8;
const MAX_MENTION_FILES: number = 2;
const MAX_MENTION_LINES: number = 4;

/** `Outer.name`, which leads back to the symbol as an argument. Of a test its title, and of a file nothing. */
export function nameOf(graph: Graph, id: string): string {
  const symbol = graph.symbol(id);
  if (!symbol) return "";
  if (symbol.kind === "test" || symbol.kind === "route") return shorten(symbol.name, MAX_NAME_LENGTH);
  return shorten(qualifiedNameOf(symbol).split(".").slice(-2).join("."), MAX_NAME_LENGTH);
}

/** The name, and where it is declared. */
export function titleOf(graph: Graph, id: string): string {
  const symbol = graph.symbol(id);
  if (!symbol) return id;
  const { file, startLine, endLine } = symbol;
  return `${nameOf(graph, id)}  ${file}:${startLine}${endLine > startLine ? `-${endLine}` : ""}`;
}

/** Gives a line's text, after the name of the symbol that it is in unless the line says that itself. */
export function useText(
  project: Project,
  use: Line & { readonly from: string },
  around: number | string,
  marks: readonly string[] = [],
): (isNamed: boolean) => string {
  return (isNamed) => {
    const user = isNamed ? project.graph.symbol(use.from) : undefined;
    const name = !user || user.line === use.line ? "" : userName(project.graph, user);
    const label = [name, ...marks.map((mark) => `[${mark}]`)].filter(Boolean).join(" ");
    return `${label && `${label}: `}${withArguments(project, use, textAt(project, use, around, MAX_TEXT_LENGTH))}`;
  };
}

/** A line that ends where a call's arguments begin says too little. In tests, that is not worth the room. */
function withArguments({ linesOf }: Project, { file, line }: Line, text: string): string {
  if (!text.endsWith("(") || isTestPath(file)) return text;
  const isOpen = (joined: string): boolean => joined.split("(").length > joined.split(")").length;
  let joined = text;
  for (const next of linesOf(file).slice(line, line + MAX_ARGUMENT_LINES))
    if (isOpen(joined)) joined += `${joined.endsWith(",") ? " " : ""}${next.trim()}`;
  return shorten(joined.replace(/, \)/g, ")"), MAX_TEXT_LENGTH);
}

/** A class that its file is named after goes without saying, as does a test's suite. Half a title is of no use. */
function userName(graph: Graph, user: GraphSymbol): string {
  if (user.isTestCase) return user.name.length > MAX_TEST_NAME_LENGTH ? "" : user.name;
  const name = nameOf(graph, user.id);
  const bare = (text: string): string => text.toLowerCase().replace(/[_.-]/g, "");
  return name.includes(".") && bare(name.split(".")[0]!) === bare(baseOf(stemOf(user.file))) ? user.name : name;
}

/** `2 calls, 1 import`, without the counts that are zero. A noun with `(s)` has a plural. */
export function counts(byNoun: Readonly<Record<string, number>>): string {
  return Object.entries(byNoun)
    .filter(([, count]) => count > 0)
    .map(([noun, count]) => `${count} ${noun.replace("(s)", count === 1 ? "" : "s")}`)
    .join(", ");
}

/** `label: a, b; +3`, or no row for no items. */
export function listRow(label: string, items: readonly string[], most: number, total: number = items.length): string[] {
  const shown = items.slice(0, most);
  return total === 0
    ? []
    : [`${label}: ${shown.join(", ")}${total > shown.length ? `; +${total - shown.length}` : ""}`];
}

export function mentionsRow(mentions: readonly Line[]): string[] {
  const files = [...groupBy(mentions, ({ file }) => file)].slice(0, MAX_MENTION_FILES);
  const places = files.map(([file, lines]) => ({
    file,
    lines: lines.slice(0, MAX_MENTION_LINES).map(({ line }) => line),
  }));
  const hidden = mentions.length - places.flatMap(({ lines }) => lines).length;
  const texts = places.map(({ file, lines }) => `${file}:${lines.join(",")}`);
  return listRow("mentions", texts, texts.length, texts.length + hidden);
}
