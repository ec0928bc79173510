import { join } from "node:path";
import { UserError } from "../../../protocol/errors.ts";
import type { GraphSymbol } from "../../graph/model.ts";
import { requireSymbol, searchSymbols } from "../../graph/queries/search.ts";
import { noteFlaws } from "../../index/queries/project.ts";
import { defineQuestion } from "../../index/question.ts";
import { listCandidates, nameTest, preferring } from "../../zoom/view/symbol-focus.ts";
import { askIndex, type Call } from "../call.ts";
import { indexRootOf } from "../scan/folder.ts";

/** A file, and what names the declaration within it. `line` is 1-based. */
interface Location {
  path: string;
  symbol?: string | undefined;
  line?: number | undefined;
}

const locate = defineQuestion(
  "locate",
  async (asking, input: { symbol: string; prefix: string; shownRoot: string }): Promise<Location> => {
    const { symbol, prefix, shownRoot } = input;
    const { graph } = asking.index.contents;
    await asking.ready({ words: symbol.match(/\w+(?=\W*(?:~\d+)?$)/) ?? [symbol] });
    const found = searchSymbols(graph, symbol)
      .filter(({ file }) => file.startsWith(prefix))
      .map((candidate) => ({
        ...candidate,
        qualifiedName: candidate.id.slice(candidate.file.length + 1).replace(/~\d+/g, ""),
      }));
    const matches = preferring(
      found.filter(nameTest(symbol)),
      ({ isData }) => !isData,
      ({ kind }) => kind !== "constructor",
      ({ nodeKind }) => nodeKind === "source",
    );
    const files = new Set(matches.map(({ file }) => file));
    if (files.size === 1 && isOutlined(matches[0]!)) return { path: matches[0]!.file, symbol };
    if (files.size > 1) {
      const rows = matches.map(({ id, line, signature }) => ({ place: `${shownRoot}${id} (line ${line})`, signature }));
      throw new UserError(
        `${matches.length} declarations match "${symbol}". Give one of these as symbol:\n${listCandidates(rows)}`,
      );
    }
    const only: GraphSymbol = matches[0] ?? requireSymbol(graph, symbol);
    noteFlaws(asking, [only.file]);
    if (only.file.startsWith(prefix)) {
      const line = only.kind === "component" ? undefined : only.line;
      return { path: only.file, symbol: isOutlined(only) ? only.name : undefined, line };
    }
    throw new UserError(`Nothing below ${prefix.slice(0, -1)} is named "${symbol}", but there is ${only.id}.`);
  },
);

/** The others are shown by their line, and a component as its file. */
function isOutlined({ isData, kind, signature }: GraphSymbol): boolean {
  return !isData && !/^(?:route|component|test)$/.test(kind) && !signature.startsWith("scope :");
}

/** The file below `directory` that declares `symbol`. Source wins over tests; any other rivalry is an error. */
export async function locateSymbol(call: Call, directory: string, symbol: string): Promise<Location> {
  const { root, prefix } = await indexRootOf(call, directory);
  const found = await askIndex(call, root, locate, {
    symbol,
    prefix,
    shownRoot: root === call.agent.root ? "" : `${root}/`,
  });
  return { ...found, path: join(root, found.path) };
}
