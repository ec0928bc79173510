// Helix's languages.toml. A `language-servers` list there replaces Helix's own, so a list that we write repeats those.
import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { isRecord } from "../../../protocol/json-rpc.ts";
import { packagePath } from "../../../protocol/package.ts";
import { ConfigDocument } from "../syntax/document.ts";
import type { KeyPath } from "../syntax/syntax.ts";
import { toml } from "../syntax/toml.ts";
import { type Edit, ENTRY_NAME, type Made } from "./edit.ts";
import { serverEntry } from "./server-entry.ts";

const LANGUAGES = "language";
const SERVERS = "language-servers";

interface Language {
  name: string;
  [SERVERS]: unknown[];
}

const server: Edit = serverEntry({ syntax: toml, key: "language-server" }, "lsp");

export const helixLanguages: Edit = {
  isPresent: server.isPresent,

  apply(text: string, earlier: readonly Made[]): { text: string; made: Made[] } {
    const withServer = server.apply(text, earlier);
    const document = new ConfigDocument(toml, withServer.text);
    let made = withServer.made;
    for (const language of shippedLanguages()) {
      const isAboutIt = ({ key }: Made): boolean => key[0] === LANGUAGES && key[1] === language.name;
      // A list that the user wrote after set-up must not be overridden by ours.
      if (listsOf(document, language.name).length > 1) {
        takeBack(document, made.filter(isAboutIt));
        made = made.filter((item) => !isAboutIt(item));
      }
      made.push(...attach(document, language));
    }
    return { text: document.text, made };
  },

  revert(text: string, made: readonly Made[]): string {
    const document = new ConfigDocument(toml, text);
    takeBack(document, made);
    for (const list of listsOf(document)) {
      const index = document.list(list).findIndex(isOurServer);
      if (index >= 0) document.remove([...list, index]);
    }
    return server.revert(document.text, made);
  },
};

function shippedLanguages(): Language[] {
  return toml.parse(readFileSync(packagePath("clients", "helix", "languages.toml"), "utf8"))[LANGUAGES] as Language[];
}

function attach(document: ConfigDocument, { name, [SERVERS]: servers }: Language): Made[] {
  const lists = listsOf(document, name);
  for (const list of lists) {
    const own = document.list(list);
    // An empty list is how a user turns a language's servers off.
    if (own.length > 0 && !own.some(isOurServer)) document.set([...list, own.length], ENTRY_NAME);
  }
  if (lists.length > 0) return [];
  const madeList = { key: [LANGUAGES, name, SERVERS], value: servers.filter((entry) => !isOurServer(entry)) };
  const block = blocksOf(document, name).at(-1);
  if (block) document.set([...block, SERVERS], servers);
  else document.set([LANGUAGES, document.list([LANGUAGES]).length], { name, [SERVERS]: servers });
  return block ? [madeList] : [madeList, { key: [LANGUAGES, name] }];
}

/** Removes the lists and blocks that we made, unless the user has changed them. */
function takeBack(document: ConfigDocument, made: readonly Made[]): void {
  for (const { key, value } of made.filter((item) => item.key[0] === LANGUAGES)) {
    const isUntouchedList = (list: KeyPath): boolean => {
      const servers = structuredClone(document.list(list));
      return (
        servers.some(isOurServer) &&
        isDeepStrictEqual(
          value,
          servers.filter((entry) => !isOurServer(entry)),
        )
      );
    };
    const hasOnlyName = (block: KeyPath): boolean => Object.keys(document.table(block)!).length === 1;
    const path =
      key[2] === SERVERS
        ? listsOf(document, key[1]).findLast(isUntouchedList)
        : blocksOf(document, key[1]).findLast(hasOnlyName);
    if (path) document.remove(path);
  }
}

/** The blocks of one language, or of all. Helix merges those that repeat a name. */
function blocksOf(document: ConfigDocument, name?: string): KeyPath[] {
  const blocks = document.list([LANGUAGES]).map((_, index) => [LANGUAGES, index]);
  return blocks.filter((block) => name === undefined || document.table(block)?.name === name);
}

function listsOf(document: ConfigDocument, name?: string): KeyPath[] {
  const lists = blocksOf(document, name).map((block) => [...block, SERVERS]);
  return lists.filter((list) => document.get(list) !== undefined);
}

function isOurServer(entry: unknown): boolean {
  return (isRecord(entry) ? entry.name : entry) === ENTRY_NAME;
}
