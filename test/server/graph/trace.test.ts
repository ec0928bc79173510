import { describe, expect, it } from "vitest";
import { memoryProject } from "../../support/memory-project.ts";

const FEEDS = {
  "reader/handler.py": `def refresh_feed(store, user, feed):
    log(feed)
    store.save(parse(feed))
def parse(feed):
    return clean(feed)
def clean(feed):
    log(feed)
def log(text): pass
class Store:
    def save(self): self.count = 1`,
  "api/feeds.py": `from fastapi import APIRouter
from reader.handler import refresh_feed
router = APIRouter()
@router.put("/feeds/{id}/refresh")
def refresh(store, user, id):
    refresh_feed(store, user.id, id)`,
  "templates/admin.html": "<p>\n{{ refresh_feed(feed) }}",
  "tests/test_feeds.py": "from api.feeds import refresh\ndef test_refresh():\n    refresh(1, 2, 3)",
  "README.md": "See refresh_feed and FEED_LIMIT.",
  "settings.py": 'import os\ndef limit():\n    return os.environ["FEED_LIMIT"]',
};

describe("inwards", () => {
  it("gives every use by file, then routes and tests", async () => {
    expect(
      (await memoryProject(FEEDS)).trace("refresh_feed"),
    ).toBe(`refresh_feed  reader/handler.py:1-3  1 call, 1 possible
api/feeds.py
  2 import
  6 refresh: refresh_feed(store, user.id, id)
possible:
templates/admin.html
  2 {{ refresh_feed(feed) }}
mentions: README.md:1
routes: PUT /feeds/{id}/refresh
tests: tests/test_feeds.py test_refresh (indirectly)`);
  });

  it("goes further up with depth, and from a route to its handler", async () => {
    const { trace } = await memoryProject(FEEDS);
    expect(trace("clean", { depth: 2 })).toContain(
      "depth 2:\nreader/handler.py\n  3 refresh_feed: store.save(parse(feed))",
    );
    expect(trace("PUT /feeds/{id}/refresh")).toContain("calls: refresh  api/feeds.py:4-6");
  });

  it("marks the writes of a field", async () => {
    const { trace } = await memoryProject({
      "a.ts": "class A {\n  n = 0;\n  up() {\n    this.n++;\n    return this.n;\n  }\n}",
    });
    expect(trace("A.n")).toContain("1 write, 1 read\na.ts\n  4 up [write]: this.n++;\n  5 return this.n;");
  });

  it("answers for all the declarations of an ambiguous name at once", async () => {
    const { trace } = await memoryProject({
      "a.ts": "export class A { save() {} }\nexport class B { save() {} }",
      "b.ts": 'import { A, B } from "./a";\nnew B().save();\nx.save();',
    });
    expect(trace("save")).toMatch(
      /^2 declarations:\nB.save {2}a.ts:2 {2}1 call\nb.ts\n {2}2 .*\nA.save .*\npossible:\nb.ts\n {2}3 x.save/,
    );
    expect(trace("save", { path: "b.ts" })).toMatch(/^B.save /);
  });

  it("traces a name that is no symbol as a word, and refuses one that is nowhere", async () => {
    const { trace } = await memoryProject(FEEDS);
    expect(trace("FEED_LIMIT")).toBe(`FEED_LIMIT  no symbol; as a word: 1 use, 1 mention
settings.py
  3 limit: return os.environ["FEED_LIMIT"]
mentions:
README.md
  1 See refresh_feed and FEED_LIMIT.`);
    expect(() => trace("refresh_fed")).toThrow("Near names: reader/handler.py#refresh_feed");
  });

  it.each([680, 2000, 8000])("keeps within %i characters, and accounts for every line", async (room) => {
    const callers = (n) =>
      Array.from({ length: 30 }, (_, at) => `function caller${n}x${at}() {\n  return target("argument");\n}`);
    const files = Array.from({ length: 20 }, (_, n) => [
      `src/file${n}.js`,
      `import { target } from "../t";\n${callers(n).join("\n")}`,
    ]);
    const text = (await memoryProject({ ...Object.fromEntries(files), "t.js": "export function target() {}" })).trace(
      "target",
      { room },
    );
    const numbers = text.match(/^ {2}\d+(?:, \d+)*/gm).flatMap((row) => row.split(","));
    expect(text.length).toBeLessThanOrEqual(room);
    expect(numbers.length + Number(/… (\d+) more in/.exec(text)?.[1] ?? 0)).toBe(620);
    expect(text).toContain("raise budget");
  });
});

describe("outwards", () => {
  it("gives each function once, with its path only where that changes", async () => {
    expect((await memoryProject(FEEDS)).trace("refresh", { direction: "out" })).toBe(`refresh  api/feeds.py:4-6
  refresh_feed reader/handler.py:1
    log :8
    parse :4
      clean :6
    unresolved: save`);
  });

  it("goes on from an interface to what implements it", async () => {
    const text =
      "interface S { put(): void }\nclass D implements S { put() { w(); } }\nfunction w() {}\nfunction f(s: S) { s.put(); }";
    expect((await memoryProject({ "a.ts": text })).trace("f", { direction: "out" })).toBe(
      "f  a.ts:4\n  S.put :1\n    D.put :2 [override]\n      w :3",
    );
  });

  it("drops the utilities first", async () => {
    const steps = Array.from({ length: 30 }, (_, n) => `stepNumber${n}`);
    const source = `function main() { utility(); ${steps.map((step) => `${step}();`).join(" ")} }
function utility() {}\n${steps.map((step) => `function ${step}() { utility(); }`).join("\n")}`;
    const { trace } = await memoryProject({ "a.js": source });
    const room = trace("main", { direction: "out" }).length - 1;
    const text = trace("main", { direction: "out", room });
    expect(text.length).toBeLessThanOrEqual(room);
    expect(text).toMatch(/^main .*\n {2}stepNumber0 [\s\S]*\n… \d left out/);
  });
});

describe("a value that wraps a function", () => {
  it("is followed from its route, in Go", async () => {
    const project = await memoryProject({
      "go.mod": "module app",
      "main.go": `package main
import "net/http"
var share = withUser(func(w http.ResponseWriter) {
\tsave()
})
func withUser(f func(http.ResponseWriter)) http.Handler { return nil }
func save() {}
func main() {
\thttp.Handle("/share", share)
}`,
    });
    expect(project.trace("/share", { direction: "out" })).toMatch(/share :3.*\n +withUser :6\n +save :7/);
  });

  it("has the calls of its lines, though no outline lists it", async () => {
    const project = await memoryProject({
      "a.js": "function save() {}\nconst share = guarded(() => {\n  save();\n});",
    });
    expect(project.trace("share", { direction: "out" })).toContain("save :1");
  });
});

it("a call that goes on over several lines is shown with its arguments", async () => {
  const project = await memoryProject({
    "a.py": "def f(a, b): pass\ndef g():\n    f(\n        1,\n        b=2,\n    )\n    pass",
  });
  expect(project.trace("f")).toContain("3 g: f(1, b=2)\n");
});

it("a constant is shown with its value", async () => {
  const project = await memoryProject({ "a.py": "LIMIT = 192\ndef g():\n    return LIMIT" });
  expect(project.trace("LIMIT")).toContain("1 read\n  1 LIMIT = 192\n");
});

it("an interface's method has the calls of its implementation too", async () => {
  const project = await memoryProject({
    "a.ts": `interface Checker { check(): void }
class Data implements Checker { check() {} }
function general(one: Checker) { one.check(); }
function particular(one: Data) { one.check(); }`,
  });
  expect(project.trace("Checker.check")).toMatch(/^Checker\.check .*\n {2}3 .*\nData\.check .*overrides.*\n {2}4 /s);
});

it("a type that only a comment names proves nothing, unless the platform has it", async () => {
  const project = await memoryProject({
    "monitor.js": "class Monitor { has() {} }",
    "group.js": `/** @param {Bean} bean */
function unknown(bean) { bean.has(); }
/** @param {Map} map */
function known(map) { map.has(); }`,
  });
  expect(project.trace("Monitor.has")).toMatch(/possible:\ngroup\.js\n {2}2 [^\n]*\ntests/);
});

it("where very many Rust files add to namesakes, a type still has its own methods, and the rest stays possible", async () => {
  const crate = (n) => `struct Foo;
impl Foo { fn run(&self) {} }
trait Loud${n} { fn shout${n}(&self) {} }
impl Loud${n} for u32 {}
fn main(foo: Foo, count: u32) { foo.run(); count.shout${n}(); }`;
  const project = await memoryProject(
    Object.fromEntries(Array.from({ length: 100 }, (_, n) => [`ui/t${n}.rs`, crate(n)])),
  );
  expect(project.trace("ui/t7.rs#Foo.run")).toMatch(/1 call\nui\/t7\.rs\n {2}5 /);
  expect(project.trace("shout7")).toMatch(/\nui\/t7\.rs\n {2}5 /);
});
