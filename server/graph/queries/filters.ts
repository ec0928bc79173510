import { UserError } from "../../../protocol/errors.ts";
import { HOSTS } from "../../syntax/embedded/hosts.ts";
import { LANGUAGES, TEXT } from "../../syntax/languages/table.ts";
import { globMatcher } from "../../text/glob.ts";
import { conventionsOf } from "../conventions.ts";

/** The files at or below `path`, or if there are none, those that it matches as a glob. Never none for a `path`. */
export function filesUnder(files: readonly string[], path: string | undefined): readonly string[] {
  if (!path) return files;
  const below = files.filter((file) => file === path || file.startsWith(`${path}/`));
  if (below.length > 0) return below;
  const matching = files.filter(globMatcher([path], !path.includes("/")));
  if (matching.length > 0) return matching;
  throw new UserError(
    `No indexed file is at or below "${path}". Give a file, a folder or a glob such as src/**/*.ts; ignored files are not indexed.`,
  );
}

/** A test of language ids against an id, an editor's name for it or a file extension. */
export function languageFilter(given: string | undefined): (id: string) => boolean {
  if (given === undefined) return () => true;
  const word = given.toLowerCase();
  const all = [...LANGUAGES, ...HOSTS, TEXT];
  const meant = all.filter(
    ({ id, aliases, extensions }) => id === word || aliases?.includes(word) || extensions?.includes(`.${word}`),
  );
  if (meant.length === 0) {
    throw new UserError(`Unknown language "${given}". There are: ${all.map(({ id }) => id).join(", ")}.`);
  }
  const ids = new Set(meant.flatMap(({ id }) => [id, ...(conventionsOf(id).variants ?? [])]));
  return (id) => ids.has(id);
}

export function requireOneOf(what: string, given: string, choices: readonly string[]): string {
  const choice = choices.find((each) => each.toLowerCase() === given.toLowerCase());
  if (choice !== undefined) return choice;
  throw new UserError(`Unknown ${what} "${given}". There are: ${choices.join(", ")}.`);
}
