import { describe, expect, it } from "vitest";
import { floorOf } from "../../../../server/graph/queries/floor/floor.ts";
import { wordSubject } from "../../../../server/graph/queries/floor/subject.ts";
import { unprovedOf } from "../../../../server/graph/queries/uses.ts";
import { memoryProject } from "../../../support/memory-project.ts";

const placesIn = ({ possible = [] }) => possible.map((line) => line.split(": ")[0]);
const namesIn = ({ results }) => results.map(({ id }) => id.split("#").at(-1));

/** Each line that ends in `?` must be possible, and no other. The mark is removed. */
async function expectPossible(files, symbol, tool = "find_references") {
  const marked = Object.entries(files).flatMap(([file, text]) =>
    text.split("\n").flatMap((line, index) => (line.endsWith(" ?") ? `${file}:${index + 1}` : [])),
  );
  const plain = Object.entries(files).map(([file, text]) => [file, text.replace(/ \?$/gm, "")]);
  const reply = (await memoryProject(Object.fromEntries(plain))).call(tool, { symbol });
  expect(placesIn(reply).sort()).toEqual(marked.sort());
  expect(reply.coverage.unresolved).toBe(marked.length);
  return reply;
}

describe("an occurrence of a name", () => {
  it("is a result, a mention, something else, or possible", async () => {
    const reply = await expectPossible(
      {
        "store.py":
          'class Store:\n    def append(self, x):\n        """To append is cheap."""\nclass Log:\n    def append(self): pass',
        "app.py": `from store import Store, Log
def run(store: Store, log: Log, other, append):
    store.append(1)  # append once
    log.append()
    [].append(append)
    print(append, sep=f"{append}")
    open("f", append=True)
    # We append here.
    other.append(2) ?
    getattr(other, "append") ?
    log.append(getattr(other, "append")) ?
    query = """
       append(1) ?
    """`,
        "page.tmpl": "{{ store.append(3) }} ?\n# append",
        "README.md": "Call `append`, but not appendix.",
      },
      "Store.append",
    );
    expect(reply).toMatchObject({ total: 1, mentions: 4 });
    expect(placesIn(reply).at(-1)).toMatch(/^app.py:1[013]$/);
  });

  it("is possible behind an import, unless a manifest or the standard library names the package", () =>
    expectPossible(
      {
        "lib/a.ts": "export function join() {}",
        "package.json": '{"dependencies": {\n"lodash": "4",\n"@own/kit": "workspace:*"\n}}',
        "b.ts": 'import { join } from "node:path";\njoin();',
        "c.ts": 'import { join } from "lodash";\njoin();',
        "d.ts": 'import { join } from "~lib/a"; ?\njoin(); ?',
        "e.ts": 'import * as kit from "@own/kit";\nkit.join(); ?\nwindow.join(); ?\n"a".split("").length; [1].join();',
        "f.ts": 'import other from "./join";',
        "join.ts": "export default 1;",
      },
      "join",
    ));

  it("is possible on what a library's object holds", () =>
    expectPossible(
      {
        "requirements.txt": "Django==5\nrequests",
        "a.py": `import requests
from django.http import HttpRequest
class User:
    def get(self): pass
def view(request: HttpRequest):
    requests.get("u")
    request.user.get() ?`,
      },
      "User.get",
    ));

  it("is possible as a key or named argument of a field, even beside a local of that name", () =>
    expectPossible(
      {
        "a.py":
          "class User:\n    email: str\ndef make(factory, email):\n    print(email)\n    return factory(email=email) ?",
        "b.js": "function send(email) {\n  log(email);\n  post({ email }); ?\n  post({ email: email }); ?\n}",
      },
      "User.email",
    ));

  it("is possible for each of a nested function's twins", () =>
    expectPossible(
      {
        "a.py":
          "def outer(x):\n    if x:\n        def pick(): pass\n    else:\n        def pick(): pass\n    return pick() ?",
      },
      "a.py#outer.pick",
      "find_callers",
    ));

  it("is possible on a variable that nothing declares, in a typed language too", () =>
    expectPossible({ "a.rs": "fn close() {}\nfn f() {\n    handle.close(); ?\n    File::close();\n}" }, "close"));

  it("is possible where the name is put together", () =>
    expectPossible(
      {
        "a.py":
          'class V:\n    def visit_For(self): pass\n    def visit(self, kind):\n        getattr(self, f"visit_{kind}")() ?',
      },
      "visit_For",
    ));

  it("is possible in a table of a class that implements an interface without saying so", () =>
    expectPossible(
      {
        "a.ts": "interface Sink { put(): void }\nclass Disk { put() {} }\nfunction f(sink: Sink) {\n  sink.put(); ?\n}",
      },
      "Disk.put",
    ));

  it("is not a longer name of Ruby's, nor hidden by what only looks like a comment", async () => {
    await expectPossible({ "a.rb": "def valid\nend\ndef f(x)\n  x.valid?\n  x.valid ?\nend" }, "valid");
    await expectPossible({ "a.sh": "tidy() { :; }\necho $# 'tidy' ?", "ci.yml": "run: http://host/tidy ?" }, "tidy");
  });
});

it("lists a function that is handed on as a possible caller, but not its import", async () => {
  const files = { "a.js": "export function work() {}", "b.js": 'import { work } from "./a";\nwork();\nqueue(work); ?' };
  expect((await expectPossible(files, "work", "find_callers")).total).toBe(1);
});

it.each(["a.py", "Doc"])("covers the members of %s", async (symbol) => {
  const files = { "a.py": "class Doc:\n    def save(self): pass", "b.py": "def f(x):\n    x.save() ?" };
  for (const tool of ["get_impact", "find_tests_for_symbol"]) await expectPossible(files, symbol, tool);
});

it("gives up to limit possible uses, the likeliest first, and counts them all", async () => {
  const { call } = await memoryProject({
    "a.json": '{"title": "Please save your work"}',
    "b.py": "def f(user, thing):\n    thing.save()\n    user.save()",
    "user.py": "class User:\n    def save(self): pass",
  });
  const reply = call("find_callers", { symbol: "save", limit: 2 });
  expect([placesIn(reply), reply.coverage.unresolved]).toEqual([["b.py:3", "b.py:2"], 3]);
});

it.each([
  ["a.py", "class A:\n    def __init__(self): pass", "__init__", "constructor"],
  ["a.py", "class A:\n    def __len__(self): pass", "__len__", "special method"],
  ["a.py", "class A:\n    @property\n    def size(self): pass", "size", "property"],
  ["a.py", "import threading\nclass A(threading.Thread):\n    def run(self): pass", "run", "library's method"],
  ["a.rs", "struct A;\nimpl std::fmt::Display for A { fn fmt(&self) {} }", "fmt", "library's method"],
  ["a.go", "package a\ntype A int\nfunc (a A) String() string { return x }", "String", "library calls"],
  ["a.py", "class A:\n    def plain(self): pass", "plain", undefined],
])("says in %s, case %#, whether it can be called without its name", async (file, text, symbol, reason) => {
  const { note } = (await memoryProject({ [file]: text })).call("find_callers", { symbol });
  expect(note).toEqual(reason && expect.stringContaining(reason));
});

it("gives the unproved uses of a symbol, and of a name that is gone", async () => {
  const { project } = await memoryProject({
    "a.py": "def kept(): pass\ndef f(x):\n    kept()\n    x.kept()\n    gone()\ndef g(gone):\n    gone()  # gone",
  });
  expect(unprovedOf(project, "a.py#kept").possible).toMatchObject([{ line: 4, from: "a.py#f" }]);
  expect(floorOf(project, wordSubject("gone"), new Set()).possible).toMatchObject([{ file: "a.py", line: 5 }]);
});

describe("a name", () => {
  it("means source before tests, and says so", async () => {
    const { call } = await memoryProject({ "a.py": "def load(): pass", "tests/b.py": "def load(): pass" });
    expect(call("find_callers", { symbol: "load" }).note).toBe("This is about a.py#load, not tests/b.py#load.");
  });

  it("may be that of an inherited member", async () => {
    const { trace } = await memoryProject({
      "a.py": "class A:\n    def run(self): pass\nclass B(A): pass\nclass C(B): pass",
    });
    expect(trace("C.run")).toMatch(/^A.run /);
  });

  it("is narrowed by a folder or file, however many namesakes there are", async () => {
    const classes = Array.from({ length: 520 }, (_, n) => `class C${n}:\n    def __init__(self): pass`);
    const { trace } = await memoryProject({
      "many.py": classes.join("\n"),
      "one/a.py": "class A:\n    def __init__(self): pass",
      "index.ts": "export function main() {}",
      "pkg/index.ts": "export function main() {}",
    });
    expect(trace("__init__", { path: "one" })).toMatch(/^A.__init__ {2}one\/a.py:2 /);
    expect(trace("index.ts#main", { path: "pkg/index.ts" })).toMatch(/^main {2}pkg\/index.ts:1 /);
  });
});

describe("tests", () => {
  const testsOf = async (files, symbol) =>
    (await memoryProject(files))
      .call("find_tests_for_symbol", { symbol })
      .results.map(({ id, resolution }) => `${id.split("#").at(-1)} ${resolution}`);

  it("come by direct calls, then proved chains, then possible ones", async () => {
    const files = {
      "lib.py":
        "class Job:\n    def work(self): pass\ndef start(job: Job):\n    job.work()\ndef loose(x):\n    x.work()",
      "test_lib.py": `from lib import Job, start, loose
def test_a():
    loose(1)
def test_b():
    start(None)
def test_c():
    Job().work()
def test_d():
    pass`,
    };
    expect(await testsOf(files, "work")).toEqual(["test_c typed", "test_b typed", "test_a unresolved"]);
  });

  it("that reach a dispatcher are told apart by their words", async () => {
    const names = ["alpha", "center", "indent", "zeta"];
    const files = {
      "lib.py": `${names.map((name) => `def do_${name}(): pass`).join("\n")}
TABLE = [${names.map((name) => `do_${name}`)}]
def render(text):
    return TABLE[text]()`,
      "test_lib.py": `from lib import render\n${names.map((name, n) => `def test_${n}():\n    render("${name}")`).join("\n")}`,
    };
    expect((await testsOf(files, "do_indent"))[0]).toBe("test_2 static");
  });

  it("of the module are the last resort", async () => {
    const files = {
      "lib.py": "def hidden(): pass",
      "test_a.py": "import lib\ndef test_all():\n    pass",
      "test_b.py": "def test_other():\n    pass",
    };
    expect(await testsOf(files, "hidden")).toEqual(["test_all unresolved"]);
  });

  it("say where a chain is broken", async () => {
    const { call } = await memoryProject({ "a.py": "def low(): pass\ndef high():\n    low()", "b.yml": "run: high()" });
    for (const tool of ["find_tests_for_symbol", "get_impact"])
      expect(call(tool, { symbol: "low" }).note).toContain("not all uses of a.py#high are proved");
  });
});

it("leaves out a call through the base whose receiver is of another class", async () => {
  const { call } = await memoryProject({
    "repo.py": `class Repository:
    def create(self): pass
class Users(Repository):
    def create(self): pass
class Units(Repository):
    def create(self): pass
class Plain(Repository):
    pass
def units(units: Units, plain: Plain):
    units.create()
    plain.create()
def anything(repository: Repository):
    repository.create()`,
    "test_repo.py": "from repo import Repository\ndef test_base():\n    Repository().create()",
  });
  const callers = call("find_callers", { symbol: "Users.create" });
  expect([namesIn(callers), callers.possible]).toEqual([["anything"], undefined]);
  expect(namesIn(call("find_tests_for_symbol", { symbol: "Users.create" }))).toEqual([]);
});

describe("a call is possible", () => {
  it("through a raw pointer or a library's smart pointer, but not on a container", () =>
    expectPossible(
      {
        "Cargo.toml": '[dependencies]\nactix-web = "4"',
        "src/lib.rs": `use actix_web::web::Data;
use std::cell::Cell;
declare_global!(CURRENT, State);
struct State;
impl State { fn len(&self) {} }
fn f(raw: *mut State, data: Data<State>, all: Vec<State>, other: Data<String>, cell: Cell<State>) {
    unsafe { (*raw).len() }; ?
    data.len(); ?
    cell.get().len(); ?
    CURRENT.len(); ?
    all.len();
    other.len();
}`,
      },
      "State.len",
      "find_callers",
    ));

  it("of what a smart pointer's class inherits", () =>
    expectPossible(
      {
        "a.cpp": `struct Base { void clear() {} };
struct Node : Base {};
void f(Asset<Node> held, std::unordered_set<Node> all) {
  held->clear(); ?
  all.clear();
}`,
      },
      "Base.clear",
      "find_callers",
    ));

  it("of a macro that stands in for a function in some builds", () =>
    expectPossible(
      {
        "a.h": "#ifdef FAST\nint batch(void);\n#else\n#define batch() 0\n#endif",
        "a.c": "int batch(void) { return 1; }",
        "b.c": '#include "a.h"\nint f(void) { return batch(); } ?',
      },
      "a.h#batch~2",
      "find_callers",
    ));
});

describe("in Python, a call is possible", () => {
  it.each([
    ["through a protocol", "class P(Protocol):\n    def fetch(self): ...\ndef f(p: P):\n    p.fetch() ?"],
    ["through an abstract type", "from typing import Mapping\ndef f(m: Mapping[str, int]):\n    m.fetch() ?"],
    [
      "on what a descriptor gives",
      "class Field:\n    def __get__(self, a, b): ...\n    def fetch(self): ...\nclass App:\n    log = Field()\nApp().log.fetch() ?",
    ],
    [
      "on a base's property that a subclass assigns to",
      'class A:\n    @property\n    def log(self) -> Cache: ...\nclass B(A):\n    def f(self):\n        self.log = "x"\nB().log.fetch() ?',
    ],
    ["on what a comparison gives", "def f(a):\n    (a == 1).fetch() ?"],
    [
      "through a super that skips a base",
      "class B(Cache):\n    def fetch(self): ...\nclass C(B):\n    def f(self):\n        super(B, self).fetch() ?",
    ],
  ])("%s", async (_, use) => {
    await expectPossible({ "a.py": `class Cache:\n    def fetch(self): ...\n${use}` }, "Cache.fetch", "find_callers");
  });

  it("where a template with %s may make its name", async () => {
    const files = {
      "a.py": "class A:\n    def _size_changed(self): ...",
      "b.py": 'def f(n):\n    return "_%s_changed" % n ?',
    };
    await expectPossible(files, "_size_changed", "find_callers");
  });

  it("where a local has the name of a function that another returns", async () => {
    const text = "def make():\n    def step(): ...\n    return step ?\ndef run(made):\n    step = made()\n    step() ?";
    await expectPossible({ "a.py": text }, "make.step", "find_callers");
  });
});

describe("where types are not checked, a call is possible", () => {
  const expectCallers = (text, symbol, more = {}) => expectPossible({ "a.py": text, ...more }, symbol, "find_callers");

  it("on a parameter of a library's class, but not on a plain or new value", () =>
    expectCallers(
      `from queue import Queue
from typing import List
class Outbox:
    def put(self, x): ...
def send(queue: Queue, plain: dict, items: List[int]):
    queue.put(1) ?
    plain.put(1)
    items.put(1)
    Queue().put(1)`,
      "Outbox.put",
    ));

  it("on a plain value, for a subclass of its type", () =>
    expectCallers(
      "class Env(dict):\n    def get(self, k): ...\ndef f(d: dict, s: set):\n    d.get(1) ?\n    s.get(1)",
      "Env.get",
    ));

  it("on any object that a test's helper may stand in for", async () => {
    const source = `import logging, typing as t
class Store:
    def warning(self): ...
    def check(self):
        self.warning()
class Other:
    def warning(self): ...
def run(store: Store, logger: t.Optional["logging.Logger"] = None):
    store.warning() ?
    Store().warning()
    def later():
        logger.warning() ?`;
    const tests = {
      "tests/test_a.py":
        "class Fake:\n    def warning(self): ...\nclass TestRun:\n    def warning(self): ...\n    def test_it(self): ...",
    };
    await expectCallers(source, "Fake.warning", tests);
    for (const symbol of ["Other.warning", "TestRun.warning"])
      await expectCallers(source.replace("store.warning() ?", "store.warning()"), symbol, tests);
  });

  it.each([
    ["by getattr", '    fetch = getattr(x, "fetch") ?\n    fetch() ?'],
    ["beside a lambda", "    if x:\n        fetch = x.fetch ?\n    else:\n        fetch = lambda: 1\n    fetch() ?"],
    ["as a decorator", '    fetch = getattr(x, "fetch") ?\n    @fetch ?\n    def g(): ...'],
  ])("of a local that holds the method %s", (_, body) =>
    expectCallers(`class Cache:\n    def fetch(self): ...\ndef f(x):\n${body}`, "Cache.fetch"),
  );

  it("of a parameter, only if the function is handed on", async () => {
    const text = "def load(): ...\ndef check(load):\n    load()";
    await expectCallers(text, "a.py#load");
    await expectCallers(`${text} ?\ncheck(load) ?`, "a.py#load");
  });

  it("of a field, only if the function is handed on", async () => {
    const text = `from typing import Callable
def load(): ...
class Job:
    def __init__(self, given: Callable[[], int]):
        self.load = given
    def run(self):
        self.load()`;
    await expectCallers(text, "a.py#load");
    await expectCallers(`${text} ?\nJob(load) ?`, "a.py#load");
  });

  it.each(["time.sleep = sleep", 'monkeypatch.setattr(time, "sleep", sleep)', 'patch("time.sleep", sleep)'])(
    "of whatever the function replaces by %s",
    (patch) =>
      expectCallers(`import time\ndef sleep(s): ...\n${patch} ?`, "a.py#sleep", {
        "b.py": "import time\ntime.sleep(1) ?",
      }),
  );

  it("on a union of a library's classes, for a test's helper", () =>
    expectCallers(
      "from typing import Iterable\ndef f(body: Iterable[str] | Iterable[bytes]):\n    body.close() ?",
      "Body.close",
      {
        "tests/test_a.py": "class Body:\n    def close(self): ...",
      },
    ));

  it("on a plain value, for a mixin of its subclass", () =>
    expectCallers(
      'class Frozen:\n    def pop(self): ...\nclass Map(Frozen, dict): ...\ndef f(d: dict, s: set):\n    d.pop() ?\n    s.pop()\n    "".pop()',
      "Frozen.pop",
    ));

  it("of a class that is kept in a field, and of a class that derives from that field", () =>
    expectCallers(
      `class Cache:
    def __init__(self): ...
class Checks:
    Cache = None
    def check(self):
        self.Cache() ?
        class Own(self.Cache): ...
        Own() ?
class CacheChecks(Checks):
    Cache = Cache`,
      "Cache.__init__",
    ));

  it("on any object that a proxy may wrap", () =>
    expectCallers(
      `class Storage:
    def read(self): ...
class Wrapper:
    def __getattr__(self, name): ...
class Caching(Wrapper):
    def read(self): ...
def load(storage: Storage):
    storage.read() ?`,
      "Caching.read",
    ));

  it("of an override, on a class that a field holds", () =>
    expectPossible(
      {
        "a.py": `class Parser:
    def title(): ...
class Fenced(Parser):
    def title(): ...
class Directive:
    parser = Parser
    def read(self):
        self.parser.title() ?
        Parser.title()`,
      },
      "Fenced.title",
    ));

  it("on an exception of a more general class", () =>
    expectCallers(
      `class Usage(ValueError):
    def explain(self): ...
class Result:
    error: Exception
Result().error.explain() ?`,
      "Usage.explain",
    ));

  it("on a sibling that a test's subclass may stand in for", async () => {
    const source = `class Base:
    def invoke(self): ...
class Command(Base):
    def invoke(self): ...
class Group(Base):
    def invoke(self): ...
def run(command: Command):
    command.invoke() ?`;
    const tests = { "tests/test_a.py": "from a import Base\nclass Custom(Base):\n    def invoke(self): ..." };
    await expectCallers(source, "Custom.invoke", tests);
    await expectCallers(source.replace(" ?", ""), "Group.invoke", tests);
  });

  it("of a local with a built-in's name, but not of the built-in", () =>
    expectCallers(
      `class Query:
    def filter(self): ...
def f(x):
    filter = getattr(x, "filter") ?
    filter() ?
def g(x):
    filter(None, x)`,
      "Query.filter",
    ));

  it("of a field that a subclass replaces with a method", async () => {
    const text = `class Graph:
    factory = dict
    def add(self):
        self.factory() ?
class Thin(Graph):
    def factory(self): ...
class Other:
    def factory(self): ...`;
    await expectCallers(text, "Thin.factory");
    await expectCallers(text.replace(" ?", ""), "Other.factory");
  });

  it("through super, where a subclass puts another class next", async () => {
    const text = `class Base:
    def start(self): ...
class Left(Base):
    def start(self):
        super().start() ?
class Right(Base):
    def start(self): ...
`;
    await expectCallers(`${text}class Both(Left, Right): ...`, "Right.start");
    await expectCallers(text.replace(" ?", ""), "Right.start");
  });

  it("of a method that a computed base may have", async () => {
    const text = `class Base:
    def hook(self): ...
    def run(self):
        self.hook() ?
def make(base):
    class Inner(base):
        def hook(self): ...
class Named(with_metaclass(Meta, Base)):
    def hook(self): ...
class Model(declarative_base()):
    def hook(self): ...`;
    for (const symbol of ["Inner.hook", "Named.hook"]) await expectCallers(text, symbol);
    await expectCallers(text.replace(" ?", ""), "Model.hook");
  });

  it("of a class that inherits a constructor from a computed base", () =>
    expectCallers(
      `class Bare:
    def __init__(self): ...
class Meta(type):
    def __init__(cls, *args): ...
Made = Meta("Made", (Bare,), {})
class Plain(Made): ...
class Own(Made):
    def __init__(self):
        super().__init__() ?
class Named(with_metaclass(Meta, Bare)): ...
class Box(Generic[Bare]): ...
listed = register(Bare)
Made() ?
Plain() ?
Named() ?
Own()
Box()
listed()`,
      "Bare.__init__",
    ));

  it("where its class or module looks up a computed name, if nothing else uses it", async () => {
    const text = `class Visitor:
    def visit(self, kind):
        getattr(self, "visit", None), getattr(kind, kind)
        return getattr( ?
            self, kind.upper())
class Checker(Visitor):
    def CALL(self): ...
    def report(self): ...
Checker().report()`;
    await expectCallers(text, "Checker.CALL");
    await expectCallers(text.replace(" ?", ""), "Checker.report");
    await expectCallers("def build(): ...\ndef main(command):\n    globals()[command]() ?", "build");
  });
});

it("a class that a metaclass makes does not inherit from the metaclass", async () => {
  const text = `class Meta(type):
    def setup(cls): ...
Made = Meta("Made", (), {})
class Sub(Made):
    def run(self):
        self.setup()`;
  const project = await memoryProject({ "a.py": text });
  expect(project.call("find_callers", { symbol: "Meta.setup" }).total).toBe(0);
  expect(project.project.graph.edgesFrom("a.py#Sub").map(({ to }) => to)).toEqual(["a.py#Made"]);
});

it("says that a runner calls a test", async () => {
  const project = await memoryProject({ "test_a.py": "class Contract:\n    def test_it(self): ..." });
  expect(project.call("find_callers", { symbol: "test_it" }).note).toContain("a runner calls");
});

it("a quoted Optional under a module's name is the type that it holds", async () => {
  const text = 'import typing as t\nclass C:\n    def run(self): ...\ndef f(c: "t.Optional[C]"):\n    c.run()';
  expect(namesIn((await memoryProject({ "a.py": text })).call("find_callers", { symbol: "run" }))).toEqual(["f"]);
});

it("each further dot of a relative import is one folder up", async () => {
  const project = await memoryProject({
    "pkg/top.py": "def run(): ...",
    "pkg/a/one.py": "from ..top import run\ndef one():\n    run()",
    "pkg/a/b/two.py": "from ...top import run\ndef two():\n    run()",
  });
  expect(namesIn(project.call("find_callers", { symbol: "run" })).sort()).toEqual(["one", "two"]);
});
