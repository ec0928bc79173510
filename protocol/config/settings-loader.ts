// Settings from their sources. The daemon uses them, and `status` checks them when no daemon will start.

import { readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type * as z from "zod";
import { decode } from "../encoding.ts";
import { codeOf, LineError, messageOf, UserError } from "../errors.ts";
import { expandHome } from "../files.ts";
import type { Environment } from "../greeting.ts";
import { isRecord } from "../json-rpc.ts";
import { splitLines } from "../lines.ts";
import { type Settings, SHARED_SECTIONS, type SharedSettings, settingsSchema } from "./settings.ts";
import { lineOfKey, parseToml } from "./toml.ts";

interface LoadedSettings {
  settings: Settings;
  warnings: string[];
  /** The values that a file or variable gave, as opposed to defaults. */
  stated: Statement[];
}

interface Statement {
  section: string;
  key: string;
  value: unknown;
  /** `file:line`, or a variable's name. */
  origin(): string;
}

type Sections = Record<string, Record<string, unknown>>;

const DEFAULTS: Sections = settingsSchema.parse({});
const TRUTH: Record<string, boolean> = {
  true: true,
  yes: true,
  on: true,
  1: true,
  false: false,
  no: false,
  off: false,
  0: false,
};

/** Not under XDG_CONFIG_HOME: agent clients strip it, and would then read another file than the editor does. */
const defaultSettingsPath = (): string => join(homedir(), ".config", "wavescope", "config.toml");

/** The settings of one client. Its own file replaces the default one, except that the shared sections add up. */
export function loadSettings(config: string | undefined, environment: Environment): LoadedSettings {
  const warnings: string[] = [];
  const usual = fromFile(defaultSettingsPath(), true, config === undefined ? warnings : []);
  const stated = [
    ...(config === undefined ? usual : [...usual.filter(isShared), ...fromFile(config, false, warnings)]),
    ...fromEnvironment(environment, warnings),
  ];
  const faults = stated.flatMap(faultOf);
  if (faults.length > 0) throw new UserError(faults.join("\n"));
  const sections: Sections = {};
  for (const { section, key, value } of stated) {
    // No source's deny list may silently undo another's.
    const total = key === "deny" ? [sections[section]?.[key] ?? [], value].flat() : value;
    sections[section] = { ...sections[section], [key]: total };
  }
  return { settings: settingsSchema.parse(sections), warnings, stated };
}

/** What a client has to be told: its own warnings, and any shared value that the running daemon does not have. */
export function warningsFor({ settings, warnings, stated }: LoadedSettings, running: SharedSettings): string[] {
  const differs = ({ section, key }: Statement): boolean =>
    !isDeepStrictEqual((settings as Sections)[section]![key], (running as Sections)[section]![key]);
  const names = new Set(stated.filter(isShared).filter(differs).map(nameOf));
  if (names.size === 0) return warnings;
  return [
    ...warnings,
    `The running daemon has another ${[...names].join(", ")}. For yours to apply, run \`wavescope stop\`.`,
  ];
}

function fromFile(path: string, isOptional: boolean, warnings: string[]): Statement[] {
  const lines = readLines(path, isOptional);
  const at = (...keys: string[]): string => `${path}:${lineOfKey(lines, keys)}`;
  const statements: Statement[] = [];
  for (const [section, table] of Object.entries(parseFile(path, lines))) {
    if (!Object.hasOwn(DEFAULTS, section)) {
      warnings.push(
        `${at(section)}: unknown ${isRecord(table) ? "section" : "key"} "${section}" is ignored${hint(section)}.`,
      );
      continue;
    }
    if (!isRecord(table)) throw new UserError(`${at(section)}: "${section}" must be a section, written [${section}].`);
    for (const [key, value] of Object.entries(table)) {
      const origin = (): string => at(section, key);
      if (Object.hasOwn(DEFAULTS[section]!, key))
        statements.push(tidied({ section, key, value, origin }, dirname(path)));
      else warnings.push(`${origin()}: unknown key "${key}" in [${section}] is ignored${hint(key, section)}.`);
    }
  }
  return statements;
}

function readLines(path: string, isOptional: boolean): string[] {
  try {
    // Reading a pipe would block the daemon, and every client with it.
    const stats = statSync(path);
    if (!stats.isFile() && path !== "/dev/null") throw new Error("it is not a regular file");
    return splitLines(decode(readFileSync(path)));
  } catch (error) {
    const isMissing = codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR";
    if (isOptional && isMissing) return [];
    throw new UserError(
      `Cannot read the settings file ${path}: ${isMissing ? "it does not exist" : messageOf(error)}.`,
    );
  }
}

function parseFile(path: string, lines: string[]): Record<string, unknown> {
  try {
    return parseToml(lines.join("\n"));
  } catch (error) {
    throw error instanceof LineError ? new UserError(`${path}:${error.line}: ${error.message}.`) : error;
  }
}

function fromEnvironment(environment: Environment, warnings: string[]): Statement[] {
  const statements: Statement[] = [];
  const known = new Set<string>();
  for (const [section, defaults] of Object.entries(DEFAULTS)) {
    for (const [key, fallback] of Object.entries(defaults)) {
      for (const name of variablesOf(section, key)) {
        const text = environment[name]?.trim();
        known.add(name);
        if (text) statements.push(tidied({ section, key, value: typed(text, fallback), origin: () => name }));
      }
    }
  }
  const ofASection = new RegExp(`^WAVESCOPE_(${Object.keys(DEFAULTS).join("|")})_`, "i");
  const unknown = Object.keys(environment).filter((name) => ofASection.test(name) && !known.has(name));
  warnings.push(...unknown.map((name) => `${name} names no setting, and is ignored.`));
  return statements;
}

/** The last wins. wavekit-mcp's variables keep working for those who switch. */
function variablesOf(section: string, key: string): string[] {
  const own = `WAVESCOPE_${section}_${key}`.toUpperCase();
  return section === "limits" || section === "file_access" ? [`WAVEKIT_MCP_${key.toUpperCase()}`, own] : [own];
}

/** A text that does not fit stays a text, for the schema to refuse. */
function typed(text: string, fallback: unknown): unknown {
  if (typeof fallback === "string") return text;
  if (typeof fallback === "boolean") return TRUTH[text.toLowerCase()] ?? text;
  try {
    return parseToml(`value = ${text}`).value;
  } catch {
    return text;
  }
}

/** Accepts the other usual spellings of levels and paths. */
function tidied(statement: Statement, folder?: string): Statement {
  const { key, value } = statement;
  const expand = (path: unknown): unknown => (typeof path === "string" ? expandHome(path) : path);
  if (Array.isArray(value)) return { ...statement, value: value.map(expand) };
  if (typeof value !== "string" || value === "") return statement;
  if (key === "level") return { ...statement, value: value.toUpperCase().replace(/^WARN$/, "WARNING") };
  if (key !== "file") return statement;
  return { ...statement, value: folder === undefined ? expand(value) : resolve(folder, String(expand(value))) };
}

function faultOf(statement: Statement): string[] {
  const { section, key, value } = statement;
  const issue = settingsSchema.safeParse({ [section]: { [key]: value } }).error?.issues[0];
  if (!issue) return [];
  const shown = typeof value === "object" || typeof value === "string" ? JSON.stringify(value, bigIntsAsText) : value;
  return [
    `${statement.origin()}: ${nameOf(statement)} must be ${wanted(issue, DEFAULTS[section]![key])}, but is ${shown}.`,
  ];
}

function wanted(issue: z.core.$ZodIssue, fallback: unknown): string {
  if (Array.isArray(fallback)) return 'a list of patterns, such as ["*.pem"]';
  if (issue.code === "invalid_value") return `one of ${issue.values.join(", ")}`;
  if (issue.code === "too_small") return `${issue.inclusive ? "at least" : "over"} ${issue.minimum}`;
  if (issue.code === "too_big") return `at most ${issue.maximum}`;
  if (issue.code === "invalid_type" && issue.expected === "int") return "a whole number";
  return { boolean: "true or false", number: "a number" }[typeof fallback as string] ?? "a text in quotes";
}

/** Points to the setting that was probably meant: one in another section, or in another spelling. */
function hint(name: string, section?: string): string {
  const bare = (text: string): string => text.toLowerCase().replace(/[^a-z]/g, "");
  const meant = Object.entries(DEFAULTS).flatMap(([known, keys]) => [
    ...(bare(known) === bare(name) ? [`[${known}]`] : []),
    ...Object.keys(keys).flatMap((key) => (bare(key) === bare(name) ? [`${key} in [${known}]`] : [])),
  ]);
  return meant.length > 0
    ? ` (did you mean ${meant[0]}?)`
    : ` (known: ${Object.keys(section ? DEFAULTS[section]! : DEFAULTS).join(", ")})`;
}

function isShared({ section }: Statement): boolean {
  return SHARED_SECTIONS.some((shared) => shared === section);
}

function nameOf({ section, key }: Statement): string {
  return `${section}.${key}`;
}

function bigIntsAsText(_key: string, value: unknown): unknown {
  return typeof value === "bigint" ? String(value) : value;
}
