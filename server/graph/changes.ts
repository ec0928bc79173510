// Which names of a file mean something else after an edit. Other files reach into it only by name, so those that
// looked for none of these are not affected, however much its bodies changed or its lines moved.
import { Entries, type Summary, Symbols, Tables, Terms } from "../syntax/usage/summary.ts";
import { hashText, OPERANDS, type Op, type Operand } from "../syntax/usage/terms.ts";

/** The name under which whoever opens a file reads its wildcard imports and exports. */
const WHOLE_FILE = "";

export function changedNames(before: Summary, after: Summary): number[] {
  const [old, current] = [fingerprints(before), fingerprints(after)];
  return [...new Set([...old.keys(), ...current.keys()])]
    .filter((name) => old.get(name) !== current.get(name))
    .map(hashText);
}

/** The name under which a table's bases, target and surroundings are read. */
export function tableName(summary: Summary, table: number): string {
  return summary.getString(Tables.name, table);
}

function mix(...parts: number[]): number {
  let hash = 0x9e3779b9 | 0;
  for (const part of parts) {
    hash = Math.imul(hash ^ part, 0x85ebca6b);
    hash ^= hash >>> 15;
  }
  return hash;
}

function fingerprints(summary: Summary): Map<string, number> {
  const text = (index: number): number => hashText(summary.string(index));
  const symbol = (index: number): number => (index < 0 ? 0 : text(summary.get(Symbols.id, index)));
  const tables = tableIdentities(summary, symbol);
  const terms: number[] = [];
  const operand = (kind: Operand, value: number): number =>
    kind === "term"
      ? terms[value]!
      : kind === "string"
        ? text(value)
        : kind === "symbol"
          ? symbolTerm(value)
          : kind === "table"
            ? tables[value]!
            : value;
  const symbolTerm = (index: number): number => {
    const columns = [Symbols.kind, Symbols.flags, Symbols.fewest, Symbols.most];
    return mix(symbol(index), ...columns.map((column) => summary.get(column, index)));
  };
  for (let term = 0; term < summary.count(Terms.op); term++) {
    const op = summary.get(Terms.op, term) as Op;
    terms.push(
      mix(
        op,
        operand(OPERANDS[op][0], summary.get(Terms.a, term)),
        operand(OPERANDS[op][1], summary.get(Terms.b, term)),
      ),
    );
  }

  const prints = new Map<string, number>();
  const add = (name: string, ...parts: number[]): void => void prints.set(name, mix(prints.get(name) ?? 0, ...parts));
  for (let row = 0; row < summary.count(Symbols.id); row++) {
    add(summary.getString(Symbols.name, row), symbolTerm(row), terms[summary.get(Symbols.value, row)]!);
  }
  for (let row = 0; row < summary.count(Entries.name); row++) {
    const table = tables[summary.get(Entries.table, row)]!;
    add(
      summary.getString(Entries.name, row),
      table,
      terms[summary.get(Entries.term, row)]!,
      summary.get(Entries.flags, row),
    );
  }
  for (const [row, identity] of tables.entries()) {
    const parts = [
      tables[summary.get(Tables.outer, row) - 1] ?? 0,
      terms[summary.get(Tables.bases, row)]!,
      terms[summary.get(Tables.target, row)]!,
    ];
    const isPlain = parts[0] === 0 || parts[0] === tables[0];
    // Objects come and go with every edit, and an unnamed table with nothing to read would disturb all readers.
    if (row > 1 && isPlain && tableName(summary, row) === WHOLE_FILE && parts[1] === terms[1]) continue;
    add(tableName(summary, row), identity, ...parts);
  }
  return prints;
}

/** What stands for each table from one version to the next: its symbol, or its name and place among those so named. */
function tableIdentities(summary: Summary, symbol: (index: number) => number): number[] {
  const seen = new Map<number, number>();
  return Array.from({ length: summary.count(Tables.name) }, (_, table) => {
    const described = mix(
      symbol(summary.ownerOf(table)),
      hashText(`${tableName(summary, table)} ${summary.spaceOf(table)}`),
    );
    seen.set(described, (seen.get(described) ?? 0) + 1);
    return mix(described, seen.get(described)!);
  });
}
