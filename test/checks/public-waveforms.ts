// `node test/run.mjs test/checks/public-waveforms.ts FOLDER`, after a build: every dump that FOLDER/counts.json names
// must open in a session, each of its variables must load, and its counts must be the listed ones.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { printTable } from "../bench/measure.ts";
import { createScratch } from "../support/scratch.ts";
import { openSession } from "../support/session.ts";

const [folder] = process.argv.slice(2);
if (!folder) throw new Error("Give the folder that holds the dumps and counts.json.");

const CHECK = `
def signals_under(scopes):
    return [signal for scope in scopes for signal in scope.signal_list + signals_under(scope.child_scope_list)]

def check(path):
    with open_reader(path) as reader:
        signals = signals_under(reader.top_scope_list())
        clock = next((signal for signal in signals if signal.width == 1), None)
        changes = [reader.load_changes(signal) for signal in signals]
        sampled = [reader.load_waveform(signal.full_name, clock) for signal in signals if clock]
        assert [wave.width for wave in changes] == [wave.width for wave in sampled] == [signal.width for signal in signals]
        info = reader.info()
    return {"vars": len(changes), "changes": info["changes"], "last_timestamp": info["end_time"]}
`;

const scratch = createScratch();
try {
  const session = await openSession(await scratch.agent());
  await session.value(CHECK);
  const rows = [];
  for (const [file, counts] of Object.entries(JSON.parse(readFileSync(resolve(folder, "counts.json"), "utf8")))) {
    const { result, error, warnings = [] } = await session.run(`check(${JSON.stringify(resolve(folder, file))})`);
    const agrees = !error && Object.entries(counts).every(([key, count]) => Number(count) === Number(result[key]));
    rows.push({ file, ...result, agrees });
    if (!agrees) console.error(`${file}: ${error ?? `expected ${JSON.stringify(counts)}`}`);
    for (const warning of warnings) console.log(warning);
  }
  printTable("Public waveforms", rows);
  if (rows.length === 0 || rows.some(({ agrees }) => !agrees)) process.exitCode = 1;
} finally {
  await scratch.close();
}
