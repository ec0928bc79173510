import type { Tree } from "web-tree-sitter";
import type { Facts } from "../facts.ts";
import { FlatTree } from "./flat-tree.ts";
import { RULES } from "./languages/index.ts";
import { pack } from "./pack.ts";
import { Recorder } from "./recorder.ts";
import { Source } from "./source.ts";
import type { FileSummary } from "./summary.ts";
import { isCallableKind, symbolsOf } from "./symbols.ts";
import { findTodos } from "./todos.ts";
import { Walker } from "./walker.ts";

const TEST_FOLDER = /(?:^|\/)(?:tests?|__tests__|specs?|Tests|\w+\.Tests)\//;
const TEST_FILE =
  /(?:^|\/)(?:test_[^/]*|conftest|tests?|[^/]*(?:[._-](?:test|spec|tests)|[a-z](?:Tests?|Spec|Suite)))\.\w+$/;

/** What a file declares and uses, from the parse that gave its facts. */
export function readUsage(path: string, lines: readonly string[], facts: Facts, tree: Tree | undefined): FileSummary {
  const source = new Source(path, lines);
  const symbols = symbolsOf(facts.declarations, source);
  const rules = RULES[facts.language];
  const inTestFile = TEST_FOLDER.test(path) || TEST_FILE.test(path);
  for (const symbol of symbols) {
    symbol.testCode = inTestFile;
    if (!rules?.isTestCase || !isCallableKind(symbol.kind)) continue;
    symbol.testCase = rules.isTestCase(symbol, source.text.slice(symbol.start, symbol.nameEnd), inTestFile);
  }
  if (!tree || !rules) return { ...pack(facts.language, new Recorder(source, symbols, {}), []), note: facts.note };
  const flat = new FlatTree(tree, source.text);
  const walker = new Walker(source, symbols, flat, rules);
  walker.readFile();
  const todos = findTodos(source, (offset) => offset < flat.commentUpTo(offset)[1]);
  return { ...pack(facts.language, walker, todos), note: facts.note };
}
