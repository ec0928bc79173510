// Outlines against universal-ctags, and how many of a dump's signals `r.source` places, on open designs.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { factsOf } from "../../support/marked-sample.ts";
import { lacks } from "../../support/programs.ts";
import { createScratch } from "../../support/scratch.ts";
import { openSession, ROOMY } from "../../support/session.ts";
import { printTable } from "../measure.ts";
import { CLONES, DESIGNS, simulate } from "./hardware/designs.ts";

async function scoreOutlines(name) {
  const root = join(CLONES, name);
  const args = [
    "-R",
    "--languages=Verilog,SystemVerilog",
    "--kinds-Verilog=m",
    "--kinds-SystemVerilog=m",
    "--fields=+n",
  ];
  const tags = execFileSync("ctags", [...args, "--output-format=json", "-f", "-"], {
    cwd: root,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  const modules = tags
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .filter(({ kind }) => kind === "module");
  const row = { design: name, "modules by ctags": modules.length, found: 0, "ending at endmodule": 0 };
  for (const path of new Set(modules.map(({ path }) => path))) {
    const text = readFileSync(join(root, path), "utf8");
    const [{ declarations }, lines] = [await factsOf(path, text), text.split("\n")];
    for (const tag of modules.filter((each) => each.path === path)) {
      const ours = declarations.find(
        (each) => each.kind === "module" && each.name === tag.name && each.line + 1 === tag.line,
      );
      const end = lines.findIndex((line, index) => index + 1 >= tag.line && /^[^/]*\bendmodule\b/.test(line));
      if (ours) row.found++;
      if (ours?.endLine === end) row["ending at endmodule"]++;
      else
        console.log(`${name}/${path}:${tag.line} ${tag.name}: ${ours ? `ends at ${ours.endLine + 1}` : "not found"}`);
    }
  }
  return row;
}

/** The whole clone is the workspace, with its other benches and its modules of the same name. */
async function scoreSources(name, scratch) {
  const isWanted = (path) =>
    /\.s?vh?$/.test(path) || (!path.endsWith(".git") && statSync(path, { throwIfNoEntry: false })?.isDirectory());
  cpSync(join(CLONES, name), scratch.root, { recursive: true, filter: isWanted });
  if (!simulate(name, scratch.root, "run.vcd")) throw new Error(`${name} does not simulate.`);
  const session = await openSession(await scratch.agent());
  const sources = Object.entries(await session.value(`open_reader("run.vcd").source("**")`));
  const compiled = new Set(["bench.v", ...DESIGNS[name].sources(scratch.root)]);
  const isRight = ([signal, { file, line }]) => {
    const own = signal
      .replace(/\[.*\]$/, (range) => (range.includes(".") ? range.replace(/\[[^[]*$/, "") : ""))
      .split(".")
      .at(-1);
    const text = compiled.has(file) ? readFileSync(scratch.path(file), "utf8").split("\n")[line - 1] : "";
    return text.split(/[^\w$]+/).includes(own);
  };
  for (const [signal, source] of sources.filter((each) => !isRight(each))) console.log(signal, source.note ?? source);
  const count = (test) => sources.filter(test).length;
  return {
    design: name,
    signals: sources.length,
    "declaration found": count(isRight),
    "with drivers": count(([, { drivers }]) => drivers.length > 0),
    "neither drivers nor a note": count(([, { drivers, note }]) => drivers.length === 0 && !note),
  };
}

if (CLONES && !lacks("ctags", "iverilog", "vvp")) {
  const [outlines, sources] = [[], []];
  for (const name of [...Object.keys(DESIGNS), "ibex"]) {
    if (existsSync(join(CLONES, name))) outlines.push(await scoreOutlines(name));
  }
  for (const name of Object.keys(DESIGNS)) {
    const scratch = createScratch({}, { env: ROOMY });
    sources.push(await scoreSources(name, scratch).finally(() => scratch.close()));
  }
  printTable("Modules in outlines", outlines);
  printTable(
    "r.source on every signal of a dump. A declaration counts if its line, in a compiled file, has the name",
    sources,
  );
}
