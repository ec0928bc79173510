import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { parse } from "smol-toml";
import { codeOf, messageOf, UserError } from "../../protocol/errors.ts";
import type { Environment } from "../../protocol/greeting.ts";
import { type Settings, settingsSchema } from "../../protocol/settings.ts";

export interface LoadedSettings {
  settings: Settings;
  warnings: string[];
}

/** The settings of one client: its file or the default one, then its environment's overrides. */
export function loadSettings(config: string | undefined, environment: Environment): LoadedSettings {
  const path = config ?? join(homedir(), ".config", "wavescope", "config.toml");
  const sections = readSections(path, config === undefined);
  for (const [section, defaults] of Object.entries(settingsSchema.parse({}))) {
    for (const [key, fallback] of Object.entries(defaults)) {
      const text = environment[`WAVESCOPE_${section}_${key}`.toUpperCase()];
      if (text === undefined) continue;
      const value =
        typeof fallback === "number" ? Number(text) : typeof fallback === "boolean" ? text === "true" : text;
      sections[section] = { ...sections[section], [key]: value };
    }
  }
  const parsed = settingsSchema.safeParse(sections);
  if (parsed.success) return { settings: parsed.data, warnings: [] };
  throw new UserError(
    parsed.error.issues.map((issue) => `${path}: ${issue.path.join(".")}: ${issue.message}`).join("\n"),
  );
}

function readSections(path: string, isOptional: boolean): Record<string, object> {
  try {
    return parse(readFileSync(path, "utf8")) as Record<string, object>;
  } catch (error) {
    if (isOptional && codeOf(error) === "ENOENT") return {};
    throw new UserError(`${path}: ${messageOf(error)}`);
  }
}
