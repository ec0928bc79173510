import { expect, test } from "vitest";
import { reviewOf } from "../../support/reviewed.ts";
import { SHOP } from "../../support/shop.ts";

const QUOTE = /def quote[\s\S]*?return price\n/.exec(SHOP)[0];

test.each([
  ["a method, and not its class", ["self.add(other)", "self.add(other); return 1"], ["modified Cart.append"]],
  ["a statement that leaves its block", ["        price += 3\n", "        pass\n    price += 3\n"], ["modified quote"]],
  ["a change of indentation alone", ["    return price", "        return price"], ["modified quote"]],
  ["white space in a string", ['"DE"', '"DE "'], ["modified quote"]],
  ["a comment", ["    return price", "    # In euros.\n    return price  # gross"], []],
  [
    "layout",
    ['quote(cart.items[0], os.environ["EXPRESS"])', "(\n  quote(\n cart.items[0],\n os.environ['EXPRESS'],\n)\n    )"],
    [],
  ],
  ["a rename", ["def quote", "def estimate"], ["renamed estimate"]],
  ["a renamed class, without its members", ["class Cart", "class Basket"], ["renamed Basket"]],
  ["a removal and an unlike addition", [QUOTE, "def ping():\n    pass\n"], ["added ping", "removed quote"]],
  ["a move within the file", `${SHOP.replace(QUOTE, "")}\n\n${QUOTE}`, ["moved quote"]],
])("tells %s", async (_, edit, changed) => {
  expect((await reviewOf({ "shop.py": SHOP }, { "shop.py": edit })).changed).toEqual(changed);
});

test("follows a function into another file, and a file to its new name", async () => {
  const moved = await reviewOf(
    { "shop.py": SHOP },
    { "shop.py": [QUOTE, "from rates import quote\n"], "rates.py": QUOTE },
  );
  expect([moved.changed, moved.left]).toEqual([["moved quote"], []]);
  expect(moved.text).toContain("moved quote 1-14: from shop.py");
  const renamed = await reviewOf({ "shop.py": SHOP, "app.py": "import shop\n" }, { "shop.py": null, "store.py": SHOP });
  expect(renamed.text).toContain("store.py (renamed from shop.py)");
  expect(renamed.left).toEqual(["app.py:1"]);
});

test("a formatter's work on TypeScript is no change", async () => {
  const before = "export function f(a: string) { return g('x', [a]) }\n";
  const after = '/** Doc. */\nexport function f(\n  a: string,\n) {\n  return g("x", [a]); // why\n}\n';
  const { changed, text } = await reviewOf({ "a.ts": before }, { "a.ts": after });
  expect(changed).toEqual([]);
  expect(text).toContain("a.ts +6 -1 (comments or layout)");
});

test("gives signatures, lines, callers and a rise in entropy", async () => {
  const tangle = QUOTE.split("\n").slice(2, -2).join("\n");
  const edit = [/def base_price\(item\):/, `def base_price(item, tax=0):\n${tangle}`];
  expect((await reviewOf({ "shop.py": SHOP }, { "shop.py": edit })).text).toMatch(
    /modified base_price 38-50: lines 38-49; 1 caller \(shop\.py:22\); entropy 0 → \d+ bits, now \w+; def base_price\(item\) → def base_price\(item, tax=0\)/,
  );
});

test("a change of 300 files fits the budget, with the broken call first", async () => {
  const files = { "lib.py": "def f(a):\n    return a\n", "use.py": "from lib import f\nf(1)\n" };
  const edits = { "lib.py": ["f(a)", "f(a, b)"] };
  for (let index = 0; index < 299; index++) {
    files[`a/m${index}.py`] = `def g${index}():\n    return 1\n`;
    edits[`a/m${index}.py`] = ["return 1", "return 2"];
  }
  const { text } = await reviewOf(files, edits, { budget: 500 });
  expect(text.length).toBeLessThanOrEqual(2000);
  expect(text).toMatch(
    /^300 files changed since HEAD\nnot updated:\nf has a new signature\n {2}use.py:2 f\(1\) {2}\(lacks b\)\ndeclarations:\nlib.py/,
  );
  expect(text).toMatch(/… 2\d\d more; give a path[\s\S]*tests:/);
});
