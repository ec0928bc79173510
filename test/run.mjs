// Runs a TypeScript script, such as the demo or a benchmark: `node test/run.mjs SCRIPT [ARGUMENTS]`.
import { rmSync } from "node:fs";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "esbuild";

const [script] = process.argv.splice(2, 1);
const outfile = fileURLToPath(new URL(`../.cache/script-${process.pid}.mjs`, import.meta.url));
await build({
  entryPoints: [script],
  outfile,
  bundle: true,
  format: "esm",
  platform: "node",
  packages: "external",
  loader: { ".scm": "text", ".py": "text", ".txt": "text" },
  logLevel: "error",
});
process.on("exit", () => rmSync(outfile, { force: true }));
await import(pathToFileURL(outfile).href);
