// A file's facts as a record keeps them: two arrays and a string, where objects would take five times the memory.
import type { Declaration, DeclarationKind, Facts } from "../../syntax/facts.ts";

export interface Outline extends Pick<Facts, "language" | "source" | "note" | "clean"> {
  /** `lineFlags`, then `branches`, then `indents`. */
  readonly perLine: Uint8Array;
  readonly numbers: Uint16Array | Uint32Array;
  readonly strings: string;
}

const NUMBERS = [
  "line",
  "column",
  "nameEndColumn",
  "startLine",
  "startColumn",
  "endLine",
  "endColumn",
  "depth",
] as const;
const STRINGS_EACH: number = 5;

export function packOutline(facts: Facts): Outline {
  const { language, source, note, clean, lineCount, declarations } = facts;
  const perLine = new Uint8Array(3 * lineCount);
  for (const [part, values] of [facts.lineFlags, facts.branches, facts.indents].entries()) {
    perLine.set(values, part * lineCount);
  }
  const [numbers, strings]: [number[], string[]] = [[], []];
  for (const declaration of declarations) {
    const { kind, name, label, owner = "", signature } = declaration;
    for (const key of NUMBERS) numbers.push(declaration[key]);
    strings.push(kind, name, label, owner, signature);
  }
  return {
    language,
    source,
    note,
    clean,
    perLine,
    numbers: numbers.some((number) => number > 0xffff) ? new Uint32Array(numbers) : new Uint16Array(numbers),
    strings: JSON.stringify(strings),
  };
}

export function unpackOutline({ perLine, numbers, strings, ...rest }: Outline): Facts {
  const lineCount = perLine.length / 3;
  const part = (index: number): Uint8Array =>
    new Uint8Array(perLine.subarray(index * lineCount, (index + 1) * lineCount));
  const texts = JSON.parse(strings) as string[];
  const declarations = Array.from({ length: numbers.length / NUMBERS.length }, (_, index): Declaration => {
    const text = (field: number): string => texts[index * STRINGS_EACH + field]!;
    const number = (field: number): number => numbers[index * NUMBERS.length + field]!;
    return {
      kind: text(0) as DeclarationKind,
      name: text(1),
      label: text(2),
      owner: text(3) || undefined,
      signature: text(4),
      line: number(0),
      column: number(1),
      nameEndColumn: number(2),
      startLine: number(3),
      startColumn: number(4),
      endLine: number(5),
      endColumn: number(6),
      depth: number(7),
    };
  });
  return { ...rest, lineCount, declarations, lineFlags: part(0), branches: part(1), indents: part(2) };
}
