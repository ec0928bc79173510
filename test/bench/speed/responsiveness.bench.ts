// What one project's worst moments cost another: one zoom call after another there, idle and then meanwhile.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { SHOP } from "../../support/shop.ts";
import { npmCorpus } from "../corpus.ts";
import { median, percentile, printTable, timed } from "../measure.ts";
import { django, filesIn, linesOfFiles, rustc } from "../real-code.ts";
import { completeGraph, PROJECTS, withProject } from "./graph-support.ts";

const IDLE_CALLS = 1000;

const indexing = async (scratch) => completeGraph(await scratch.agent());

/** Opens a text and types at its middle, with a zoom after each key. */
const typing = (file, read, keys) => async (scratch) => {
  const lines = read();
  const line = lines.length >> 1;
  scratch.write(file, lines.join("\n"));
  const [editor, agent] = await Promise.all([scratch.editor(), scratch.agent()]);
  await editor.open(file);
  for (const [column, key] of [...keys].entries()) {
    await editor.edit(file, [line, column], key);
    await agent.text("zoom", { path: file, line: line + 1 });
  }
};

const leveldb = () => linesOfFiles(filesIn(join(npmCorpus("leveldown@6.1.1"), "deps/leveldb"), ".cc"), 5000);
const lodash = () => readFileSync(join(npmCorpus("lodash@4.17.21"), "lodash.js"), "utf8").split("\n");
const CASES = [
  ["indexing Django", PROJECTS.Django.folders, indexing],
  ["indexing three.js", PROJECTS["three.js"].folders, indexing],
  ["indexing rustc's compiler/", () => ({ compiler: join(rustc(), "compiler") }), indexing],
  ["typing in 5,000 lines of C++", () => ({}), typing("a.cc", leveldb, 'void A::f() { void A::g() { h("')],
  ["typing in lodash.js", () => ({}), typing("a.js", lodash, "/* it's */ function f(a) { return `${")],
  [
    "typing in 120,000 lines of Python",
    () => ({}),
    typing("a.py", () => linesOfFiles(filesIn(django(), ".py"), 120_000), 'def f(a, [b]): """ g('),
  ],
];

const rows = [];
for (const [meanwhile, folders, work] of CASES) {
  await withProject(folders(), async (scratch) => {
    scratch.write("../other/shop.py", SHOP.repeat(25));
    const agent = await scratch.agent({ cwd: "../other" });
    const zoomWhile = async (goesOn) => {
      const times = [];
      while (goesOn(times.length)) times.push(await timed(() => agent.text("zoom", { path: "shop.py", line: 100 })));
      return times;
    };
    const idle = median(await zoomWhile((calls) => calls < IDLE_CALLS));
    let isOver = false;
    const finish = () => {
      isOver = true;
    };
    const [busy] = await Promise.all([zoomWhile(() => !isOver), work(scratch).finally(finish)]);
    const slow = percentile(busy, 0.99);
    const times = { "idle median, ms": idle, "99th percentile, ms": slow, "longest, ms": percentile(busy, 1) };
    rows.push({ meanwhile, calls: busy.length, ...times, ratio: slow / idle, most: 20 });
  });
}
printTable("A zoom call in another project", rows);
