import type { Tree } from "web-tree-sitter";
import type { Lines } from "../../../protocol/lines.ts";
import { embeddedIn, HOSTS } from "../embedded/hosts.ts";
import type { Facts } from "../facts.ts";
import { DIALECTS, type DialectId } from "../lisp/dialects.ts";
import { isTestPath } from "../test-path.ts";
import { FlatTree } from "../tree/flat-tree.ts";
import { addComponent } from "./languages/components.ts";
import { RULES } from "./languages/index.ts";
import { LispWalker } from "./languages/lisp.ts";
import { pack } from "./pack.ts";
import { Recorder } from "./recorder.ts";
import { reading } from "./scope.ts";
import { Source } from "./source.ts";
import type { FileSummary } from "./summary.ts";
import { symbolsOf } from "./symbols.ts";
import { findTodos } from "./todos.ts";
import { Walker } from "./walker.ts";

type MakeWalker = (...parts: ConstructorParameters<typeof Walker>) => Walker;

/** What a file declares and uses, from the parse that gave its facts. */
export function readUsage(
  path: string,
  lines: Lines,
  facts: Facts,
  tree: Tree | undefined,
  makeWalker: MakeWalker = (...parts) => new Walker(...parts),
): FileSummary {
  // A reading that a deadline ended has left its watcher behind.
  reading.watcher = undefined;
  const host = HOSTS.find(({ id }) => id === facts.language);
  const embedded = host && embeddedIn(host, lines);
  const language = embedded?.language.id ?? facts.language;
  const source = new Source(path, lines, embedded?.code);
  const recorder = recorderFor(source, embedded?.lines ?? lines, { ...facts, language }, tree, makeWalker);
  recorder.readFile();
  if (host?.host?.around === "component") addComponent(recorder);
  recorder.finish();
  if (isTestPath(path)) for (const symbol of recorder.symbols) symbol.testCode = true;
  const summary = pack(
    language,
    recorder,
    findTodos(source, (offset) => recorder.inComment(offset)),
  );
  return facts.note ? { ...summary, note: facts.note } : summary;
}

function recorderFor(
  source: Source,
  lines: Lines,
  facts: Facts,
  tree: Tree | undefined,
  makeWalker: MakeWalker,
): Recorder {
  const symbols = symbolsOf(facts.declarations, source);
  const rules = RULES[facts.language];
  if (tree && rules) return makeWalker(source, symbols, new FlatTree(tree, source.text), rules);
  if (facts.source === "lisp") return new LispWalker(source, symbols, lines, DIALECTS[facts.language as DialectId]);
  return new Recorder(source, symbols, {});
}
