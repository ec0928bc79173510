// Has the MCP Inspector's command line call a tool over HTTP and over stdio. It installs the Inspector from npm into
// a scratch folder. Run: npm run build && node test/run.mjs test/checks/inspector.ts
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { startServe } from "../support/http.ts";
import { BUILT_COMMAND, createScratch } from "../support/scratch.ts";

const INSPECTOR = "@modelcontextprotocol/inspector-cli";
const VERSION = "1.0.5";

const scratch = createScratch({ "greet.py": "def greet(name):\n    return name\n" });
try {
  const folder = join(scratch.top, "inspector");
  const install = [
    "install",
    "--prefix",
    folder,
    "--ignore-scripts",
    "--no-audit",
    "--no-fund",
    `${INSPECTOR}@${VERSION}`,
  ];
  execFileSync("npm", install, { stdio: "inherit" });
  const build = join(folder, "node_modules", INSPECTOR, "build");
  const call = ["--method", "tools/call", "--tool-name", "zoom", "--tool-arg", `path=${scratch.path("greet.py")}`];
  const { url, token } = await startServe(scratch);
  const targets = {
    HTTP: [url, "--transport", "http", "--header", `Authorization: Bearer ${token}`],
    stdio: [...BUILT_COMMAND, "mcp"],
  };
  for (const [name, target] of Object.entries(targets)) {
    const options = { cwd: build, env: scratch.env, encoding: "utf8" };
    const reply = JSON.parse(execFileSync(process.execPath, ["cli.js", "--cli", ...target, ...call], options));
    assert.match(reply.content[0].text, /def greet\(name\)/);
    console.log(`The Inspector called zoom over ${name}.`);
  }
} finally {
  await scratch.close();
}
