// From a keystroke in an editor to an agent's fresh view, through both relays, beside a direct convolution.
import assert from "node:assert/strict";
import { join } from "node:path";
import fc from "fast-check";
import { detectLanguage } from "../../../server/syntax/detect.ts";
import { parseText } from "../../../server/syntax/parse.ts";
import { buildSignal } from "../../../server/zoom/signal.ts";
import { plainTransform } from "../../support/plain-transform.ts";
import { createScratch } from "../../support/scratch.ts";
import { median, percentile, printTable, timed } from "../measure.ts";
import { django, filesIn, linesOfFiles, threeJs } from "../real-code.ts";

const PLACES = 20;
const SOURCES = [
  { file: "three.js", files: filesIn(join(threeJs(), "src"), ".js"), statement: "total = scale(total, [2]);" },
  { file: "django.py", files: filesIn(django(), ".py"), statement: "total = scale(total, [2])" },
];

/** Types a statement key by key above seeded `return` lines, so most versions of the text are half-typed. */
async function measure({ file, files, statement }, size) {
  const lines = linesOfFiles(files, size);
  const signal = buildSignal(await parseText(detectLanguage(file), lines));
  const returns = lines.flatMap((line, index) => (/^\s+return /.test(line) ? [index] : []));
  const places = fc.sample(fc.noBias(fc.constantFrom(...returns)), { seed: size, numRuns: PLACES });

  const scratch = createScratch({ [file]: lines.join("\n") });
  const [ours, baseline] = [[], []];
  try {
    const [editor, agent] = await Promise.all([scratch.editor(), scratch.agent()]);
    await editor.open(file);
    await agent.call("query_wavelet_context", { file, center: 0 });
    for (const [done, place] of places.entries()) {
      const line = place + places.slice(0, done).filter((earlier) => earlier <= place).length;
      const keys = [`${lines[place].match(/^\s*/)[0]}\n`, ...statement];
      let typed = "";
      for (const key of keys) {
        let view;
        const keystroke = async () => {
          await editor.edit(file, [line, typed.length], key);
          view = await agent.call("query_wavelet_context", { file, center: line });
        };
        ours.push(await timed(keystroke));
        typed += key.replace("\n", "");
        assert.equal(view.bands.fine.content.split("\n")[line - view.bands.fine.range[0]], typed, "the view is fresh");
      }
      // The relay updates its mirror after a pause, which must not slow the baseline.
      await new Promise((resolve) => setTimeout(resolve, 120));
      baseline.push(await timed(() => plainTransform(signal)));
    }
  } finally {
    await scratch.close();
  }
  return {
    source: file,
    lines: lines.length,
    "edit to view, median ms": median(ours),
    "95th percentile": percentile(ours, 0.95),
    "convolution, median ms": median(baseline),
    "times faster": median(baseline) / median(ours),
  };
}

const rows = [];
for (const source of SOURCES) for (const size of [1000, 10_000, 50_000]) rows.push(await measure(source, size));
printTable("A keystroke to a fresh query_wavelet_context, beside the direct convolution alone", rows);
