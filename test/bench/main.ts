// `npm run bench [NAME…]` and `npm run bench:quality [NAME…]`: each script of the suite's folder, in its own process.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";

const [suite, ...chosen] = process.argv.slice(2);
const folder = join("test", "bench", suite);
const all = readdirSync(folder).flatMap((file) => file.match(/^(.*)\.bench\.ts$/)?.[1] ?? []);
const unknown = chosen.filter((name) => !all.includes(name));
if (unknown.length > 0) {
  console.error(`No benchmark is named ${unknown.join(", ")}. There are: ${all.join(", ")}.`);
  process.exit(2);
}
console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}`);
for (const name of chosen.length > 0 ? chosen : all) {
  const { status } = spawnSync(process.execPath, ["test/run.mjs", join(folder, `${name}.bench.ts`)], {
    stdio: "inherit",
  });
  if (status !== 0) process.exitCode = 1;
}
