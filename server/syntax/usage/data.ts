// Fields, enum members and a module's variables. They are symbols of the graph but no part of an outline, so they come
// from the rules that bind their names. They enclose nothing and are named last, so other symbols keep their ids.
import { type Expression, either } from "./expression.ts";
import type { Binding, Table } from "./scope.ts";
import { FoundSymbol } from "./symbols.ts";

/** Where a binding is written. */
export interface Origin {
  readonly start: number;
  readonly nameEnd: number;
  readonly end: number;
  /** Given for an enum's member. The table tells the others apart. */
  readonly kind?: "constant" | undefined;
  /** Given for a port, whose direction decides what a connection to it drives. */
  readonly signature?: string | undefined;
  /** It only announces what is defined elsewhere, as C's `extern` does. */
  readonly bodiless?: boolean | undefined;
}

export function isPlain({ symbol, role }: Binding): boolean {
  return !symbol && role !== "import";
}

/** One symbol for all that is bound to a name in a table, unless a function or class has that name there. */
export function dataSymbol(table: Table, name: string, fieldsAreApart: boolean): FoundSymbol | undefined {
  const bindings = table.members.get(name) ?? [];
  const written = bindings.filter(({ origin }) => origin);
  const [first] = written;
  if (!first || (!fieldsAreApart && bindings.some(({ symbol }) => symbol))) return undefined;
  const {
    start,
    nameEnd,
    end,
    kind,
    signature = "",
    bodiless = false,
  } = (written.find(({ origin }) => !origin!.bodiless) ?? first).origin!;
  const owner = table.symbol;
  const isVariable = owner ? /^(?:module|namespace)$/.test(owner.kind) : table.space !== undefined || table.isTop;
  const symbol = new FoundSymbol(
    { kind: kind ?? (isVariable ? "variable" : "field"), name, signature, owner: table.extension?.name },
    start,
    nameEnd,
    end,
  );
  const plain = bindings.filter(isPlain);
  symbol.value = plain.length > 0 ? heldBy(plain) : first.value;
  symbol.data = symbol.bound = true;
  symbol.bodiless = bodiless;
  symbol.parent = owner;
  for (const binding of [...plain, ...written]) binding.stored = symbol;
  return symbol;
}

export function heldBy(bindings: readonly Binding[]): Expression {
  return bindings.find(({ typed }) => typed)?.value ?? either(bindings.map(({ value }) => value));
}
