import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { parse } from "smol-toml";
import { describe, expect, test } from "vitest";
import { packagePath } from "../../protocol/package.ts";
import { lacks } from "../support/programs.ts";

const shipped = readFileSync(packagePath("clients", "helix", "languages.toml"), "utf8");

function serversOf(language, configHome) {
  const env = { ...process.env, XDG_CONFIG_HOME: configHome };
  const health = stripVTControlCharacters(execFileSync("hx", ["--health", language], { env, encoding: "utf8" }));
  const [, list] = health.match(/^Configured language servers:(.*?)^Configured debug adapter/ms);
  return [...list.matchAll(/[✓✘] (\S+):/g)].map(([, name]) => name);
}

describe.skipIf(lacks("hx"))("the languages.toml for Helix", () => {
  test("keeps each language's default servers, in order, and adds WaveScope last", () => {
    const [bare, configured] = ["bare", "configured"].map((name) => join(process.env.HOME, name));
    mkdirSync(join(configured, "helix"), { recursive: true });
    writeFileSync(join(configured, "helix", "languages.toml"), shipped);
    for (const { name } of parse(shipped).language) {
      expect(serversOf(name, configured), name).toEqual([...serversOf(name, bare), "wavescope"]);
    }
  });
});
