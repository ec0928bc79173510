import { expect, test } from "vitest";
import { graphFrom } from "../../support/marked-project.ts";

/** Each line that calls the symbol is marked with `<-`, and none other may. */
const CASES = [
  [
    "a constructor that is inherited",
    "a.py#Base.__init__",
    `class Base:
  def __init__(self): pass
class Kid(Base): pass
class Own(Base):
  def __init__(self): pass
Kid() # <-
Own()`,
  ],
  [
    "the constructor that the arguments choose",
    "Q.java#Q.Q~2",
    `class Q {
  Q() { this(1); } // <-
  Q(int n) {}
  Q(String s) {}
  void f() { new Q(); new Q("a"); }
  void g() { new Q(2); } // <-
}
class R extends Q { R() { super(3); } } // <-`,
  ],
  [
    "a constructor by its initialiser",
    "P.cs#P.P~2",
    `class P {
  P() : this(1) {} // <-
  P(int n) {}
  void F() { var a = new P(); }
  void G() { P b = new(2); } // <-
}`,
  ],
  [
    "a secondary constructor",
    "A.kt#A.constructor",
    `class A(val n: Int) {
  constructor() : this(1) {}
}
fun f() { A(2) }
fun g() { A() } // <-`,
  ],
  [
    "an initialiser by its labels",
    "A.swift#A.init",
    `class A {
  init(name: String) {}
  init(size: Int) { self.init(name: "") } // <-
}
func f() { A(size: 1) }
func g() { A(name: "a") } // <-`,
  ],
  [
    "a constructor on the stack",
    "a.cpp#Pump.Pump~3",
    `class Pump { public: Pump(); explicit Pump(int rate); };
Pump::Pump(int rate) {}
void a(int n) { Pump p(n); } // <-
void b() { Pump p{3}; } // <-
void c() { Pump p; Pump *q; }
void d() { auto p = std::make_unique<Pump>(1); } // <-
struct Big : Pump { Big() : Pump(9) {} }; // <-`,
  ],
  [
    "a special method",
    "a.py#Box.__len__",
    `class Box:
  def __len__(self): return 0
def f(box: Box): return len(box) # <-
def g(items): return len(items)`,
  ],
  [
    "an object that is called",
    "a.py#Job.__call__",
    `class Job:
  def __call__(self): pass
def f(job: Job): job() # <-`,
  ],
  [
    "an operator, but not on pointers",
    "a.cpp#M.operator+",
    `struct M { M operator+(const M& o) const { return o; } };
M f(const M& a, M b) { return a + b; } // <-
M *g(M *a) { return a + 1; }`,
  ],
  [
    "invoke",
    "A.kt#Load.invoke",
    `class Load {
  operator fun invoke(): Int = 1
}
class Model(private val load: Load) {
  fun f(): Int = load() // <-
}`,
  ],
  [
    "an operator in C#",
    "M.cs#M.+",
    `class M { public static M operator +(M a, M b) => a;
  M F(M a) => a + a; // <-
  int G(int a) => a + a; }`,
  ],
  [
    "an override, by the receiver's type",
    "a.py#Users.create",
    `class Repository:
  def create(self): pass
class Users(Repository):
  def create(self): pass
class Units(Repository): pass
def f(any: Repository): any.create() # <-
def g(units: Units): units.create()
def h(): Repository().create()`,
  ],
  [
    "an override, unless the base is made on the spot",
    "a.ts#Sub.step",
    `class Base { step() {} }
class Sub extends Base { step() {} }
function f() { const b = new Base(); b.step(); }
function g(b = new Base()) { b.step(); } // <-`,
  ],
  [
    "a method that a subclass hands to an interface",
    "A.java#Base.run",
    `interface Job { void run(); }
class Base { public void run() {} }
class Kid extends Base implements Job {}
class A { void f(Job job) { job.run(); } } // <-`,
  ],
  [
    "a promoted method",
    "a.go#Inner.Open",
    `package a
type Door interface { Open(); Shut() }
type Inner struct{}
func (Inner) Open() {}
type Outer struct{ Inner }
func (Outer) Shut() {}
func f(d Door) { d.Open() } // <-`,
  ],
  [
    "a function in a struct of pointers",
    "a.c#uart_open",
    `struct ops { int (*open)(int); int (*shut)(int); };
static int uart_open(int n) { return n; }
static const struct ops uart = { .open = uart_open };
int boot(struct ops *o) { return o->open(1); } // <-
int halt(struct ops *o) { return o->shut(1); }`,
  ],
  [
    "a call in a macro",
    "a.c#emit",
    `void emit(const char *m) {}
#define TRACE(m) do { emit(m); } while (0) // <-
#define OTHER(emit) emit("emit()")`,
  ],
  [
    "a name in a macro",
    "a.c#solve",
    `void MANGLE(solve)(int *n) {}
void f(void) { solve(0); } // <-`,
  ],
  [
    "an extension of a library's interface",
    "A.cs#Setup.AddHarbor",
    `static class Setup { public static IServices AddHarbor(this IServices s, int n) => s; }
class A { void F(IServices s) { s.AddHarbor(1); } // <-
  void G(IMoreServices s) { s.AddHarbor(1); } // <-
  void H(IServices s) { Setup.AddHarbor(s, 1); } } // <-`,
  ],
  [
    "an extension of String in Kotlin",
    "A.kt#String.shout",
    `fun String.shout(): String = this
fun f(raw: String) = raw.shout() // <-
fun g() = "a".shout() // <-`,
  ],
  [
    "an extension of String in Swift",
    "A.swift#String.shout",
    `extension String { func shout() -> String { return self } }
func f(raw: String) -> String { return raw.shout() } // <-`,
  ],
  [
    "an extension in Scala",
    "A.scala#String.shout",
    `extension (s: String) def shout(n: Int): String = s
def f(raw: String) = raw.shout(1) // <-`,
  ],
  [
    "a trait for str",
    "lib.rs#str.shout",
    `trait Shout { fn shout(&self); }
impl Shout for str { fn shout(&self) {} }
fn f(t: &str) { t.shout() } // <-`,
  ],
  [
    "a trait for every type",
    "lib.rs#Ext.sum_up",
    `trait Ext { fn sum_up(&self) {} }
impl<T: Iterator> Ext for T {}
fn f(t: Vec<u8>) { t.sum_up() } // <-`,
  ],
  [
    "Self",
    "A.swift#A.tidy",
    `class A {
  static func tidy() {}
  func f() { Self.tidy() } // <-
}`,
  ],
  [
    "an inherited overload, by its labels",
    "A.swift#Door.open",
    `class Door { func open(name: String) {} }
class Sliding: Door { func open(speed: Int) {} }
func f(d: Sliding) { d.open(name: "x") } // <-
func g(d: Sliding) { d.open(speed: 1) }`,
  ],
  [
    "an inherited overload, by its type",
    "A.kt#Plain.write",
    `open class Plain { fun write(text: String) {} }
class Fancy : Plain() { fun write(code: Int) {} }
fun f(w: Fancy, s: String) { w.write(s) } // <-
fun g(w: Fancy) { w.write(1) }`,
  ],
  [
    "an inherited overload, by its count",
    "A.cs#Plain.Write",
    `class Plain { public void Write(string a) {} }
class Fancy : Plain { public void Write(string a, int b) {} }
class A { void F(Fancy w) { w.Write("a"); } // <-
  void G(Fancy w) { w.Write("a", 1); } }`,
  ],
  [
    "an overload beside those of a library",
    "A.java#A.add",
    `class A extends java.util.ArrayList<Object> {
  void add(A other) {}
  void f(A a) { add(a); } // <-
  void g(Object o) { add(o); }
  void h() { add(unknown()); }
}`,
  ],
  [
    "an overload beside those of a library's interface",
    "A.java#A.log",
    `interface A extends System.Logger {
  default void log(String format, Object... values) { log(Level.DEBUG, format, values); }
  default void f(int[] all) { log("%d", all.length); } // <-
}`,
  ],
  [
    "an accessor of Lombok's",
    "Car.java#Car.getEngine",
    `import lombok.Data;
@Data class Car { private Engine engine; }
class Engine { void f(Car car) { car.getEngine().f(car); } } // <-`,
  ],
];

test.each(CASES)("%s has its callers", async (_, id, text) => {
  const graph = await graphFrom({ [id.split("#")[0]]: text });
  const edges = [...graph.edgesTo(id), ...graph.edgesThrough(id).map(({ edge }) => edge)];
  const lines = edges.filter(({ kind }) => kind === "calls").map(({ line }) => line);
  const marked = text.split("\n").flatMap((line, at) => (line.endsWith("<-") ? [at + 1] : []));
  expect(lines.sort()).toEqual(marked);
});

test.each([
  [
    "partial classes",
    "B.cs#Panel.Wire",
    { "A.cs": "partial class Panel : Form { Panel() { Wire(); } }", "B.cs": "partial class Panel { void Wire() {} }" },
  ],
  [
    "the base of another part",
    "B.cs#Base.Wire",
    {
      "A.cs": "partial class P { P() { Wire(); } }",
      "B.cs": "class Base { void Wire() {} } partial class P : Base {}",
    },
  ],
  [
    "global using",
    "B.cs#T.Clock.Tick",
    {
      "A.cs": "namespace J; class A { void F() { Clock.Tick(); } }",
      "B.cs": "namespace T { class Clock { static void Tick() {} } }",
      "U.cs": "global using T;",
    },
  ],
  [
    "nested global tables",
    "b.lua#Cell.charge",
    {
      "a.lua": "Mod = Mod or {}\nMod.Cell.charge()",
      "b.lua": "Mod = Mod or {}\nMod.Cell = {}\nfunction Mod.Cell.charge() end",
    },
  ],
])("a call is followed through %s", async (_, id, files) => {
  const callers = (await graphFrom(files)).edgesTo(id).map(({ file }) => file);
  expect(callers).toEqual([Object.keys(files)[0]]);
});

test("a local function that is defined twice is called by a site that is unresolved", async () => {
  const graph = await graphFrom({ "a.py": "def f(c):\n  if c:\n    def g(): pass\n  else:\n    def g(): pass\n  g()" });
  expect(graph.unresolvedNamed("g")).toMatchObject([{ kind: "calls", line: 6 }]);
});

test("each file of a Go package has its own users", async () => {
  const graph = await graphFrom({
    "go.mod": "module m",
    "p/p.go": "package p\nfunc A() {}",
    "p/b.go": "package p\nfunc B() {}",
    "main.go": 'package main\nimport "m/p"\nfunc main() { p.B() }',
  });
  expect([...graph.users().keys()]).toEqual(["p/b.go"]);
});

test("a field that a subclass sets again is the field of its base", async () => {
  const graph = await graphFrom({ "a.py": "class A:\n  n = 0\nclass B(A):\n  def f(self): self.n = 1" });
  for (const id of ["a.py#A.n", "a.py#B.n"]) expect(graph.edgesTo(id)).toMatchObject([{ line: 4, access: "write" }]);
});
