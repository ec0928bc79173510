// `npm run bench [NAME…]` and `npm run bench:quality [NAME…]`: each script of the suite's folder, in its own process.
// The words after the names go to the scripts.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";

const [suite, ...words] = process.argv.slice(2);
const folder = join("test", "bench", suite);
const all = readdirSync(folder).flatMap((file) => file.match(/^(.*)\.bench\.ts$/)?.[1] ?? []);
const firstArgument = words.findIndex((word) => !all.includes(word));
const chosen = firstArgument < 0 ? words : words.slice(0, firstArgument);
if (firstArgument === 0) {
  console.error(`No benchmark is named ${words[0]}. There are: ${all.join(", ")}.`);
  process.exit(2);
}
console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}`);
for (const name of chosen.length > 0 ? chosen : all) {
  const script = [join(folder, `${name}.bench.ts`), ...words.slice(chosen.length)];
  const { status } = spawnSync(process.execPath, ["test/run.mjs", ...script], { stdio: "inherit" });
  if (status !== 0) process.exitCode = 1;
}
