import type { Analysis } from "./analysis.ts";
import { nest, type OutlineNode, ownName } from "./outline.ts";

/** Qualified names, in the order of the version that has them. */
interface DeclarationDiff {
  readonly added: string[];
  readonly removed: string[];
  readonly modified: string[];
}

/** The declarations of one name in one parent: overloads, or a Rust type and its `impl` blocks. */
interface Entry {
  /** The source outside its members, so that a changed method does not make its class modified. */
  text: string;
  readonly members: OutlineNode[];
}

type Entries = ReadonlyMap<string, Entry>;

interface Comparison {
  readonly before: Analysis;
  readonly after: Analysis;
  readonly diff: DeclarationDiff;
}

/** Members nested deeper than this count as their parent's text. */
const MAX_DEPTH = 32;

/** What was added, removed and modified between two versions. Moving a declaration changes nothing. */
export function diffDeclarations(before: Analysis, after: Analysis): DeclarationDiff {
  const diff: DeclarationDiff = { added: [], removed: [], modified: [] };
  const [old, current] = [before, after].map(({ facts }) =>
    nest(facts.declarations.filter(({ depth }) => depth < MAX_DEPTH)),
  );
  compare({ before, after, diff }, old!, current!, "", "");
  return diff;
}

function compare(
  comparison: Comparison,
  oldNodes: readonly OutlineNode[],
  nodes: readonly OutlineNode[],
  oldPrefix: string,
  prefix: string,
): void {
  const { before, after, diff } = comparison;
  const old = entriesOf(before, oldNodes);
  const current = entriesOf(after, nodes);
  const formerNames = renames(old, current);
  const renamed = new Set(formerNames.values());
  for (const [name, entry] of old) {
    if (current.has(name)) continue;
    diff.removed.push(oldPrefix + name);
    if (!renamed.has(name)) compare(comparison, entry.members, [], `${oldPrefix}${name}.`, prefix);
  }
  for (const [name, entry] of current) {
    if (!old.has(name)) diff.added.push(prefix + name);
    else if (old.get(name)!.text !== entry.text) diff.modified.push(prefix + name);
    const formerName = formerNames.get(name) ?? name;
    compare(
      comparison,
      old.get(formerName)?.members ?? [],
      entry.members,
      `${oldPrefix}${formerName}.`,
      `${prefix}${name}.`,
    );
  }
}

/** New name to old name, where a parent went and one with the same members came: the members then stayed. */
function renames(old: Entries, current: Entries): Map<string, string> {
  const membersKey = (name: string, { members }: Entry): string =>
    members
      .map(({ declaration }) => (declaration.name === name ? "" : declaration.name))
      .sort()
      .join("\n");
  const gone = new Map<string, string>();
  for (const [name, entry] of old) {
    if (!current.has(name) && entry.members.length > 0) gone.set(membersKey(name, entry), name);
  }
  const formerNames = new Map<string, string>();
  for (const [name, entry] of current) {
    if (old.has(name) || entry.members.length === 0) continue;
    const key = membersKey(name, entry);
    if (gone.has(key)) formerNames.set(name, gone.get(key)!);
    gone.delete(key);
  }
  return formerNames;
}

function entriesOf({ lines }: Analysis, nodes: readonly OutlineNode[]): Entries {
  const entries = new Map<string, Entry>();
  for (const node of nodes) {
    const name = ownName(node.declaration);
    const entry = entries.get(name) ?? { text: "", members: [] };
    entry.text += ownText(lines, node);
    for (const member of node.members) entry.members.push(member);
    entries.set(name, entry);
  }
  return entries;
}

/** Blank lines, trailing spaces and the separators between members are left out. */
function ownText(lines: readonly string[], { declaration, members }: OutlineNode): string {
  const pieces: string[] = [];
  let { startLine: line, startColumn: column } = declaration;
  const readUpTo = (toLine: number, toColumn: number): void => {
    for (; line <= toLine; line++, column = 0) {
      pieces.push((lines[line] ?? "").slice(column, line === toLine ? toColumn : undefined).trimEnd());
    }
  };
  for (const { declaration: member } of members) {
    readUpTo(member.startLine, member.startColumn);
    ({ endLine: line, endColumn: column } = member);
  }
  readUpTo(declaration.endLine, declaration.endColumn);
  return pieces.filter((piece) => !/^[;,]?$/.test(piece)).join("\n");
}
