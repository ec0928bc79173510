import { basename, extname } from "node:path";
import { HOSTS } from "./embedded/hosts.ts";
import { MARKDOWN } from "./generic/plain-text.ts";
import type { Language } from "./language.ts";
import { LANGUAGES, TEXT } from "./languages/table.ts";
import { words } from "./words.ts";

export type { Language };

interface LanguageHints {
  readonly languageId?: string | undefined;
  readonly firstLine?: string | undefined;
}

const BY_EXTENSION: Map<string, Language> = indexBy((language) => language.extensions);
const BY_FILENAME: Map<string, Language> = indexBy((language) => language.filenames);
const BY_EDITOR_ID: Map<string, Language> = indexBy((language) => [
  ...(language === MARKDOWN ? [] : [language.id]),
  ...(language.aliases ?? []),
]);
const BY_INTERPRETER: Map<string, Language> = indexBy((language) => language.interpreters);

/** The file's name decides; where it says nothing, the editor's language id does, and then the first line. */
export function detectLanguage(path: string, { languageId = "", firstLine = "" }: LanguageHints = {}): Language {
  return byName(path) ?? BY_EDITOR_ID.get(languageId.toLowerCase()) ?? byFirstLine(firstLine) ?? TEXT;
}

/** Languages without a parser, whose declarations the lexical scorer still finds. Prose and data would give it noise. */
const OTHER_CODE: ReadonlySet<string> = words(`
  .adb .ads .cmake .coffee .cr .d .dart .elm .erl .ex .exs .f90 .fs .gd .gleam .gradle .graphql .groovy .hrl .hs .hx .jl .m .ml
  .mli .mm .nim .nix .odin .pas .pl .pm .proto .ps1 .pyx .r .re .res .sol .sql .tcl .tf .vala .vb .vhd .vhdl .vim .zig`);

/** Whether an index keeps the file's declarations, and not only its words. */
export function isCode(path: string, firstLine?: string): boolean {
  return hasParser(detectLanguage(path, { firstLine })) || OTHER_CODE.has(extname(path).toLowerCase());
}

/** Whether the file's name says that it has a parser. */
export function isSourcePath(path: string): boolean {
  return hasParser(byName(path) ?? TEXT);
}

/** Whether the language is read by more than keywords and indentation. */
export function hasParser({ grammar, read, host }: Language): boolean {
  return (grammar ?? read ?? host) !== undefined;
}

function byName(path: string): Language | undefined {
  return BY_EXTENSION.get(extname(path).toLowerCase()) ?? BY_FILENAME.get(basename(path));
}

function byFirstLine(firstLine: string): Language | undefined {
  if (firstLine.startsWith("<?php")) return BY_EDITOR_ID.get("php");
  if (!firstLine.startsWith("#!")) return undefined;
  const words = firstLine.slice(2, 200).trim().split(/\s+/);
  return words.map((word) => BY_INTERPRETER.get(basename(word).replace(/[\d.]+$/, ""))).find(Boolean);
}

function indexBy(keys: (language: Language) => readonly string[] | undefined): Map<string, Language> {
  return new Map(
    [...LANGUAGES, ...HOSTS, MARKDOWN].flatMap((language) =>
      (keys(language) ?? []).map((key) => [key, language] as const),
    ),
  );
}
