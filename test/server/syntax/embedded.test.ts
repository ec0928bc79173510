import fc from "fast-check";
import { expect, test } from "vitest";
import { splitLines } from "../../../protocol/lines.ts";
import { Graph } from "../../../server/graph/graph.ts";
import { detectLanguage } from "../../../server/syntax/detect.ts";
import { LineFlag } from "../../../server/syntax/facts.ts";
import { openParser, parseText } from "../../../server/syntax/parse.ts";
import { graphFrom, readProject } from "../../support/marked-project.ts";
import { factsOf } from "../../support/marked-sample.ts";
import { summariseFile } from "../../support/summarise.ts";

const { files } = readProject("components");

test("a component's outline is that of its script, in place", async () => {
  const facts = await factsOf("a.vue", '<p :a="{ b() {} }" />\n<script lang="ts">class A {\n  m() {}\n}</script>\n');
  expect(facts).toMatchObject({ language: "vue", clean: true, lineCount: 4 });
  expect(facts.declarations).toMatchObject([
    { name: "A", line: 1, column: 24, startColumn: 18, endLine: 3, endColumn: 1 },
    { name: "m", line: 2, column: 2, nameEndColumn: 3, depth: 1 },
  ]);
  expect(facts.lineFlags[0]).toBe(LineFlag.code);
});

test("a component is a symbol that its markup's uses start at", async () => {
  const graph = await graphFrom(files);
  expect(graph.symbol("App.vue#App")).toMatchObject({ kind: "component", line: 1, endLine: 18 });
  expect(graph.edgesTo("App.vue#open").map(({ from }) => from)).toEqual(["App.vue#App"]);
});

const cell = (source, cell_type = "code") => ({
  cell_type,
  outputs: [{ output_type: "stream", text: ["def printed(): smooth()\n"] }],
  source,
});
const CELLS = [
  ["# def prose(): smooth()\n", "markdown"],
  ["%matplotlib inline\n!pip install smooth()\nfrom signals import smooth\nfiles = !ls\nsmooth?"],
  ['def plot(é="\\"é"):\n\tif é:\n\t\t!echo smooth()\n\treturn smooth(1 \n% 2)'],
  ["%%bash\nsmooth()\n"],
  ["%%time\n%timeit -n 5 plot()"],
];
const notebook = (write) => ({ cells: CELLS.map(([source, type]) => cell(write(source), type)), metadata: {} });
const asLines = (source) => source.split(/(?<=\n)/);

test.each([
  ["as Jupyter saves it", JSON.stringify(notebook(asLines), null, 1)],
  ["on one line", JSON.stringify(notebook(asLines))],
  ["with a string for each cell", JSON.stringify(notebook(String), null, 2)],
  ["with a BOM and CRLF", `\uFEFF${JSON.stringify(notebook(asLines), null, 1).replace(/(\\?)n|\n/g, crlf)}`],
  ["in ASCII", JSON.stringify(notebook(asLines), null, 1).replaceAll("é", "\\u00e9")],
  ["cut short", JSON.stringify(notebook(asLines), null, 1).slice(0, -25)],
])("a notebook is read %s", async (_, text) => {
  const lines = splitLines(text);
  const { clean, declarations } = await parseText(detectLanguage("a.ipynb"), lines);
  expect(clean).toBe(true);
  expect(declarations.map(({ line, column, nameEndColumn }) => lines[line].slice(column, nameEndColumn))).toEqual([
    "plot",
  ]);
  const graph = new Graph();
  graph.setFile("signals.py", await summariseFile("signals.py", ["def smooth(): pass"]));
  graph.setFile("a.ipynb", await summariseFile("a.ipynb", lines));
  const lineOf = (part) => lines.findIndex((line) => line.includes(part)) + 1;
  expect(graph.edgesIn("a.ipynb").filter(({ kind }) => kind === "calls")).toMatchObject([
    { from: "a.ipynb#plot", to: "signals.py#smooth", line: lineOf("return smooth") },
    { from: "a.ipynb", to: "a.ipynb#plot", line: lineOf("%timeit") },
  ]);
});

function crlf(found) {
  return { "\n": "\r\n", "\\n": "\\r\\n" }[found] ?? found;
}

test("a notebook is in its kernel's language", async () => {
  const text = JSON.stringify({ cells: [cell("fn go() {}")], metadata: { kernelspec: { language: "Rust" } } });
  expect((await factsOf("a.ipynb", text)).declarations).toMatchObject([{ label: "fn go" }]);
});

test.each(["a.vue", "a.svelte", "a.astro", "a.html", "a.erb", "a.ejs", "a.ipynb"])("any text is a %s", async (path) => {
  for (const text of ["", "[".repeat(30_000), "{{".repeat(500), "<a b={".repeat(500), '<script a="', "<% <%", "null"])
    expect((await factsOf(path, text)).declarations).toEqual([]);
});

test.each(["App.vue", "Knob.svelte", "index.html"])("edits to %s give the facts of a fresh parse", async (path) => {
  const language = detectLanguage(path);
  const typed = ["", "function added() {}", "<p>", "</script>", "<script>", '<script lang="ts">', "{{ a }}", "<!--"];
  const edit = fc.tuple(fc.nat(20), fc.nat(1), fc.constantFrom(...typed));
  await fc.assert(
    fc.asyncProperty(fc.array(edit, { minLength: 4, maxLength: 8 }), async (edits) => {
      const parser = await openParser(language);
      let lines = splitLines(files[path]);
      parser.update(lines);
      for (const [at, removed, text] of edits) {
        lines = lines.toSpliced(at, removed, text);
        const [facts, fresh] = [parser.update(lines), await parseText(language, lines)];
        expect(facts.lineCount).toBe(lines.length);
        if (fresh.clean) expect(facts).toEqual(fresh);
      }
    }),
    { seed: 3, numRuns: 6 },
  );
});
