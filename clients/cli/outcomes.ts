// What `setup`, `uninstall` and `status` say about each configuration file.
import { structuredPatch } from "diff";
import type { Outcome } from "../agents/installer.ts";
import { paint, print, printable, type Style, shortPath, warn } from "./terminal.ts";

const LABEL_WIDTH: number = 14;
const WORDS: Record<string, [done: string, planned: string, style: Style]> = {
  added: ["added to", "would add to", "green"],
  repaired: ["repaired", "would repair", "green"],
  removed: ["removed from", "would remove from", "green"],
  unchanged: ["up to date in", "up to date in", "dim"],
};

export function labelled(label: string, text: string): string {
  return `${paint("bold", label)}${" ".repeat(Math.max(1, LABEL_WIDTH - label.length))}${text}`;
}

export function problemOf({ target, line, problem }: Outcome): string {
  return `${shortPath(target.path)}${line === undefined ? "" : `:${line}`}: ${problem}.`;
}

/** Failures go to stderr and set the exit code. */
export function reportOutcomes(outcomes: Outcome[], dryRun: boolean = false): void {
  for (const { target, action, texts } of outcomes.filter((outcome) => outcome.action !== "failed")) {
    const [done, planned, style] = WORDS[action]!;
    const part = target.part ? `${target.part}: ` : "";
    print(labelled(target.name, `${part}${paint(style, dryRun ? planned : done)} ${shortPath(target.path)}`));
    if (dryRun && texts) print(...changedLines(texts));
  }
  for (const failed of outcomes.filter(({ action }) => action === "failed")) {
    warn(`${failed.target.name}: ${problemOf(failed)} It was left as it is.`);
    process.exitCode = 1;
  }
}

/** Without the lines around a change, which may hold other servers' keys. */
function changedLines({ before, after }: { before: string; after: string }): string[] {
  const { hunks } = structuredPatch("", "", before, after, "", "", { context: 0, stripTrailingCr: true });
  return hunks
    .flatMap(({ lines }) => lines.filter((line) => !line.startsWith("\\")))
    .map((line) => `  ${paint(line.startsWith("+") ? "green" : "red", printable(line.trimEnd()))}`);
}
