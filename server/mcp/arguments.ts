import type * as z from "zod";
import { UserError } from "../../protocol/errors.ts";
import { isRecord } from "../../protocol/json-rpc.ts";
import { inputSchemaOf } from "./listing.ts";
import type { Tool } from "./tool.ts";

/** A tool's arguments with their defaults, or an error that names each one at fault and what it takes. */
export function parseArguments(tool: Tool, given: unknown = {}): Record<string, unknown> {
  if (!isRecord(given)) throw new UserError(`The arguments of ${tool.name} must be an object, not ${shown(given)}.`);
  const args = Object.fromEntries(Object.entries(given).filter(([name, value]) => !isLeftOut(tool, name, value)));
  const known = Object.keys(tool.input.shape);
  const unknown = Object.keys(args).filter((name) => !known.includes(name) && !ADDED_BY_CLIENTS.includes(name));
  const parsed = tool.input.safeParse(args);
  if (parsed.success && (unknown.length === 0 || known.length === 0)) return parsed.data;

  const faults = new Set(parsed.error?.issues.map((issue) => describeIssue(tool, issue, args)));
  // Ignoring a misspelt argument would answer a different question than the one asked.
  if (unknown.length > 0)
    faults.add(`unknown argument ${unknown.map(shown).join(", ")} (it takes ${known.join(", ")})`);
  throw new UserError(`Invalid arguments for ${tool.name}: ${[...faults].slice(0, 8).join("; ")}.`);
}

/** Gemini CLI adds this to every tool's schema, for its own scheduler. */
const ADDED_BY_CLIENTS: readonly string[] = ["wait_for_previous"];

/** Models often write null or "" for an argument that they mean to leave out. */
function isLeftOut({ input: { shape } }: Tool, name: string, value: unknown): boolean {
  return value === null || (value === "" && Object.hasOwn(shape, name) && shape[name].safeParse(undefined).success);
}

function describeIssue(tool: Tool, issue: z.core.$ZodIssue, args: Record<string, unknown>): string {
  const name = issue.path.join(".");
  if (issue.path.length !== 1 || issue.code === "custom") return name ? `${name}: ${issue.message}` : issue.message;
  if (args[name] === undefined) return `${name} is required`;
  if (args[name] === "" && issue.code === "too_small") return `${name} must not be empty`;
  const wanted = wantedOf(inputSchemaOf(tool).properties[name] ?? {});
  return `${name} ${wanted ? `must be ${wanted}` : `is wrong (${issue.message})`}, but is ${shown(args[name])}`;
}

function wantedOf({ type, minimum, maximum, enum: choices }: z.core.JSONSchema.JSONSchema): string | undefined {
  if (choices) return `one of ${choices.join(", ")}`;
  if (type !== "integer" && type !== "number") return undefined;
  const kind = type === "integer" ? "an integer" : "a number";
  if (minimum === undefined) return kind;
  return maximum === undefined ? `${kind} of at least ${minimum}` : `${kind} from ${minimum} to ${maximum}`;
}

function shown(value: unknown): string {
  if (typeof value === "object" && value !== null)
    return Array.isArray(value) ? `a list of ${value.length}` : "an object";
  const text = JSON.stringify(value) ?? "missing";
  return text.length > 80 ? `${text.slice(0, 80)}…` : text;
}
