// What the parser alone spends on an edit, beside parsing the whole file. Processor time, in one process.
import { join } from "node:path";
import fc from "fast-check";
import { detectLanguage } from "../../../server/syntax/detect.ts";
import { openParser, parseText } from "../../../server/syntax/parse.ts";
import { npmCorpus } from "../corpus.ts";
import { median, printTable } from "../measure.ts";
import { django, filesIn, linesOfFiles, threeJs } from "../real-code.ts";

const mobx = filesIn(join(npmCorpus("mobx@7.1.8"), "src"), ".ts");
const SOURCES = [
  { file: "django.py", files: filesIn(django(), ".py"), frame: ["class Giant:", ""] },
  { file: "three.js", files: filesIn(join(threeJs(), "src"), ".js"), frame: ["(function () {", "})();"] },
  { file: "mobx.ts", files: Array(10).fill(mobx).flat(), frame: ["namespace Giant {", "}"] },
];

async function processorTime(work) {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

async function measure(file, lines) {
  const language = detectLanguage(file);
  const parser = await openParser(language);
  parser.update(lines);
  const returns = lines.flatMap((text, line) => (/^\s+return /.test(text) ? [line] : []));
  const inserting = async (statement) => {
    const times = [];
    for (const line of fc.sample(fc.noBias(fc.constantFrom(...returns)), { seed: 1, numRuns: 150 })) {
      const edited = lines.toSpliced(line, 0, lines[line].match(/^\s*/)[0] + statement);
      times.push(await processorTime(() => parser.update(edited)));
      parser.update(lines);
    }
    return median(times);
  };
  const whole = await processorTime(() => parseText(language, lines));
  const [complete, halfTyped] = [await inserting("total = scale(total);"), await inserting("total = scale(")];
  return {
    "whole file, ms": whole,
    "new line, ms": complete,
    "half-typed, ms": halfTyped,
    "times faster": whole / complete,
  };
}

const rows = [];
for (const { file, files, frame } of SOURCES) {
  for (const size of [10_000, 50_000]) {
    const lines = linesOfFiles(files, size);
    const framed = [frame[0], ...lines.map((text) => text && `    ${text}`), frame[1]];
    rows.push({ source: file, lines: lines.length, ...(await measure(file, lines)) });
    rows.push({ source: `${file} in one block`, lines: framed.length, ...(await measure(file, framed)) });
  }
}
printTable("An inserted line to fresh facts, median, beside a parse of the whole file", rows);
