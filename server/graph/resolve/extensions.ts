import { Entries, EntryFlag, Tables } from "../../syntax/usage/summary.ts";
import { ADDED_BASES } from "../../syntax/usage/terms.ts";
import { tableName } from "../changes.ts";
import type { GraphFile } from "../file.ts";
import { Key } from "../keys.ts";
import type { Candidate } from "./choose.ts";
import type { Evaluator } from "./evaluator.ts";
import { type Holder, instanceOf, same } from "./values.ts";

/** The entries of a name in the tables of whichever files offer a key. */
export function offered(
  evaluator: Evaluator,
  key: string,
  name: string,
  accepts: (file: GraphFile, table: number) => Holder | undefined,
): Candidate[] {
  return evaluator.view.offering(key).flatMap((file) => {
    const { summary } = file;
    evaluator.view.read(file, name);
    return summary.sharedTables().flatMap((table) => {
      const rows = summary
        .entriesNamed(table, name)
        .filter((row) => !(summary.get(Entries.flags, row) & EntryFlag.private));
      const holder = rows.length > 0 && accepts(file, table);
      return holder ? rows.map((row) => ({ holder, row })) : [];
    });
  });
}

/** Families in which a type's methods may be declared outside it. */
const HAS_EXTENSIONS: ReadonlySet<string> = new Set(["go", "rust", "c", "swift", "java", "lua", "javascript"]);

export function addedTo(evaluator: Evaluator, type: Holder, name: string): Candidate[] {
  const { family, summary } = type.file;
  if (!HAS_EXTENSIONS.has(family) || summary.ownerOf(type.table) < 0) return [];
  if (name === ADDED_BASES && family !== "rust" && family !== "swift") return [];
  const typeName = tableName(summary, type.table);
  if (!evaluator.view.exists(Key.extension(family, typeName))) return [];
  return offered(evaluator, Key.addedMember(family, typeName, name), name, (file, table) => {
    return extendsType(evaluator, file, table, type) ? instanceOf({ file, table }, type.typeArguments) : undefined;
  });
}

/** Whether a table adds its members to a type. */
export function extendsType(evaluator: Evaluator, file: GraphFile, table: number, type: Holder): boolean {
  const name = tableName(file.summary, table);
  if (name !== tableName(type.file.summary, type.table)) return false;
  evaluator.view.read(file, name);
  const target = evaluator.contents(evaluator.frameOf(file), file.summary.get(Tables.target, table));
  return (target.is === "both" ? target.parts : [target]).some((part) => same(part, type));
}
