import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

// No test file sees the real home, whatever it runs.
const home = realpathSync(mkdtempSync(join(tmpdir(), "ws-home-")));
for (const name of Object.keys(process.env)) if (/^(XDG|WAVESCOPE|GIT)_/.test(name)) delete process.env[name];
Object.assign(process.env, { HOME: home, USERPROFILE: home, WAVESCOPE_HOME: join(home, "state") });
afterAll(() => rmSync(home, { recursive: true, force: true }));
