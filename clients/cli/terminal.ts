// Output for people: colour only on a terminal that wants it, and never a control character that came from outside.
import { homedir } from "node:os";
import { isAbsolute, relative, sep } from "node:path";

export type Style = "bold" | "dim" | "red" | "green" | "yellow" | "cyan";

const STYLE_CODES: Record<Style, string> = { bold: "1", dim: "2", red: "31", green: "32", yellow: "33", cyan: "36" };
const PIPE_WIDTH: number = 80;
/** Controls but tab and newline, and the marks that reorder or break a line. */
const UNPRINTABLE: RegExp = /[^\P{Cc}\t\n]|[\u2028-\u202e\u2066-\u2069]/gu;

/** Shows each control character as a visible sign. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => {
    const code = character.charCodeAt(0);
    return code < 0x20 ? String.fromCharCode(0x2400 + code) : `<U+${code.toString(16).toUpperCase().padStart(4, "0")}>`;
  });
}

/** For a name, which must not break its line or column either. */
export function oneLine(text: string): string {
  return printable(text).replaceAll("\n", "␊").replaceAll("\t", "␉");
}

/** The same JSON value, with every control character escaped. */
export function printableJson(json: string): string {
  return json.replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

function hasColour(stream: NodeJS.WriteStream = process.stdout): boolean {
  return Boolean(stream.isTTY) && !process.env.NO_COLOR && process.env.TERM !== "dumb";
}

/** A number is one of the terminal's 256 colours. */
export function paint(style: Style | number, text: string, stream: NodeJS.WriteStream = process.stdout): string {
  if (text === "" || !hasColour(stream)) return text;
  return `\x1b[${typeof style === "number" ? `38;5;${style}` : STYLE_CODES[style]}m${text}\x1b[0m`;
}

export function outputWidth(stream: NodeJS.WriteStream = process.stdout): number {
  return (stream.isTTY && stream.columns) || PIPE_WIDTH;
}

export function print(...lines: string[]): void {
  process.stdout.write(lines.map((line) => `${line.trimEnd()}\n`).join(""));
}

export function warn(message: string): void {
  process.stderr.write(`${paint("yellow", "wavescope:", process.stderr)} ${printable(message)}\n`);
}

/** Relative below the working directory, else from `~`, else whole. */
export function shortPath(path: string): string {
  const below = (folder: string): string | undefined => {
    const way = relative(folder, path);
    return way.split(sep)[0] === ".." || isAbsolute(way) ? undefined : way;
  };
  const [fromHere, fromHome] = [below(process.cwd()), below(homedir())];
  const prefersHome = fromHome !== undefined && (!fromHere || fromHome.length <= fromHere.length);
  return oneLine(prefersHome ? `~${fromHome && sep}${fromHome}` : fromHere || path);
}

export function grouped(count: number): string {
  return count.toLocaleString("en-US");
}

export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export interface Cell {
  text: string;
  style?: Style | number | undefined;
  alignRight?: boolean;
  /** The text with its colours, where one style will not do. */
  painted?: string;
}

/** Rows in aligned columns. */
export function table(rows: readonly (readonly (Cell | string)[])[]): string[] {
  const cells = rows.map((row) => row.map((cell): Cell => (typeof cell === "string" ? { text: cell } : cell)));
  const widths = cells[0]?.map((_, column) => Math.max(...cells.map((row) => row[column]?.text.length ?? 0))) ?? [];
  return cells.map((row) => row.map((cell, column) => padded(cell, widths[column] ?? 0)).join("  "));
}

function padded({ text, style, alignRight, painted }: Cell, width: number): string {
  const shown = painted ?? (style === undefined ? text : paint(style, text));
  const padding = " ".repeat(Math.max(0, width - text.length));
  return alignRight ? padding + shown : shown + padding;
}
