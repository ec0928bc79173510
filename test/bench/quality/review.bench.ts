// Replays real commits through review_changes. CLONES names a folder that has the repositories, each under its
// own name, and COMMITS and TRIALS how many to take from each. ONLY is a pattern for their names, and
// DETAILS=1 prints every disagreement.
import { execFileSync } from "node:child_process";
import { extname, join } from "node:path";
import { createScratch } from "../../support/scratch.ts";
import { median, printTable } from "../measure.ts";
import { trialsIn } from "./review/trials.ts";
import { changedNames, PARSERS } from "./review/truth.ts";

const REPOSITORIES = [
  ["pallets/click", "2c8cd3ac", ".py"],
  ["encode/httpx", "ae1b9f66", ".py"],
  ["honojs/hono", "28a9c128", ".ts"],
  ["junegunn/fzf", "956562da", ".go"],
  ["sharkdp/fd", "ee20f42", ".rs"],
];
const { CLONES, COMMITS = 40, TRIALS = 20, DETAILS, ONLY } = process.env;
if (!CLONES) {
  console.log(`\nThe review benchmark is left out: CLONES must hold ${REPOSITORIES.map(([name]) => name).join(", ")}.`);
  process.exit();
}
const detail = (...parts) => DETAILS && console.log(...parts);
const section = (reply, label) =>
  new RegExp(
    `^${label}:.*\\n([\\s\\S]*?)(?=^(?:errors|declarations|tests|other files|hunks|note):|$(?![\\s\\S]))`,
    "m",
  ).exec(reply)?.[1] ?? "";
const provedRows = (reply) =>
  section(reply, "not updated")
    .split("\n")
    .filter((row) => row.startsWith("  ") && !/ {2}\(possible/.test(row));

/** As `file#name`, under the old name and place too. One that only changed its place in its file is no change. */
function reportedNames(reply) {
  const [names, wholes] = [new Set(), new Set()];
  let [file, oldFile] = [];
  for (const row of section(reply, "declarations").split("\n")) {
    const [, status, name, facts] = /^ {2}(\w+) (.+?)(?: \d+(?:-\d+)?)?(?:: (.*))?$/.exec(row) ?? [];
    if (!status) {
      [file] = row.split(" ");
      oldFile = /renamed from ([^,)]+)/.exec(row)?.[1] ?? file;
      continue;
    }
    const origin = /^from ([^;]+)/.exec(facts ?? "")?.[1].split(" ") ?? [];
    const [fromFile = oldFile, fromName = name] = /\.(py|ts)$/.test(origin[0]) ? origin : [undefined, ...origin];
    const places = new Set([`${file}#${name}`, `${fromFile}#${fromName}`]);
    if (status === "removed") places.delete(fromFile === file ? "" : `${file}#${name}`);
    if (status === "added") places.delete(fromFile === file ? "" : `${fromFile}#${name}`);
    for (const place of status === "moved" && places.size === 1 ? [] : places) {
      names.add(place);
      if (status !== "modified" || places.size > 1) wholes.add(place);
    }
  }
  return { names, covers: (name) => names.has(name) || [...wholes].some((whole) => name.startsWith(`${whole}.`)) };
}

async function replay(scratch, [repository, head, extension]) {
  const name = repository.split("/")[1];
  const root = join(scratch.top, name);
  execFileSync("git", ["clone", "--quiet", "--shared", join(CLONES, name), root]);
  const git = (...args) =>
    execFileSync("git", args, { cwd: root, encoding: "utf8", maxBuffer: 2 ** 30, stdio: "pipe" });
  const agent = await scratch.agent({ cwd: root });
  const review = async (budget) => {
    const reply = await agent.text("review_changes", { base: "HEAD~1", budget });
    return /^note: .*Indexing is not done/m.test(reply) ? review(budget) : reply;
  };
  const history = ["--no-merges", head, "--", `*${extension}`];
  const counts = {
    commits: 0,
    alarms: 0,
    agreed: 0,
    declarations: 0,
    stale: 0,
    found: 0,
    fitting: 0,
    listed: 0,
    sizes: [],
  };
  const compared = [];

  for (const commit of git("rev-list", `-${COMMITS}`, ...history)
    .split("\n")
    .filter(Boolean)) {
    git("checkout", "--quiet", "--force", commit);
    const reply = await review(2000);
    const diff = git("diff", "HEAD~1");
    counts.commits++;
    if (diff.match(/^[-+](?![-+]{2} )/gm)?.length >= 20) counts.sizes.push([reply.length, diff.length]);
    if (provedRows(reply).length > 0) counts.alarms++;
    if (section(reply, "not updated")) detail(`${name} ${commit} lists:\n${section(reply, "not updated")}`);
    if (!PARSERS[extension]) continue;
    const whole = /^(?:declarations: )?….*larger budget/m.test(reply) ? await review(10_000) : reply;
    const rows = git("diff", "--name-status", "--no-renames", "HEAD~1", "--", `*${extension}`)
      .split("\n")
      .filter(Boolean);
    const files = rows
      .map((row) => row.split("\t"))
      .map(([status, file]) => ({
        file,
        texts: [status === "A" ? "" : git("show", `HEAD~1:${file}`), status === "D" ? "" : git("show", `HEAD:${file}`)],
      }));
    compared.push({ commit, files, ...reportedNames(whole) });
  }

  const parsed = PARSERS[extension]?.(compared.flatMap(({ files }) => files.flatMap(({ texts }) => texts)));
  for (const { commit, files, names, covers } of compared) {
    const truth = files.flatMap(({ file }) => changedNames(...parsed.splice(0, 2)).map((each) => `${file}#${each}`));
    const missed = truth.filter((each) => !covers(each));
    const extra = [...names].filter((each) => extname(each.split("#")[0]) === extension && !truth.includes(each));
    counts.agreed += truth.length - missed.length;
    counts.declarations += truth.length + extra.length;
    if (missed.length + extra.length > 0) detail(`${name} ${commit} missed ${missed}; extra ${extra}`);
  }

  for (const trial of trialsIn(git("log", "-1000", "-p", "-U0", "--no-renames", "--format=%x00%H", ...history)).slice(
    0,
    TRIALS,
  )) {
    git("checkout", "--quiet", "--force", trial.commit);
    git("checkout", "--quiet", "HEAD~1", "--", trial.caller);
    const isListed = section(await review(2000), "not updated").includes(`\n  ${trial.caller}:`);
    counts[trial.isCompatible ? "fitting" : "stale"]++;
    if (isListed) counts[trial.isCompatible ? "listed" : "found"]++;
    else detail(`${name} did not list ${JSON.stringify(trial)}`);
  }
  await agent.close();
  detail(rowOf({ name, ...counts }));
  return { name, ...counts };
}

function rowOf({ name, commits, alarms, agreed, declarations, stale, found, fitting, listed, sizes }) {
  const share = (part, whole) => (whole > 0 ? `${part}/${whole} (${((100 * part) / whole).toFixed(1)}%)` : "");
  return {
    repository: name,
    "declarations agreed": share(agreed, declarations),
    "stale callers listed": share(found, stale),
    "fitting callers listed": share(listed, fitting),
    "commits with a proved use": share(alarms, commits),
    "median reply": median(sizes.map(([reply]) => reply)),
    "median git diff": median(sizes.map(([, diff]) => diff)),
    "median ratio": median(sizes.map(([reply, diff]) => reply / diff)),
  };
}

const scratch = createScratch();
try {
  const all = [];
  for (const repository of REPOSITORIES)
    if (!ONLY || repository[0].match(ONLY)) all.push(await replay(scratch, repository));
  const total = (key) =>
    key === "sizes" ? all.flatMap(({ sizes }) => sizes) : all.reduce((sum, each) => sum + each[key], 0);
  const sum = { ...Object.fromEntries(Object.keys(all[0]).map((key) => [key, total(key)])), name: "all" };
  printTable("Reviews of real commits", [...all, sum].map(rowOf));
} finally {
  await scratch.close();
}
