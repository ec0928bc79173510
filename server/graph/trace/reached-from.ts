// The last rows of a trace inwards: the routes, entry points and tests from which the code is reached.

import { isTestPath } from "../../syntax/test-path.ts";
import { isCallableKind } from "../../syntax/usage/symbols.ts";
import { shorten } from "../../text/shortening.ts";
import type { Project } from "../queries/answer.ts";
import { chainsInto, type Node } from "../queries/tests/chains.ts";
import { type RankedTest, rankTests } from "../queries/tests/ranking.ts";
import { USUAL_NODES } from "../queries/tests/tests.ts";
import { waysIn } from "../queries/tests/ways.ts";
import { listRow, nameOf } from "./wording.ts";

const MAX_ROUTES: number = 3;
/** Where more than these reach it, which they are says little. */
const MANY_ROUTES: number = 8;
const MAX_ENTRY_POINTS: number = 1;
const MAX_TESTS: number = 2;
const MAX_TEST_NAME: number = 80;
const MAX_TEST_NAMES: number = 45;

export function reachedFrom(project: Project, starts: readonly string[]): string[] {
  const { graph } = project;
  const chains = chainsInto(project, starts, USUAL_NODES);
  const ways = waysIn(chains, starts, Infinity);
  const reaching = [...chains.nodes.values()].filter(({ id }) => ways.get(id)!.resolution !== "unresolved");
  const routes = reaching.filter(({ id, symbol }) => symbol?.kind === "route" && !starts.includes(id));
  // One that uses the symbol itself is listed above, and that `main` reaches what a route does goes without saying.
  const entries = reaching.filter(
    (node) =>
      ways.get(node.id)!.depth > 1 &&
      isEntryPoint(project, node) &&
      (routes.length === 0 || node.symbol?.name !== "main"),
  );
  const showEntry = ({ id, symbol }: Node): string =>
    symbol ? `${nameOf(graph, id)} ${symbol.file}:${symbol.line}` : id;
  const rows = [
    ...listRow(
      "routes",
      [...new Set(routes.map(({ symbol }) => symbol!.name))],
      routes.length > MANY_ROUTES ? 1 : MAX_ROUTES,
    ),
    ...listRow("entry points", entries.map(showEntry), MAX_ENTRY_POINTS),
    testsRow(project, rankTests(project, starts, chains)),
  ];
  return chains.isCut ? rows.map((row) => row.replace(/; \+\d+(?=$| \()/, "$& or more")) : rows;
}

/** A function that nothing uses, or the top level of a file that no other source does. */
function isEntryPoint({ graph }: Project, { id, symbol, links }: Node): boolean {
  if (!symbol) return !isTestPath(id) && graph.filesUsing(id).every(isTestPath);
  return symbol.nodeKind === "source" && isCallableKind(symbol.kind) && links.length === 0;
}

function testsRow({ graph }: Project, tests: readonly RankedTest[]): string {
  if (tests.length === 0) return "tests: none found";
  const { file } = tests[0]!;
  const nameOfTest = ({ id }: RankedTest): string => shorten(graph.symbol(id)?.name ?? "", MAX_TEST_NAME);
  const near = tests.slice(0, MAX_TESTS).filter((test) => test.file === file);
  const first = near.map(nameOfTest).join().length > MAX_TEST_NAMES ? near.slice(0, 1) : near;
  const names = first.map(nameOfTest).filter(Boolean);
  const shown = `${file} ${[...new Set(names)].join(", ")}`.trimEnd();
  const more = tests.length > first.length ? [`+${tests.length - first.length}`] : [];
  const doubt = first.every(({ resolution }) => resolution === "unresolved") ? "possibly " : "";
  // Unmarked, they would be taken for uses that the list above lacks.
  const distance = tests.every(({ depth }) => depth > 1) ? " (indirectly)" : "";
  return `tests: ${doubt}${[shown, ...more].join("; ")}${distance}`;
}
