// What a search reads of a workspace.
import type { Lines } from "../../protocol/lines.ts";
import type { Facts } from "../syntax/facts.ts";
import { type Role, roleOf } from "../syntax/role.ts";
import { stemsOf } from "./terms.ts";
import type { Words } from "./words.ts";

export interface Corpus {
  readonly files: readonly SearchedFile[];
  /** The files that declare something of exactly this name. */
  declaring(name: string): readonly string[];
  read(file: string): Promise<{ lines: Lines; facts: Facts }>;
}

export interface SearchedFile {
  readonly file: string;
  readonly words: Words;
  readonly role: Role | "prose";
  /** Its folders and then its name, with no extension. An index file goes by its folder's name. */
  readonly parts: readonly string[];
  readonly nameStems: readonly string[];
  readonly folderStems: readonly string[];
}

const INDEX_FILE: RegExp = /^(?:index|__init__|init|mod|lib)$/;

/** `prefix` is the folder that is searched: within a folder of tests, all files are equal. */
export function searchedFile(
  file: string,
  prefix: string,
  about: { words: Words; isCode: boolean; looksGenerated: boolean | undefined },
): SearchedFile {
  const all = file.replace(/(?<=[^/])\.[^./]*$/, "").split("/");
  const parts = all.length > 1 && INDEX_FILE.test(all.at(-1)!) ? all.slice(0, -1) : all;
  const role = roleOf({ path: file.slice(prefix.length), looksGenerated: about.looksGenerated });
  const isProse = !about.isCode && (role === "source" || role === "example");
  return {
    file,
    words: about.words,
    role: isProse ? "prose" : role,
    parts,
    nameStems: stemsOf(parts.at(-1)!),
    folderStems: parts.slice(Math.max(prefix.split("/").length - 1, parts.length - 3), -1).flatMap(stemsOf),
  };
}
