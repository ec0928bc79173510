// The same ten changed files, reviewed among 2,000 and among 20,000. Each round makes another edit to all ten.
import { execFileSync } from "node:child_process";
import { usageOf } from "../../support/processes.ts";
import { createScratch } from "../../support/scratch.ts";
import { median, printTable, timed } from "../measure.ts";
import { completeGraph } from "./graph-support.ts";

const ROUNDS = 9;
const CHANGED = 10;
const pathOf = (index) => `app/p${Math.floor(index / 50)}/m${index}.py`;
const importOf = (index) => `from ${pathOf(index).slice(0, -3).replaceAll("/", ".")} import work${index}\n`;

/** Every fifth module is a test of the one before it, and each of the rest calls its predecessor among five. */
function moduleText(index, parameters = "", step = 1) {
  const call = index % 5 === 0 ? "total" : `work${index - 1}(total)`;
  return `${index % 5 === 0 ? "" : importOf(index - 1)}

def work${index}(count${parameters}):
    total = 0
    for number in range(count):
        if number % 2:
            total += number * ${step}
    return ${call}
`;
}

async function measure(count) {
  const scratch = createScratch({ "pytest.ini": "" });
  try {
    for (let index = 0; index < count; index++) {
      if (index % 5 < 4) scratch.write(pathOf(index), moduleText(index));
      else
        scratch.write(
          `tests/p${Math.floor(index / 250)}/test_${index}.py`,
          `${importOf(index - 1)}\n\ndef test_${index}():\n    work${index - 1}(1)\n`,
        );
    }
    const identity = ["-c", "user.name=bench", "-c", "user.email=bench@example.invalid", "-c", "gc.auto=0"];
    for (const command of ["init --quiet", "add --all", "commit --quiet --message=corpus"]) {
      execFileSync("git", [...identity, ...command.split(" ")], { cwd: scratch.root, env: scratch.env });
    }
    const agent = await scratch.agent();
    await completeGraph(agent);
    const { pid } = await scratch.status();
    const [times, cpu] = [[], []];
    for (let round = 0; round <= ROUNDS; round++) {
      for (let file = 0; file < CHANGED; file++) {
        scratch.write(pathOf(file * 100), moduleText(file * 100, file < 3 ? `, extra${round}` : "", round + 2));
      }
      const before = usageOf(pid).cpuMs;
      times.push(
        await timed(async () => {
          const reply = await agent.text("review_changes");
          if (!reply.includes(`(lacks extra${round})`) || !reply.includes("run: pytest")) throw new Error(reply);
        }),
      );
      cpu.push(usageOf(pid).cpuMs - before);
    }
    return { first: times[0], later: median(times.slice(1)), cpu: median(cpu.slice(1)) };
  } finally {
    await scratch.close();
  }
}

const [small, large] = [await measure(2000), await measure(20_000)];
const row = (measure, key, most) => ({
  measure,
  "2,000 files": small[key],
  "20,000 files": large[key],
  ratio: large[key] / small[key],
  most,
});
printTable("A review of ten changed files", [
  row("after an edit, ms", "later", 2),
  row("the daemon's processor time for that, ms", "cpu"),
  row("the first since a commit, ms", "first"),
]);
