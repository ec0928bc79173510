// Where no chain leads to a test that is likely: the tests of the files that use the symbol's module.
import { isTestPath } from "../../../syntax/test-path.ts";
import { familyOf } from "../../families.ts";
import type { GraphSymbol } from "../../model.ts";
import { baseOf, folderOf, stemOf } from "../../paths.ts";
import type { Project } from "../answer.ts";

/** Modules that are only reached through others are followed so far. */
const MAX_HOPS: number = 3;
const MAX_MODULES: number = 40;
const MAX_FILES: number = 30;

/** The test cases of the nearest such files, each with how many modules lie on the way. */
export function testsOfModules({ graph }: Project, modules: readonly string[]): { test: GraphSymbol; hops: number }[] {
  const hopsTo = new Map(modules.map((file) => [file, 0]));
  const found = new Map(modules.flatMap((file) => namedAfter(graph.files(), file)).map((file) => [file, 1]));
  let visited = 0;
  for (const [file, hops] of hopsTo) {
    if (hops >= MAX_HOPS || visited++ >= MAX_MODULES || [...found.values()].some((each) => each <= hops)) break;
    for (const user of graph.filesUsing(file)) {
      if (hopsTo.has(user)) continue;
      hopsTo.set(user, hops + 1);
      if (!found.has(user) && isTestPath(user) && graph.symbolsIn(user).some(({ isTestCase }) => isTestCase))
        found.set(user, hops + 1);
    }
  }
  const isOfFamily = (file: string): boolean =>
    modules.some((module) => familyOf(graph.languageOf(module) ?? "") === familyOf(graph.languageOf(file) ?? ""));
  return [...found]
    .filter(([file]) => isOfFamily(file))
    .slice(0, MAX_FILES)
    .flatMap(([file, hops]) => graph.symbolsIn(file).flatMap((test) => (test.isTestCase ? { test, hops } : [])));
}

/** As `user_spec.rb` is after `user.rb`. Many languages need no import between the two. */
function namedAfter(files: readonly string[], module: string): string[] {
  const stem = baseOf(stemOf(module));
  const bare = (file: string): string => baseOf(stemOf(file)).replace(/^test_|[._-]?(?:[Tt]ests?|[Ss]pec)$/g, "");
  const named = files.filter(
    (file) => file !== module && file.includes(stem) && bare(file) === stem && isTestPath(file),
  );
  const folder = baseOf(folderOf(module));
  return named.length > 1 ? named.filter((file) => folder && file.includes(folder)) : named;
}
