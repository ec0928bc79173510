// The keys under which files are found, and which of them a file offers.
import { Entries, EntryFlag, type Summary, Symbols, Tables } from "../syntax/usage/summary.ts";
import { ADDED_BASES, ANY_TYPE, NIL_TERM } from "../syntax/usage/terms.ts";
import type { GraphFile } from "./file.ts";
import { baseOf, folderOf, foldersAround, stemOf } from "./paths.ts";

export const Key = {
  manifests: "manifests",
  stem: (stem: string): string => `/${stem}`,
  /** A module by the last part of its name. */
  base: (family: string, name: string): string => `${family}/${name}`,
  spaceMember: (family: string, space: string, name: string): string => `${family}:${space} ${name}`,
  addedMember: (family: string, type: string, name: string): string => `${family}+${type} ${name}`,
  goPackage: (folder: string): string => `go=${folder}`,
  // Of the rest, resolving asks only whether any file offers them.
  extension: (family: string, type: string): string => `?${family}+${type}`,
  folder: (folder: string): string => `?/${folder}`,
  space: (family: string, space: string): string => `?${family}=${space}`,
  spaceOrParent: (family: string, space: string): string => `?${family}:${space}`,
} as const;

export function asksOnlyPresence(key: string): boolean {
  return key.startsWith("?");
}

/** With `only`, the keys of members that have other names are left out. */
export function keysOf(file: GraphFile, only?: ReadonlySet<string>): Set<string> {
  const { summary, family, path, conventions } = file;
  const keys = new Set([Key.stem(stemOf(path))]);
  if (conventions.foundByBase) keys.add(Key.base(family, baseOf(stemOf(path).replace(/\/(?:__init__|init)$/, ""))));
  if (conventions.folders === "modules") for (const folder of foldersAround(path)) keys.add(Key.folder(folder));
  if (conventions.folders === "packages" && !path.endsWith("_test.go")) keys.add(Key.goPackage(folderOf(path)));
  for (let table = 0; table < summary.count(Tables.space); table++) {
    const space = summary.spaceOf(table);
    const extended = summary.get(Tables.target, table) === NIL_TERM ? undefined : summary.getString(Tables.name, table);
    if (space === undefined && extended === undefined) continue;
    if (space !== undefined) addSpace(keys, family, space);
    if (extended !== undefined) keys.add(Key.extension(family, extended));
    // The type may be a library's, whose subtypes are not known, so its members are found by their names too.
    const fitsAny = extended !== undefined && conventions.extendsLibraries && !conventions.hasTraitBlocks;
    if (fitsAny) keys.add(Key.extension(family, ANY_TYPE));
    const rows = only ? [...only].flatMap((name) => summary.entriesNamed(table, name)) : entriesOf(summary, table);
    for (const row of rows) {
      if (summary.get(Entries.flags, row) & EntryFlag.private) continue;
      const name = summary.getString(Entries.name, row);
      if (fitsAny && name !== ADDED_BASES) keys.add(Key.addedMember(family, ANY_TYPE, name));
      keys.add(
        extended === undefined ? Key.spaceMember(family, space!, name) : Key.addedMember(family, extended, name),
      );
    }
  }
  return keys;
}

function entriesOf(summary: Summary, table: number): number[] {
  const first = summary.firstEntry(table, 0);
  return Array.from({ length: summary.firstEntry(table + 1, 0) - first }, (_, at) => first + at);
}

function addSpace(keys: Set<string>, family: string, space: string): void {
  keys.add(Key.space(family, space));
  for (let end = space.length; end > 0; end = space.lastIndexOf(".", end - 1))
    keys.add(Key.spaceOrParent(family, space.slice(0, end)));
}

/** Fields and variables are filed apart from other symbols, whose names they often share. */
export function dataName(name: string): string {
  return ` ${name}`;
}

export function symbolNamesOf(file: GraphFile, only?: ReadonlySet<string>): Set<string> {
  const { summary } = file;
  const symbols = only
    ? [...only].flatMap((name) => file.symbolsWith(Symbols.name, name))
    : Array.from({ length: summary.count(Symbols.name) }, (_, symbol) => symbol);
  const names = new Set<string>();
  for (const symbol of symbols) {
    const name = summary.getString(Symbols.name, symbol);
    names.add(summary.is("data", symbol) ? dataName(name) : name);
  }
  return names;
}
