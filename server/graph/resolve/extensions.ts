// Members that are declared outside their type, or in another file of their package.
import { Entries, EntryFlag, Tables } from "../../syntax/usage/summary.ts";
import { ADDED_BASES } from "../../syntax/usage/terms.ts";
import { tableName } from "../changes.ts";
import type { GraphFile } from "../file.ts";
import { firstWhere } from "../find-symbols.ts";
import { Key } from "../keys.ts";
import type { Candidate } from "./choose.ts";
import type { Evaluator } from "./evaluator.ts";
import { sharedEntries } from "./lookups.ts";
import { type Holder, same, type Value } from "./values.ts";

/** So many files add to a type of one name only if most of them mean a type of their own. */
const MAX_EXTENDING_FILES: number = 64;

/** The entries of a name in the tables of whichever files offer a key, perhaps only in those for one type. */
export function offered(
  evaluator: Evaluator,
  key: string,
  name: string,
  accepts: (file: GraphFile, table: number) => Holder | undefined,
  type?: string,
  files: readonly GraphFile[] = evaluator.view.offering(key),
): Candidate[] {
  const candidates: Candidate[] = [];
  for (const file of files) {
    const { summary } = file;
    evaluator.view.read(file, name);
    for (const row of sharedEntries(summary, name, type)) {
      if (summary.get(Entries.flags, row) & EntryFlag.private) continue;
      if (!evaluator.spend()) return [];
      const holder = accepts(file, summary.get(Entries.table, row));
      if (holder) candidates.push({ holder, row });
    }
  }
  return candidates;
}

export function addedTo(evaluator: Evaluator, type: Holder, name: string): Candidate[] {
  const { family, summary, conventions } = type.file;
  if (!conventions.extensions || summary.ownerOf(type.table) < 0) return [];
  if (name === ADDED_BASES && conventions.extensions !== "bases") return [];
  const typeName = tableName(summary, type.table);
  if (!evaluator.view.exists(Key.extension(family, typeName))) return [];
  const accepts = (file: GraphFile, table: number): Holder | undefined =>
    extendsType(evaluator, file, table, type) ? evaluator.instance(file, table, type.typeArguments) : undefined;
  const key = Key.addedMember(family, typeName, name);
  return offered(evaluator, key, name, accepts, typeName, nearest(evaluator.view.offering(key), type.file));
}

/** Of too many files, in order of path, the type's own and those next to it. */
function nearest(files: readonly GraphFile[], own: GraphFile): readonly GraphFile[] {
  if (files.length <= MAX_EXTENDING_FILES) return files;
  const place = firstWhere(files.length, (index) => files[index]!.path >= own.path);
  return files.slice(Math.max(0, place - MAX_EXTENDING_FILES / 2), place + MAX_EXTENDING_FILES / 2);
}

/** The type that a table adds its members to. */
export function targetOf(evaluator: Evaluator, file: GraphFile, table: number): Value {
  evaluator.view.read(file, tableName(file.summary, table));
  return evaluator.contents(evaluator.frameOf(file), file.summary.get(Tables.target, table));
}

export function extendsType(evaluator: Evaluator, file: GraphFile, table: number, type: Holder): boolean {
  const target = targetOf(evaluator, file, table);
  return (target.is === "both" ? target.parts : [target]).some((part) => same(part, type));
}
