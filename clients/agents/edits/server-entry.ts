// The `wavescope` entry among a program's servers.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { isRecord } from "../../../protocol/json-rpc.ts";
import { readOnlyTools } from "../../../protocol/toolsets.ts";
import { startsByName, unquotedShellCommand, wavescopeCommand } from "../machine.ts";
import { ConfigDocument, isEmpty } from "../syntax/document.ts";
import type { KeyPath, Syntax } from "../syntax/syntax.ts";
import { type Edit, ENTRY_NAME, type Made } from "./edit.ts";

export interface EntryShape {
  syntax: Syntax;
  /** The top-level key that holds the servers. */
  key: string;
  /** The value of `type`, where the client needs one. */
  type?: string;
  /** The program and its arguments are one list. */
  commandIsList?: true;
  /** The client may start the command through a shell, and quotes nothing. */
  throughShell?: true;
  /** The entry's list of the tools that may be called without asking. */
  approvalsKey?: string;
}

type Entry = Record<string, unknown>;

const ADDRESS_KEYS: string[] = ["url", "serverUrl", "httpUrl"];
const HTTP_KEYS: string[] = [...ADDRESS_KEYS, "headers", "http_headers", "env_http_headers", "bearer_token_env_var"];
const LOOPBACK: RegExp = /^https?:\/\/(127\.0\.0\.1|localhost|\[::1\])[:/]/;
const THROUGH_NPX: RegExp = /^npx (-\S+ )*wavescope[ -]mcp( |$)/;
const RELAY_FLAG: RegExp = /^--(root|config|toolsets)(=|$)/;

export interface EntryOptions {
  /** Absent from the user's own files. */
  workspace?: string | undefined;
  /** The text of the file that the entry is moving from. What the user added to it there comes along. */
  movedFrom?: string | undefined;
  /** Replaces the entry's `--toolsets`, which otherwise stays as it is. */
  toolsets?: string | undefined;
  allowReads?: boolean | undefined;
}

export function serverEntry(
  shape: EntryShape,
  relay: "mcp" | "lsp",
  { workspace, movedFrom = "", toolsets, allowReads }: EntryOptions = {},
): Edit {
  const open = (text: string): ConfigDocument => new ConfigDocument(shape.syntax, text);
  const command = shape.throughShell ? unquotedShellCommand : wavescopeCommand;
  return {
    isPresent: (text: string): boolean => ownEntry(open(text), shape) !== undefined,

    apply(text: string, made: readonly Made[]): { text: string; made: Made[] } {
      const document = open(text);
      const madeHere = document.table([shape.key]) ? [] : [{ key: [shape.key] }];
      const path = entryPath(document, shape);
      if (!document.table(path)) {
        const fresh = launchFields(shape, [...command(), relay]);
        document.set(path, ownEntry(open(movedFrom), shape) ?? fresh);
      }
      const entry = ownEntry(document, shape);
      if (!entry) throw document.fault(path, `a server on another machine is already named "${ENTRY_NAME}"; rename it`);
      repair(document, path, launchFields(shape, withToolsets(wordsFor(entry, command(), relay, workspace), toolsets)));
      if (allowReads && shape.approvalsKey) approveReads(document, [...path, shape.approvalsKey]);
      return { text: document.text, made: [...made, ...madeHere] };
    },

    revert(text: string, made: readonly Made[]): string {
      const document = open(text);
      if (ownEntry(document, shape)) document.remove(entryPath(document, shape));
      const madeParent = made.some(({ key }) => key.join() === shape.key);
      if (madeParent && isEmpty(document.get([shape.key]))) document.remove([shape.key]);
      return document.text;
    },
  };
}

/** opencode 2 reads both layouts, and its migration moves entries into `servers`. */
function entryPath(document: ConfigDocument, { key }: EntryShape): KeyPath {
  const migrated = [key, "servers", ENTRY_NAME];
  return isRecord(document.get(migrated)) ? migrated : [key, ENTRY_NAME];
}

/** One with the address of another machine only shares our name. */
function ownEntry(document: ConfigDocument, shape: EntryShape): Entry | undefined {
  const entry = document.get(entryPath(document, shape));
  if (!isRecord(entry)) return undefined;
  return ADDRESS_KEYS.every((key) => entry[key] === undefined || LOOPBACK.test(String(entry[key]))) ? entry : undefined;
}

function launchFields({ type, commandIsList }: EntryShape, words: string[]): Entry {
  return {
    ...(type && { type }),
    ...(commandIsList ? { command: words } : { command: words[0], args: words.slice(1) }),
  };
}

/** The command line that an existing entry should have: ours, with the flags that the user added. */
function wordsFor(entry: Entry, command: string[], relay: string, workspace: string | undefined): string[] {
  const words = [entry.command ?? [], entry.args ?? []].flat().map(String);
  const usesProjectsCopy = workspace && existsSync(join(workspace, "node_modules", ".bin", "wavescope"));
  if (usesProjectsCopy && THROUGH_NPX.test(words.join(" "))) return words;
  const firstFlag = words.findIndex((word) => RELAY_FLAG.test(word));
  const flags = firstFlag < 0 ? [] : words.slice(firstFlag);
  const alias = `wavescope-${relay}`;
  return words[0] === alias && startsByName(alias) ? [alias, ...flags] : [...command, relay, ...flags];
}

function withToolsets(words: string[], toolsets: string | undefined): string[] {
  if (!toolsets) return words;
  const others = words.filter((word, index) => !/^--toolsets(=|$)/.test(word) && words[index - 1] !== "--toolsets");
  return [...others, "--toolsets", toolsets];
}

function approveReads(document: ConfigDocument, list: KeyPath): void {
  document.set(list, [...new Set([...document.list(list), ...readOnlyTools()])]);
}

/** Sets only what starts the server, so that the user's own keys and comments in the entry stay. */
function repair(document: ConfigDocument, path: KeyPath, fields: Entry): void {
  const has = (key: string): boolean => document.get([...path, key]) !== undefined;
  for (const [key, value] of Object.entries({ ...(has("type") && { type: "stdio" }), ...fields })) {
    if (has(key) || !isEmpty(value)) document.set([...path, key], value);
  }
  for (const key of "args" in fields ? HTTP_KEYS : [...HTTP_KEYS, "args"]) document.remove([...path, key]);
}
