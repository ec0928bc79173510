import { paint, printableJson } from "./terminal.ts";

const INDENT = "  ";
const STRING: RegExp = /("(?:[^"\\]|\\.)*")(:?)/g;

/** Indented and coloured JSON in which whatever fits a line stays on one. */
export function prettyJson(value: unknown, width: number): string {
  return printableJson(laidOut("", value, width).join("\n")).replace(STRING, (_, text: string, colon: string) =>
    colon ? paint("cyan", text) + colon : paint("green", text),
  );
}

function laidOut(label: string, value: unknown, width: number): string[] {
  const flat = label + JSON.stringify(value, null, 1).replace(/(,)?\n */g, (_, comma?: string) => (comma ? ", " : ""));
  if (flat.length < width || typeof value !== "object" || value === null) return [flat];
  const isList = Array.isArray(value);
  const members =
    isList && value.every((item) => typeof item === "number")
      ? filled(value, width - INDENT.length)
      : Object.entries(value).map(([key, member]) =>
          laidOut(isList ? "" : `${JSON.stringify(key)}: `, member, width - INDENT.length).join("\n"),
        );
  const lines = members.join(",\n").split("\n");
  return [label + (isList ? "[" : "{"), ...lines.map((line) => INDENT + line), isList ? "]" : "}"];
}

function filled(numbers: number[], width: number): string[] {
  const lines: string[] = [];
  for (const number of numbers) {
    const longer = `${lines.at(-1)}, ${number}`;
    if (lines.length > 0 && longer.length < width) lines[lines.length - 1] = longer;
    else lines.push(String(number));
  }
  return lines;
}
