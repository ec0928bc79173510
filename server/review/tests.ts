// A few tests for a whole change: those that it wrote, then in turns the likeliest for each changed function.
import { type GraphSymbol, qualifiedNameOf } from "../graph/model.ts";
import { baseOf, stemOf } from "../graph/paths.ts";
import { testsFor } from "../graph/queries/tests/tests.ts";
import { isTestPath } from "../syntax/test-path.ts";
import type { FileChange, TestFindings } from "./model.ts";
import { commandsFor, type Test } from "./runners.ts";
import type { Workspace } from "./workspace.ts";

export interface Tested {
  readonly name: string;
  readonly symbol: GraphSymbol;
  /** Only functions are reported as unreached. */
  readonly isFunction: boolean;
}

const MAX_TESTS: number = 6;
const MAX_EXAMINED: number = 40;
/** The walks for all functions share so many steps. */
const MAX_NODES: number = 3000;
const MAX_NODES_EACH: number = 400;

/** `changed` has the riskiest first. */
export function testsOfChange(
  workspace: Workspace,
  changed: readonly Tested[],
  files: readonly FileChange[],
): TestFindings {
  const { project } = workspace;
  const { graph } = project;
  const examined = changed.slice(0, MAX_EXAMINED);
  const nodes = Math.min(MAX_NODES_EACH, Math.floor(MAX_NODES / examined.length));
  const rankings = examined.map(({ symbol }) => testsFor(project, [symbol.id], nodes));
  const reaching = rankings.map((tests) => tests.filter(({ resolution }) => resolution !== "unresolved"));
  const written = files
    .filter(({ file, after }) => after?.summary && graph.hasFile(file))
    .flatMap(({ file }) => graph.symbolsIn(file))
    .filter(({ isTestCase, file, startLine, endLine }) => isTestCase && workspace.isTouched(file, startLine, endLine))
    .map(({ id }) => id);

  const idsOf = (tests: (typeof rankings)[number]): string[] => tests.map(({ id }) => id);
  const known = inTurns([written, written.slice(1), ...reaching.map(idsOf)]);
  // A function that no test is proved to reach adds its likeliest guess.
  const guesses = rankings.flatMap((tests, index) => (reaching[index]!.length === 0 ? idsOf(tests.slice(0, 1)) : []));
  const ids = [...new Set([...known, ...guesses])];
  const tests = new Map<string, Test>();
  for (const id of ids) {
    const test = tests.size < MAX_TESTS && testOf(graph.symbol(id), id);
    if (test) tests.set([test.file, ...test.path].join("\0"), test);
  }
  // A framework may stand between a function and a new test that names both it and its file.
  const texts = written
    .flatMap((id) => graph.symbol(id) ?? [])
    .map((test) => ({ test, lines: project.linesOf(test.file) }));
  const isTestedAlong = ({ file, name }: GraphSymbol): boolean =>
    texts.some(
      ({ test, lines }) =>
        baseOf(test.file).includes(baseOf(stemOf(file))) &&
        lines.slice(test.startLine - 1, test.endLine).some((line) => line.includes(name)),
    );
  return {
    likeliest: [...tests.values()].map(({ file, path }) => ({ file, name: path.join(".") })),
    more: Math.max(0, ids.length - tests.size),
    commands: commandsFor(project, [...tests.values()]),
    unreached: examined
      .filter(({ isFunction, symbol }, index) => isFunction && reaching[index]!.length === 0 && !isTestedAlong(symbol))
      .map(({ name }) => name),
    unexamined: changed.length - examined.length,
  };
}

/** Test code that is no case, such as `setUp`, stands for its file if that holds tests. */
function testOf(symbol: GraphSymbol | undefined, id: string): Test | undefined {
  if (!symbol?.isTestCase) {
    const file = symbol?.file ?? id;
    return isTestPath(baseOf(file)) && baseOf(file) !== "conftest.py" ? { file, path: [] } : undefined;
  }
  const { file, kind, name } = symbol;
  return {
    file,
    path: kind === "test" ? [name] : qualifiedNameOf(symbol).split("."),
  };
}

function inTurns(lists: readonly (readonly string[])[]): string[] {
  const placed = lists.flatMap((list) => list.map((id, turn) => ({ id, turn })));
  return [...new Set(placed.sort((a, b) => a.turn - b.turn).map(({ id }) => id))];
}
