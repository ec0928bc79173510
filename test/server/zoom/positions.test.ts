import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { waveletContext } from "../../../server/zoom/context.ts";
import { allPeaks, importantPositions } from "../../../server/zoom/positions.ts";
import { describeSection, sections } from "../../../server/zoom/sections.ts";
import { analysed } from "../../support/analysed.ts";
import { plainPeaks } from "../../support/plain-transform.ts";
import { SHOP } from "../../support/shop.ts";

const body = (count, indent = "    ") => `${indent}x = 1\n`.repeat(count);
const labels = (analysis) => importantPositions(analysis).map(({ label }) => label);

describe("the signal", () => {
  test("orders class, function, import and branch, and leaves the rest at 0", async () => {
    const { transform } = await analysed(
      'class A:\n    x = 1\ndef f():\n    x = 1\nimport os\nif x:\n    # class B:\n\n    y = """\nclass Ghost:\n"""\n',
    );
    const [type, , func, , imported, branch, ...rest] = transform.signal;
    expect([type > func, func > imported, imported > branch, branch > 0]).toEqual([true, true, true, true]);
    expect(rest).toEqual([0, 0, 0, 0, 0]);
  });

  test("grows with length up to 2, and indentation only attenuates it", async () => {
    const first = async (text, line = 0) => (await analysed(text)).transform.signal[line];
    const short = await first(`def f():\n${body(3)}`);
    expect(await first(`def f():\n${body(30)}`)).toBeGreaterThan(short);
    expect(await first(`class A:\n${body(5000)}`)).toBe(2);
    expect(await first(`class A:\n    def f():\n${body(3, "        ")}`, 1)).toBeCloseTo(short / 1.15, 5);
  });
});

describe("positions", () => {
  test("include a class on the line after its module", async () => {
    const text = `module App\n  module Models\n    class User\n${body(40, "      ")}    end\n  end\nend\n`;
    expect(labels(await analysed(text, "user.rb"))).toEqual(["module App", "module Models", "class User"]);
  });

  test("include a long method in its class's trough", async () => {
    const text = `class A:\n    """Doc."""\n    def big(self):\n${body(200, "        ")}\ndef small():\n${body(12)}`;
    expect(labels(await analysed(text))).toEqual(["class A", "def big", "def small"]);
  });

  test("put a long function before a long run of one-liners", async () => {
    const run = Array.from({ length: 60 }, (_, at) => `def f${at}(): pass\n`).join("");
    expect(labels(await analysed(`${run}${body(400, "")}def big():\n${body(100)}`))[0]).toBe("def big");
  });

  test("are never missing from a file that declares something, however small and deep", async () => {
    const deep = Array.from({ length: 8 }, (_, depth) => `${"    ".repeat(depth)}if x:\n`).join("");
    expect(labels(await analysed(`${deep}${"    ".repeat(8)}def f(): pass\n`))).toEqual(["def f"]);
  });
});

test("sections cover their range, and see through a namespace", async () => {
  const functions = Array.from(
    { length: 30 },
    (_, at) => `int f${at}() {\n${"  g();\n".repeat(5 + ((at * 7) % 40))}}\n`,
  );
  const analysis = await analysed(`namespace app {\n${functions.join("")}}\n`, "a.cpp");
  const parts = sections(analysis);
  expect(parts.length).toBeGreaterThan(2);
  expect(parts.map(([first]) => first)).toEqual([0, ...parts.slice(0, -1).map(([, last]) => last + 1)]);
  expect(parts.at(-1)[1]).toBe(analysis.lines.length - 1);
  expect(
    parts
      .map((part) => describeSection(analysis, part))
      .join()
      .match(/f\d+/g),
  ).toHaveLength(30);
});

test("a long signature is cut in the medium band, but never loses its name", async () => {
  const parameters = Array.from({ length: 12 }, (_, at) => `Parameter${at}`).join(", ");
  const analysis = await analysed(`class A {\n  <${parameters}> void late() {}\n}\n`, "A.java");
  expect(waveletContext(analysis, 0).bands.medium.content).toMatch(/\[1\] {3}\w+ late: <Parameter0.*…$/);
});

test("past the reply limit, the medium band keeps the strongest declarations", async () => {
  const small = (from) => Array.from({ length: 200 }, (_, at) => `def small_${from + at}():\n${body(1)}`).join("");
  const context = waveletContext(await analysed(`${small(0)}def big():\n${body(50)}${small(200)}`), 100, 2000, 4000);
  expect(context).toMatchObject({ truncated: true, bands: { medium: { truncated: true } } });
  expect(context.bands.medium.content).toContain("[400] def big()");
  expect(JSON.stringify(context).length).toBeLessThanOrEqual(4000);
});

test("after any edits to the text, peaks equal a plain transform's and views equal a fresh one's", async () => {
  const pieces = ["", "# note", "def added(x):", "    if x and y:", "        return 1", "class Added:", "import re"];
  const edit = fc.record({
    at: fc.nat(1300),
    removed: fc.nat(6),
    inserted: fc.array(fc.constantFrom(...pieces), { maxLength: 5 }),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 4 }), async (edits) => {
      let analysis = await analysed(SHOP.repeat(32));
      for (const { at, removed, inserted } of edits) {
        allPeaks(analysis);
        const text = analysis.lines.toSpliced(at, removed, ...inserted).join("\n");
        analysis = await analysed(text, "sample.py", analysis);
        expect(waveletContext(analysis, at)).toEqual(waveletContext(await analysed(text), at));
        expect(allPeaks(analysis)).toEqual(plainPeaks(analysis.transform.signal));
      }
    }),
    { seed: 2, numRuns: 8 },
  );
});

test("a section inside a wrapped class names that class alone, and none is a sliver", async () => {
  const methods = Array.from(
    { length: 40 },
    (_, at) => `    def m${at}\n${body(3 + ((at * 7) % 23), "      ")}    end\n`,
  );
  const analysis = await analysed(`module App\n  class Pool\n${methods.join("")}  end\nend\n`, "pool.rb");
  const inner = sections(analysis).slice(1, -1);
  expect(inner.length).toBeGreaterThan(1);
  for (const [first, last] of inner) {
    expect(last - first + 1).toBeGreaterThanOrEqual(64);
    expect(describeSection(analysis, [first, last])).toMatch(/^in class Pool \{m\d+, /);
  }
});
