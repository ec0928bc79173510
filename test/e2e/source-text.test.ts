// Text that trips up tools which read code by patterns, asked about through the real server.
import { afterAll, describe, expect, test } from "vitest";
import { createScratch } from "../support/scratch.ts";
import { SHOP } from "../support/shop.ts";

const scratch = createScratch();
const agent = await scratch.agent();
afterAll(() => scratch.close());

const positionsOf = async (file) => (await agent.call("get_important_positions", { file })).positions;
const mediumOf = async (file) => (await agent.call("query_wavelet_context", { file, center: 0 })).bands.medium.content;

function everyAnswer(file) {
  const calls = [
    ["query_wavelet_context", { file, center: 0, radius: 2000 }],
    ["get_important_positions", { file, limit: 100, min_coefficient: 0 }],
    ["get_wavelet_coefficients", { file, start: 0, end: 50_000, scale: 8 }],
    ["get_summary_at_scale", { file, start: 0, end: 50_000, scale: 8 }],
    ["get_summary_at_scale", { file, start: 0, end: 50_000, scale: 128 }],
    ["get_entropy_bands", { file }],
    ["get_complexity_heatmap", { file }],
    ["zoom", { path: file }],
    ["zoom", { path: file, line: 1 }],
  ];
  return Promise.all(calls.map(([tool, args]) => agent.text(tool, args)));
}

test.each([
  ["regex.js", "const slashes = /\\/*$/;\n\n\n\nclass Real {\n}\n", "class Real"],
  ["template.js", "run(`\nlib/*.js\n`);\nclass Real {\n}\n", "class Real"],
  ["quote.py", 'use(\'"""\')\nclass Real:\n    pass\n', "class Real"],
  ["umlaut.go", "package p\n\nfunc Größe() {\n}\n", "func Größe"],
  ["keep.ts", "function keep(x: object) {\n}\n", "function keep"],
  ["use.go", "package p\n\nfunc Use(x interface{}) {\n}\n", "func Use"],
  ["show.rs", "impl<T> Show for Box<T> {\n}\n", "impl Show for Box"],
  ["one-line.ts", "class Only {}", "class Only"],
])("%s has its declaration as the first position", async (file, text, label) => {
  expect((await positionsOf(scratch.write(file, text)))[0].label).toBe(label);
});

test.each([
  ["ghost.js", "run(`\nclass Ghost {}\n`);\n"],
  ["ghost.rb", "puts <<~TEXT\nclass Ghost\nTEXT\n"],
  ["ghost.rs", '/* /* inner */\nstruct Ghost;\n*/\nrun!(r#"\nstruct Ghost;\n"#);\n'],
  ["ghost.py", '"""\nclass Ghost:\n"""\n'],
  ["comments.ts", "// class Ghost {}\n/*\nfunction ghost() {}\n*/\n"],
  ["empty.ts", ""],
])("%s declares nothing, and its signal is 0", async (name, text) => {
  const file = scratch.write(name, text);
  expect([await positionsOf(file), await mediumOf(file)]).toEqual([[], ""]);
  const { coefficients } = await agent.call("get_wavelet_coefficients", { file, start: 0, end: 9, scale: 1 });
  expect(coefficients.filter((value) => value !== 0)).toEqual([]);
  expect((await everyAnswer(file)).at(-1)).toContain(file);
});

test("the medium band has every kind of method, and four one-line functions in a row", async () => {
  const members =
    "class A {\n  pick<T>(x: T) {\n  }\n  run = () => {\n  };\n  wide(\n    a: string,\n  ) {}\n  名前() {\n  }\n}\n";
  const file = scratch.write(
    "members.ts",
    `${members}${[..."abcd"].map((name) => `function ${name}() {}\n`).join("")}`,
  );
  const rows = (await mediumOf(file)).split("\n");
  expect(rows.map((row) => /^\[(\d+)\] +(?:class |function )?([\p{L}]+)/u.exec(row).slice(1).join())).toEqual([
    "0,A",
    "1,pick",
    "3,run",
    "5,wide",
    "8,名前",
    "11,a",
    "12,b",
    "13,c",
    "14,d",
  ]);
});

describe("a file as people save it", () => {
  const CLEAN = SHOP.replace("about to buy", "about to buy, café");
  const utf16 = Buffer.from(`\ufeff${CLEAN}`, "utf16le");
  const answersOf = async (file) => (await everyAnswer(file)).map((text) => text.replace(file, ""));

  test.each([
    ["crlf.py", CLEAN.replaceAll("\n", "\r\n")],
    ["cr.py", CLEAN.replaceAll("\n", "\r")],
    ["bom.py", `\ufeff${CLEAN}`],
    ["utf16le.py", utf16],
    ["utf16be.py", Buffer.from(utf16).swap16()],
    ["unfinished.py", CLEAN.trimEnd()],
    ["a b/[id]+é#%.PY", CLEAN],
  ])("%s gives the same answers", async (name, content) => {
    const asked = await Promise.all([scratch.write(name, content), scratch.write("clean.py", CLEAN)].map(answersOf));
    // How much surrounds a focus depends on the length of the path above it.
    expect(asked[0].slice(0, -1)).toEqual(asked[1].slice(0, -1));
  });

  test("in Latin-1 gives the same answers, and each says that it is not UTF-8", async () => {
    const files = [scratch.write("latin1.py", Buffer.from(CLEAN, "latin1")), scratch.write("clean.py", CLEAN)];
    const [latin1, clean] = await Promise.all(files.map(answersOf));
    for (const answer of latin1) expect(answer).toContain("not UTF-8");
    const mark = /(,"notUtf8":true,"note":"|\nnote: )The file is not UTF-8[^.]*\."?| · not UTF-8.*/;
    expect(latin1.slice(0, -1).map((answer) => answer.replace(mark, ""))).toEqual(clean.slice(0, -1));
  });

  test("with tabs gives the same positions and entropy", async () => {
    const [tabs, spaces] = await Promise.all(
      [scratch.write("tabs.py", SHOP.replaceAll("    ", "\t")), scratch.write("spaces.py", SHOP)].map(answersOf),
    );
    expect(tabs.slice(1, -1)).toEqual(spaces.slice(1, -1));
  });
});

test.each([
  [
    "bundle.js",
    Array.from({ length: 22_000 }, (_, at) => `function f${at}(a,b){return a?f${at >> 1}(b):"\\"x\\""}`).join(""),
  ],
  ["deep.js", `function f() { return ${"[".repeat(10_000)}${"]".repeat(10_000)}; }\n`],
  ["nested.js", `${"function f() {\n".repeat(3000)}${"}\n".repeat(3000)}`],
])(
  "every reply about %s is whole and within the limit",
  async (name, text) => {
    const answers = await everyAnswer(scratch.write(name, text));
    for (const answer of answers) expect(answer.length).toBeLessThanOrEqual(40_000);
    const { bands, waveletPeaks } = JSON.parse(answers[0]);
    expect(bands.fine.content.split("\n")[0].length).toBeLessThan(530);
    expect(waveletPeaks[0].label).toMatch(/^function f/);
    expect(answers.at(-1)).toMatch(/\n1\tfunction f/);
  },
  120_000,
);
