import { UserError } from "../../protocol/errors.ts";
import { type ByteStream, decodeText, NEWLINE, SPACE, TextWindow } from "./text-window.ts";

export type ValueKind = "bits" | "real" | "string";

export interface Variable {
  /** The code that its value changes carry. Several variables may share one. */
  code: string;
  /** Its index in the header's `scopes`. */
  scope: number;
  /** Without the declared range. */
  name: string;
  /** The range as declared, such as `[7:0]` or `[3]`, or empty. */
  suffix: string;
  /** As declared: `wire`, `reg`, `event`, `parameter` and so on. */
  type: string;
  kind: ValueKind;
  width: number;
  /** The declared indices of the most and the least significant bit. */
  left: number;
  right: number;
}

export interface HeaderScope {
  name: string;
  path: string;
  /** Its index in the header's `scopes`. The root is its own. */
  parent: number;
  variables: Variable[];
  /** By name, as indices into the header's `scopes`. */
  children: Map<string, number>;
}

export interface Header {
  /** The first is the unnamed root. */
  scopes: HeaderScope[];
  timescale: string | undefined;
  /** What wrote the dump, from its `$version`. */
  writer: string;
  /** The position of the value changes in the stream. */
  bodyOffset: number;
}

const WIDEST_VARIABLE = 1 << 24;
const BODY_START = /^(#\d|\$dump(vars|all|on|off)$)/;

/** Reads the declarations. It accepts what simulators write, which is more than IEEE 1364 allows. */
export function readHeader(stream: ByteStream): Header {
  const words = new Words(stream);
  const scopes: HeaderScope[] = [{ name: "", path: "", parent: 0, variables: [], children: new Map() }];
  const open = [0];
  let timescale: string | undefined;
  let writer = "";
  let declared = false;
  for (let word = words.next(); word !== undefined; word = words.next()) {
    if (word === "$enddefinitions" || (declared && BODY_START.test(word))) {
      if (!declared) throw new UserError("it declares no variables; check the testbench's $dumpvars");
      if (scopes.every(({ variables }) => variables.every(({ type }) => type === "port"))) {
        throw new UserError("it is extended VCD (EVCD), from $dumpports, which is not read; dump with $dumpvars");
      }
      return { scopes, timescale, writer, bodyOffset: words.lastOffset };
    }
    if (!word.startsWith("$") || word === "$end") continue;
    const fields = words.untilEnd();
    if (!fields) break;
    const scope = open.at(-1)!;
    if (word === "$scope") open.push(enterScope(scopes, scope, fields.slice(1).join(" ")));
    else if (word === "$upscope" && open.length > 1) open.pop();
    else if (word === "$timescale") timescale = fields.join("");
    else if (word === "$version") writer = fields.join(" ");
    else if (word === "$var") scopes[scope]!.variables.push(parseVariable(fields, scope, words.line));
    declared ||= word === "$var";
  }
  if (words.lastOffset < 0) throw new UserError("it is empty; the simulation may not have flushed it");
  if (!words.sawKeyword) throw new UserError("it is not a VCD dump: it has no $scope or $var declarations");
  throw new UserError(`it is truncated: it ends at line ${words.line}, inside the header, before any value`);
}

function joinPath(scopePath: string, name: string): string {
  return scopePath && name ? `${scopePath}.${name}` : scopePath || name;
}

export function pathOf({ scopes }: Header, { scope, name }: Variable): string {
  return joinPath(scopes[scope]!.path, name);
}

/** Splits off a final `[left:right]` or `[index]`. */
export function splitRange(text: string): { name: string; suffix: string; left: number; right: number } | undefined {
  const found = /\[(-?\d+)(?::(-?\d+))?\]$/.exec(text);
  if (!found?.index) return undefined;
  const [suffix, left, right = left] = found;
  return { name: text.slice(0, found.index), suffix, left: Number(left), right: Number(right) };
}

/** A scope that is opened twice is one scope. */
function enterScope(scopes: HeaderScope[], index: number, name: string): number {
  const parent = scopes[index]!;
  if (!parent.children.has(name)) {
    parent.children.set(name, scopes.length);
    scopes.push({ name, path: joinPath(parent.path, name), parent: index, variables: [], children: new Map() });
  }
  return parent.children.get(name)!;
}

function parseVariable(
  [type = "", size = "", code = "", ...reference]: string[],
  scope: number,
  line: number,
): Variable {
  if (reference.length === 0 || !/^\d+$/.test(size) || Number(size) > WIDEST_VARIABLE) {
    throw new UserError(`the $var on line ${line} is not of the form "$var TYPE WIDTH CODE NAME $end"`);
  }
  const kind = type === "string" ? "string" : type.includes("real") ? "real" : "bits";
  const width = Math.max(1, Number(size));
  const text = reference.join(" ").replace(/ (?=[[\]:])|(?<=[[:]) /g, "");
  const whole: Variable = { code, scope, name: text, suffix: "", type, kind, width, left: width - 1, right: 0 };
  const range = splitRange(text);
  if (!range) return whole;
  if (kind === "bits" && Math.abs(range.left - range.right) + 1 === width) return { ...whole, ...range };
  // A lone index on something wider than a bit names an element of an array.
  return range.suffix.includes(":") ? { ...whole, name: range.name, suffix: range.suffix } : whole;
}

class Words {
  line = 1;
  /** The position in the stream of the last word read. */
  lastOffset = -1;
  sawKeyword = false;
  #at = 0;
  readonly #window: TextWindow;

  constructor(stream: ByteStream) {
    this.#window = new TextWindow(stream);
    this.#window.slide(0);
    refuseBinary(this.#window.bytes.subarray(0, Math.min(this.#window.length, 512)));
  }

  next(): string | undefined {
    const window = this.#window;
    for (; ; this.#at++) {
      while (this.#at === window.limit) {
        const hasMore = window.slide(this.#at) || window.closeLastWord();
        this.#at = 0;
        if (!hasMore) return undefined;
      }
      if (window.bytes[this.#at]! > SPACE) break;
      if (window.bytes[this.#at] === NEWLINE) this.line++;
    }
    const start = this.#at;
    while (window.bytes[this.#at]! > SPACE) this.#at++;
    this.lastOffset = window.offset + start;
    let word = window.bytes.toString("utf8", start, this.#at);
    if (word.includes("\uFFFD")) word = decodeText(window.bytes.subarray(start, this.#at));
    this.sawKeyword ||= /^\$(date|version|timescale|scope|var)$/.test(word);
    return this.lastOffset === 0 ? word.replace(/^\uFEFF/, "") : word;
  }

  /** The words before the next `$end`, or nothing if there is none. */
  untilEnd(): string[] | undefined {
    const fields: string[] = [];
    for (let word = this.next(); word !== undefined; word = this.next()) {
      if (word === "$end") return fields;
      fields.push(word);
    }
    return undefined;
  }
}

function refuseBinary(start: Buffer): void {
  if (!start.includes(0)) return;
  if (/^(\xff\xfe|\xfe\xff|\0\$|\$\0)/.test(start.toString("latin1"))) {
    throw new UserError("it is UTF-16 text; save it as ASCII or UTF-8");
  }
  throw new UserError("it holds binary data, not VCD text; an FST or FSDB dump needs its .fst or .fsdb extension");
}
