import { UserError } from "../../protocol/errors.ts";
import { type Header, pathOf, splitRange, type Variable } from "./header.ts";
import { nearestPaths, searchPaths } from "./path-search.ts";

/** A run of one variable's bits. Both offsets count from the least significant bit. */
export interface Part {
  variable: Variable;
  from: number;
  to: number;
  width: number;
}

/** What a path stands for: a variable, some of its bits, or a bus that was dumped in pieces. */
export interface Selection {
  /** The full path with its range. */
  name: string;
  width: number;
  parts: Part[];
}

/** Finds signals by dotted path. The backslash of an escaped name may be left off. */
export class SignalIndex {
  readonly #variables = new Map<string, Variable[]>();
  readonly #header: Header;

  constructor(header: Header) {
    this.#header = header;
    for (const scope of header.scopes) {
      for (const variable of scope.variables) {
        const key = normalise(pathOf(header, variable));
        const sameName = this.#variables.get(key);
        if (sameName) sameName.push(variable);
        else this.#variables.set(key, [variable]);
      }
    }
  }

  find(path: string): Selection | undefined {
    const key = normalise(path);
    const named = this.#variables.get(key);
    if (named) return selectAll(path.trim(), named);
    const range = splitRange(key);
    const pieces = range && this.#variables.get(range.name);
    if (!range || !pieces) return undefined;
    const declared = pieces.find((piece) => piece.suffix === range.suffix);
    return declared ? selectVariable(path, declared) : selectBits(path, pieces, range.left, range.right);
  }

  /** The signals that a word, a glob or a near miss stands for, best first. */
  search(text: string): { found: Selection[]; isNear: boolean } {
    const { paths, isNear } = searchPaths(text, [...this.#variables.keys()]);
    const found = paths.flatMap((path) => {
      const pieces = this.#variables.get(path)!;
      const declared = pathOf(this.#header, pieces[0]!);
      const { low, high } = extent(pieces);
      const hasGaps = pieces.reduce((bits, { width }) => bits + width, 0) <= high - low && pieces.length > 1;
      return hasGaps ? pieces.map((each) => selectVariable(declared + each.suffix, each)) : selectAll(declared, pieces);
    });
    return { found, isNear };
  }

  /** Like `find`, but an unknown path is an error that lists near ones. */
  resolve(path: string): Selection {
    const selection = this.find(path);
    if (selection) return selection;
    const key = normalise(path);
    if (this.#header.scopes.some((scope) => normalise(scope.path) === key)) {
      throw new UserError(`"${path}" is a scope, not a signal; get_matched_signals("${key}.*") lists its own`);
    }
    const near = nearestPaths(splitRange(key)?.name ?? key, this.#variables.keys());
    throw new UserError(`no signal "${path}" in the dump. Nearest: ${near.join(", ")}`);
  }
}

export function normalise(path: string): string {
  return path.replace(/[\\\s]/g, "").replace(/^\./, "");
}

function selectVariable(name: string, variable: Variable): Selection {
  return { name, width: variable.width, parts: [{ variable, from: 0, to: 0, width: variable.width }] };
}

function selectAll(path: string, pieces: Variable[]): Selection {
  const { low, high } = extent(pieces);
  const whole = pieces.find((piece) => !piece.suffix || piece.kind !== "bits" || piece.width > high - low);
  if (whole) return selectVariable(path + whole.suffix, whole);
  const [left, right] = ascends(pieces) ? [low, high] : [high, low];
  return selectBits(`${path}[${left}:${right}]`, pieces, left, right);
}

function extent(pieces: Variable[]): { low: number; high: number } {
  return {
    low: pieces.reduce((low, piece) => Math.min(low, piece.left, piece.right), Number.POSITIVE_INFINITY),
    high: pieces.reduce((high, piece) => Math.max(high, piece.left, piece.right), Number.NEGATIVE_INFINITY),
  };
}

/** Single bits say nothing of their bus's direction, so such a bus has its highest index on the left. */
function ascends(pieces: Variable[]): boolean {
  return pieces.some((piece) => piece.left < piece.right);
}

function selectBits(name: string, pieces: Variable[], left: number, right: number): Selection {
  const { low, high } = extent(pieces);
  const declared = ascends(pieces) ? `[${low}:${high}]` : `[${high}:${low}]`;
  if (pieces[0]!.kind !== "bits") throw new UserError(`${name}: a ${pieces[0]!.kind} has no bits to select`);
  if (left !== right && left < right !== ascends(pieces) && pieces.some((piece) => piece.width > 1)) {
    throw new UserError(`${name} runs against the declared range ${declared}`);
  }
  const width = Math.abs(left - right) + 1;
  const parts: Part[] = [];
  for (let to = 0; to < width; to += parts.at(-1)!.width) {
    const index = left < right ? right - to : right + to;
    const variable = pieces.find((piece) => (index - piece.left) * (index - piece.right) <= 0);
    if (!variable) throw new UserError(`${name}: bit ${index} is not in the dump, which declares ${declared}`);
    const from = Math.abs(index - variable.right);
    parts.push({ variable, from, to, width: Math.min(variable.width - from, width - to) });
  }
  return { name, width, parts };
}
