// The files that a shell command plainly reads or writes. Codex has no other way to read, and every agent likes `sed -i`.
// A word that is no file does no harm, since the daemon only looks for open buffers among them.
import { basename, join, resolve } from "node:path";
import { expandHome, tryStat } from "../../../protocol/files.ts";

/** Absolute paths. */
export interface FileUses {
  reads: string[];
  writes: string[];
}

interface SimpleCommand {
  /** The operator before it. */
  follows?: string;
  words: string[];
  /** The targets of `<`, and of `>` and `>>`. */
  inputs: string[];
  outputs: string[];
  hereDocument?: string;
}

const READERS: RegExp = /^(cat|head|tail|sed|awk|nl|less|more|bat|grep|rg|Get-Content)$/;
const SHELLS: RegExp = /^(ba|z|da)?sh$/;
/** What may stand before a program's name. */
const PREFIX: RegExp = /^(\w+=.*|sudo|env|command|time|if|then|else|do|!|\{)$/s;
const IN_PLACE: RegExp = /^(-[Enprsuwz0-9]*i|--in-place)/;
const PATCH_HEADER: RegExp = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm;
const TOKEN: RegExp =
  /#.*|\d+(?=[<>])|(?<operator><<[<-]?|>[>|&]?|[<;&|()\n])|(?<word>(?:'[^']*'|"(?:[^"\\]|\\[\s\S])*"|\\[\s\S]|[^\s'"\\<>;&|()])+)/g;
const QUOTED: RegExp = /'([^']*)'|"((?:[^"\\]|\\[\s\S])*)"|\\([\s\S])/g;

export function filesOfCommand(script: string, cwd: string): FileUses {
  const uses: FileUses = { reads: [], writes: [] };
  let folder = cwd;
  const outerFolders: string[] = [];
  const paths = (names: string[]): string[] => names.map((name) => resolve(folder, expandHome(name)));
  for (const { follows, words, inputs, outputs, hereDocument = "" } of simpleCommands(script)) {
    if (follows === "(") outerFolders.push(folder);
    else if (follows === ")") folder = outerFolders.pop() ?? folder;
    const [path = "", ...args] = withoutGit(words.slice(words.findIndex((word) => !PREFIX.test(word))));
    const program = basename(path);
    const operands = args.filter((word) => !word.startsWith("-"));
    const isInPlace = /^(g?sed|perl)$/.test(program) && args.some((word) => IN_PLACE.test(word));
    uses.reads.push(...paths(inputs));
    uses.writes.push(...paths(outputs));
    if (isInPlace || program === "tee" || program === "rm") uses.writes.push(...paths(operands));
    else if (READERS.test(program)) uses.reads.push(...paths(operands));
    else if (program === "cp" || program === "mv") uses.writes.push(...filesOfCopy(paths(operands), program === "mv"));
    else if (program === "apply_patch") uses.writes.push(...filesOfPatch(operands[0] ?? hereDocument, folder));
    else if (program === "cd") folder = paths(operands)[0] ?? folder;
    else if (SHELLS.test(program) && args.some((word) => /^-\w*c$/.test(word))) {
      const inner = filesOfCommand(operands[0] ?? "", folder);
      uses.reads.push(...inner.reads);
      uses.writes.push(...inner.writes);
    }
  }
  return uses;
}

/** The files of a patch in the format of `apply_patch`. */
export function filesOfPatch(patch: string, cwd: string): string[] {
  return [...patch.matchAll(PATCH_HEADER)].map(([, name]) => resolve(cwd, name!.trim()));
}

/** A git command that changes the files that it names becomes `mv`, or `rm`, since their text is lost likewise. */
function withoutGit(words: string[]): string[] {
  const [program = "", verb = "", ...args] = words;
  if (basename(program) !== "git" || !/^(mv|rm|restore|checkout)$/.test(verb)) return words;
  const has = (option: RegExp): boolean => args.some((word) => option.test(word));
  const sparesFiles = has(/^(--cached|--staged|-S|--dry-run|-n)$/) && !has(/^(--worktree|-W)$/);
  return sparesFiles ? words : [verb === "mv" ? "mv" : "rm", ...args];
}

function filesOfCopy(operands: string[], isMove: boolean): string[] {
  const [sources, target] = [operands.slice(0, -1), operands.at(-1)];
  if (target === undefined) return [];
  const copies = tryStat(target)?.isDirectory() ? sources.map((source) => join(target, basename(source))) : [target];
  return isMove ? [...sources, ...copies] : copies;
}

function simpleCommands(script: string): SimpleCommand[] {
  const commands: SimpleCommand[] = [{ words: [], inputs: [], outputs: [] }];
  const awaitingText: { command: SimpleCommand; end: string }[] = [];
  const tokens = new RegExp(TOKEN);
  let redirection: string | undefined;
  for (let match = tokens.exec(script); match; match = tokens.exec(script)) {
    const { operator, word } = match.groups!;
    const command = commands.at(-1)!;
    if (word !== undefined) {
      const text = unquoted(word);
      if (redirection === undefined) command.words.push(text);
      else if (redirection === "<") command.inputs.push(text);
      else if (/^<<-?$/.test(redirection)) awaitingText.push({ command, end: text });
      else if (/^>[>|]?$/.test(redirection) && text !== "/dev/null") command.outputs.push(text);
    }
    redirection = operator && /^[<>]/.test(operator) ? operator : undefined;
    if (operator && !redirection) commands.push({ follows: operator, words: [], inputs: [], outputs: [] });
    // The lines of a here-document are text, whatever they look like.
    for (const { command: owner, end } of operator === "\n" ? awaitingText.splice(0) : []) {
      const lines = script.slice(tokens.lastIndex).split("\n");
      const last = lines.findIndex((line) => line.trim() === end);
      owner.hereDocument = lines.slice(0, last < 0 ? undefined : last + 1).join("\n");
      tokens.lastIndex += owner.hereDocument.length + 1;
    }
  }
  return commands;
}

function unquoted(word: string): string {
  return word.replace(
    QUOTED,
    (_, single?: string, double?: string, escaped?: string) =>
      single ?? double?.replace(/\\([$`"\\])/g, "$1") ?? escaped!.replace("\n", ""),
  );
}
