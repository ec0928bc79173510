import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { NO_CALLS } from "../../../server/zoom/view/calls.ts";
import { viewFile } from "../../../server/zoom/view/file-view.ts";
import { focusOnLines } from "../../../server/zoom/view/focus.ts";
import { focusOnSymbol } from "../../../server/zoom/view/symbol-focus.ts";
import { analysed } from "../../support/analysed.ts";
import { SHOP } from "../../support/shop.ts";

const repeat = (count, make) => Array.from({ length: count }, (_, at) => make(at)).join("");
const BIG_FUNCTION = `def big(x):\n${repeat(60, (at) => `    if x == ${at}:\n${`        handle_case_${at}(x, y, z)\n`.repeat(9)}`)}`;
const BIG_CLASS = `class Big:\n    size = 1\n${repeat(200, (at) => `    def m${at}(self, a, b):\n${"        work(a, b)\n".repeat(at === 150 ? 80 : 3)}`)}`;
const view = (analysis, budget, focus) => viewFile(analysis, { heading: "file", budget, focus });

/** The lines that a view shows or folds, in its order. */
function coveredLines(text) {
  return [...text.matchAll(/^(\d+)\t|^… (\d+)(?:-(\d+))? folded/gm)].flatMap(([, shown, first = shown, last = first]) =>
    Array.from({ length: last - first + 1 }, (_, offset) => +first + offset),
  );
}

describe("a focus too large for the budget", () => {
  test("keeps the line asked for, its block and its headers, and folds the farthest with their ranges", async () => {
    const analysis = await analysed(BIG_FUNCTION);
    const text = view(analysis, 400, focusOnLines(analysis.facts, [305, 305]));
    expect(text).toContain("1\tdef big(x):");
    expect(text).toContain("302\t    if x == 30:");
    expect(text.match(/handle_case_30/g)).toHaveLength(9);
    expect(text).not.toContain("handle_case_5(");
    expect(coveredLines(text)).toEqual(Array.from({ length: 601 }, (_, line) => line + 1));
  });

  test("asked for by name, shows its outer lines before any nested block", async () => {
    const analysis = await analysed(BIG_FUNCTION);
    const text = view(analysis, 800, focusOnSymbol(analysis.facts, "big"));
    expect(text.match(/if x ==/g)).toHaveLength(60);
    expect(text).toContain("592\t    if x == 59:\n… 593-601 folded");
  });

  test("keeps the lines that call into the workspace, and folds no single line", async () => {
    const analysis = await analysed(BIG_FUNCTION);
    const symbol = { name: "handle_case_40", line: 1, startLine: 1, endLine: 2, signature: "" };
    const calls = { ...NO_CALLS, callees: [{ file: "cases.py", symbol, lines: [407] }] };
    const text = viewFile(analysis, {
      heading: "file",
      budget: 300,
      focus: focusOnSymbol(analysis.facts, "big"),
      calls,
    });
    expect(text).toContain("402\t    if x == 40:\n… 403-406 folded\n407\t        handle_case_40(x, y, z)");
    expect(text).not.toMatch(/… \d+ folded/);
  });

  test("that is a class shows its head and its members", async () => {
    const analysis = await analysed(BIG_CLASS);
    const text = view(analysis, 2000, focusOnSymbol(analysis.facts, "Big"));
    expect(text).toContain("2\t    size = 1");
    expect(text.match(/^\d+-\d+ def m\d+/gm)).toHaveLength(200);
  });
});

describe("an outline", () => {
  test("has signatures and ranges, and marks what is tangled", async () => {
    expect(view(await analysed(SHOP), 2000).split("\n")).toEqual([
      "file",
      "1-2 imports",
      "5-18 class Cart",
      "  8-9 def __init__(self)",
      "  11-12 def add(self, item)",
      "  14-15 def total(self)",
      "  17-18 def append(self, other)",
      "21-34 def quote(item, express=False) [tangled]",
      "38-39 def base_price(item)",
      "42-43 def checkout(cart)",
    ]);
  });

  test("short of room keeps the strongest, and counts the rest", async () => {
    const text = view(await analysed(BIG_CLASS), 200);
    expect(text).toMatch(/^1-879 class Big \(\+\d+ more\)$/m);
    expect(text).toContain("603-683 def m150");
    expect(text).toMatch(/… \d+ of 201 declarations left out/);
  });

  test("says what lies in a gap between declarations", async () => {
    const macros = "  belongs_to :user\n  has_many :votes\n  has_many :comments\n  validates :title\n";
    const model = await analysed(`class Story\n${macros}\n  def score\n    1\n  end\nend\n`, "story.rb");
    expect(view(model, 2000)).toContain("2-5 belongs_to user, has_many votes comments, validates title");
  });

  test("of a file without declarations is its text", async () => {
    expect(view(await analysed("a = 1\nb = 2\n", "settings.ini"), 200)).toBe("file\n1\ta = 1\n2\tb = 2");
  });
});

describe("a symbol", () => {
  const rangeOf = async (text, path, symbol, line) =>
    focusOnSymbol((await analysed(text, path)).facts, symbol, line)?.range;
  const TWO = "class A:\n    def run(self): pass\nclass B:\n    def run(self): pass\n";
  const RUST = "struct Bag;\nimpl Bag {\n    fn new() {}\n}\nimpl Show for Bag {\n    fn show() {}\n}\n";

  test.each(["B.run", "B::run", "B#run", "B.run()"])("may be spelled %s", async (symbol) => {
    expect(await rangeOf(TWO, "a.py", symbol)).toEqual([3, 3]);
  });

  test("that is ambiguous lists its candidates, unless a line settles it", async () => {
    await expect(rangeOf(TWO, "a.py", "run")).rejects.toThrow(/\n2 A\.run: def run\(self\)\n4 B\.run/);
    expect(await rangeOf(TWO, "a.py", "run", 3)).toEqual([3, 3]);
  });

  test("on a minified line shows its own part", async () => {
    const analysis = await analysed(
      repeat(100, (at) => `function f${at}(){return ${at}}`),
      "a.js",
    );
    expect(view(analysis, 200, focusOnSymbol(analysis.facts, "f70"))).toMatch(
      /^1\t\[column \d+\] …function f70\(\)\{return 70\}$/m,
    );
  });

  test("at the top level wins over members of its name, which are listed", async () => {
    const analysis = await analysed(`${TWO}def run(): pass\n`);
    expect(view(analysis, 200, focusOnSymbol(analysis.facts, "run"))).toMatch(
      /5\tdef run\(\): pass\nsee also: 2 .*; 4 /,
    );
  });

  test("is the implementation rather than an interface's signature, which is listed", async () => {
    const analysis = await analysed("interface I {\n  run(): void;\n}\nclass A {\n  run() {}\n}\n", "a.ts");
    expect(view(analysis, 200, focusOnSymbol(analysis.facts, "run"))).toMatch(/5\t {2}run\(\) \{\}\nsee also: 2 /);
  });

  test("that is declared hundreds of times in a row is ambiguous, not overloaded", async () => {
    await expect(rangeOf("def f(): pass\n".repeat(500), "a.py", "f")).rejects.toThrow(/^500 declarations match/);
  });

  test("covers all its overloads", async () => {
    expect(
      await rangeOf("function f(a: string): void;\nfunction f(a: number): void;\nfunction f(a) {\n}\n", "a.ts", "f"),
    ).toEqual([0, 3]);
  });

  test("of a Rust type is the type, with its impl blocks beside it", async () => {
    const analysis = await analysed(RUST, "a.rs");
    expect(view(analysis, 200, focusOnSymbol(analysis.facts, "Bag"))).toMatch(
      /1\tstruct Bag;\nsee also: 2-4 impl Bag; 5-7 impl Show for Bag/,
    );
    expect(await rangeOf(RUST, "a.rs", "Bag::show")).toEqual([5, 5]);
  });
});

const party = (name, line, at, file = undefined) => ({
  file,
  symbol: { name, line, startLine: line, endLine: line, signature: name },
  lines: [at],
});

describe("the surroundings", () => {
  const shown = async (text, symbol, calls, isWide = false) => {
    const analysis = await analysed(text);
    const focus = focusOnSymbol(analysis.facts, symbol);
    return viewFile(analysis, { heading: "/a/long/path".repeat(8), budget: 2000, focus, calls, isWide }).split("\n");
  };

  test("of a tiny function are names, each given once", async () => {
    const text = "def before(a): pass\ndef tiny(): after()\ndef after(b): pass\n";
    expect((await shown(text, "tiny", { ...NO_CALLS, callees: [party("after", 3, 2)] })).slice(2)).toEqual([
      "calls: 3 after",
      "above: 1 before",
    ]);
  });

  test("list as many callers as grep would have shown", async () => {
    const text = `def tiny(): pass\n${repeat(12, (at) => `def user${at}(): return tiny() + another_long_call()\n`)}`;
    const calls = {
      callees: [],
      callers: Array.from({ length: 12 }, (_, at) => party(`user${at}`, at + 2, at + 2)),
      callerCount: 12,
    };
    expect((await shown(text, "tiny", calls))[2].match(/user\d+/g)).toHaveLength(12);
  });

  test("cover the rest of the file in a few sections without a gap", async () => {
    const rows = await shown(BIG_CLASS, "m100", NO_CALLS, true);
    const ranges = rows.slice(rows.indexOf("elsewhere:") + 1).map((row) => row.match(/\d+/g).slice(0, 2).map(Number));
    const lines = ranges.reduce((sum, [first, last]) => sum + last - first + 1, 0);
    expect([ranges.length > 1 && ranges.length < 8, lines]).toEqual([true, 879 - 4]);
  });
});

test("a line of a struct that is named at its end is kept when the struct folds", async () => {
  const fields = repeat(50, (at) => `  unsigned long field_number_${at};\n`);
  const analysis = await analysed(`typedef struct {\n#define FLAG 1\n${fields}} record;\n`, "a.c");
  expect(view(analysis, 200, focusOnLines(analysis.facts, [40, 40]))).toContain("41\t  unsigned long field_number_38;");
});

test("a line in a declaration's comment shows that declaration", async () => {
  expect(focusOnLines((await analysed(SHOP)).facts, [36, 36])).toMatchObject({
    range: [36, 38],
    declaration: { name: "base_price" },
  });
});

test("no view exceeds its budget or loses the line asked for", async () => {
  const files = await Promise.all([
    analysed(SHOP + BIG_FUNCTION + BIG_CLASS),
    analysed(
      repeat(40, (at) => `function f${"x".repeat(600)}${at}() { return "${"🚀".repeat(900)}"; }\n`),
      "wide.js",
    ),
    analysed(repeat(300, (at) => `${" ".repeat(at)}class C${at} {\n`) + "}\n".repeat(300), "Deep.java"),
    analysed(
      repeat(3000, (at) => `plain text ${at}\n`),
      "notes.txt",
    ),
  ]);
  const budgets = fc.oneof(fc.integer({ min: 200, max: 400 }), fc.integer({ min: 200, max: 10_000 }));
  fc.assert(
    fc.property(
      fc.constantFrom(...files.keys()),
      budgets,
      fc.option(fc.nat(3000)),
      fc.nat(200),
      fc.nat(500),
      (file, budget, at, selected, headingLength) => {
        const analysis = files[file];
        const first = at % analysis.lines.length;
        const last = Math.min(analysis.lines.length - 1, first + Math.max(0, selected - 150));
        const focus = at === null ? undefined : focusOnLines(analysis.facts, [first, last]);
        const text = viewFile(analysis, {
          heading: "h".repeat(headingLength),
          budget,
          focus,
          isWide: selected % 2 === 0,
        });
        expect(text.length).toBeLessThanOrEqual(4 * budget);
        expect(text.isWellFormed()).toBe(true);
        if (focus) expect(text).toContain(`\n${first + 1}\t`);
      },
    ),
    { seed: 3, numRuns: 250 },
  );
});
