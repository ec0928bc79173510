// Our command among a client's hooks: `hooks.EVENT` is a list of groups, each a matcher and a list of handlers.
import type { HookMoment } from "../../../protocol/control.ts";
import { DIALECTS, type Dialect, type HookClient, toolsAt } from "../hooks/dialects.ts";
import { shellCommand } from "../machine.ts";
import { ConfigDocument } from "../syntax/document.ts";
import { json } from "../syntax/json.ts";
import type { KeyPath } from "../syntax/syntax.ts";
import { type Edit, type Made, missingParents, removeEmptyParents } from "./edit.ts";

const HOOKS = "hooks";
const WORD: string = String.raw`(?:'[^']*'|"[^"]*"|\\.|[^\s'"\\;&|])+`;
/** Ours alone, from any installation. A command that the user built around it is theirs. */
const ONE_COMMAND: RegExp = new RegExp(`^${WORD}(?: ${WORD})? hook \\w+$`);
const OUR_PROGRAM: RegExp = /(^(\S*[\\/])?wavescope|[\\/]wavescope\.js['"]?) hook \w+$/;

/** `timeout` is in the client's own unit. The hook ends by itself within a second; this is for a Node that never starts. */
export function hookEntries(client: HookClient, timeout: number): Edit {
  const dialect: Dialect = DIALECTS[client];
  return {
    isPresent: (text: string): boolean => ourHandlers(new ConfigDocument(json, text)).length > 0,

    apply(text: string, earlier: readonly Made[]): { text: string; made: Made[] } {
      const document = new ConfigDocument(json, text);
      const made = [...earlier];
      const command = shellCommand("hook", client);
      for (const [moment, event] of Object.entries(dialect.events) as [HookMoment, string][]) {
        made.push(...missingParents(document, [HOOKS, event]));
        const matcher = moment === "prompt" ? undefined : `^(${toolsAt(dialect, moment).join("|")})$`;
        place(document, event, matcher, { type: "command", command, timeout });
      }
      return { text: document.text, made };
    },

    revert(text: string, made: readonly Made[]): string {
      const document = new ConfigDocument(json, text);
      for (const handler of ourHandlers(document).reverse()) removeHandler(document, handler);
      removeEmptyParents(document, made);
      return document.text;
    },
  };
}

/** A group of our own is repaired where it is, and a new one goes last: Codex trusts a hook by its position. */
function place(
  document: ConfigDocument,
  event: string,
  matcher: string | undefined,
  handler: { command: string; [key: string]: unknown },
): void {
  const ours = (): KeyPath[] => ourHandlers(document).filter((path) => path[1] === event);
  while (ours().length > 1) removeHandler(document, ours().at(-1)!);
  const [own] = ours();
  if (own && (isAlone(document, own) || matcher === undefined)) {
    document.set([...own, "command"], handler.command);
    if (matcher !== undefined) document.set([...groupOf(own), "matcher"], matcher);
    return;
  }
  if (own) removeHandler(document, own);
  const groups = [HOOKS, event];
  document.set([...groups, document.list(groups).length], { ...(matcher && { matcher }), [HOOKS]: [handler] });
}

/** As `hooks.EVENT.GROUP.hooks.INDEX`, in the order of the file. */
function ourHandlers(document: ConfigDocument): KeyPath[] {
  const items = (path: KeyPath): KeyPath[] => {
    const list = document.get(path);
    return Array.isArray(list) ? list.map((_, index) => [...path, index]) : [];
  };
  return Object.keys(document.table([HOOKS]) ?? {})
    .flatMap((event) => items([HOOKS, event]))
    .flatMap((group) => items([...group, HOOKS]))
    .filter((path) => {
      const command = String(document.get([...path, "command"]));
      return OUR_PROGRAM.test(command) && ONE_COMMAND.test(command);
    });
}

function removeHandler(document: ConfigDocument, handler: KeyPath): void {
  document.remove(isAlone(document, handler) ? groupOf(handler) : handler);
}

const groupOf = (handler: KeyPath): KeyPath => handler.slice(0, -2);
const isAlone = (document: ConfigDocument, handler: KeyPath): boolean =>
  document.list(handler.slice(0, -1)).length === 1;
