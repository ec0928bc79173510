import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { createScratch } from "../support/scratch.ts";

const SESSIONS = `import hmac


def load(request):
    return request.cookies.get("id")


def sign_cookie(value, secret):
    """Adds a signature to a session's cookie."""
    return value + hmac.digest(secret, value, "sha1")
`;
const BILLING = `from app.sessions import load


class Invoice:
    def total(self, request):
        if not load(request):
            raise ValueError("the basket has no lines to add up")
        return 0
`;

const scratch = createScratch({
  "app/sessions.py": SESSIONS,
  "app/billing.py": BILLING,
  "app/greeting.py": 'def greet():\n    return "ようこそ、お客様"\n',
  "tests/test_sessions.py":
    "from app.sessions import sign_cookie\n\n\ndef test_sign_cookie():\n    sign_cookie(1, 2)\n",
  "deploy/stack.yml": "services:\n  cache:\n    eviction: volatile\n",
  "web/server.js": `const app = require("express")();\n\napp.get("/ping", (req, res) => {\n${"  tick();\n".repeat(9)}  res.send("pong");\n});\nfunction tick() {}\n`,
  ".gitignore": "*.log\n",
  "out.log": "secret\n",
  ".env": "SIGNED_COOKIE_SECRET=hunter2\n",
  ...Object.fromEntries(
    Array.from({ length: 14 }, (_, n) => [`jobs/job${n}.py`, `def run${n}(queue):\n    queue.retry(${n})\n`]),
  ),
});
const agent = await scratch.agent();
afterAll(() => scratch.close());
const search = (query, more) => agent.text("zoom", { query, ...more });
const headings = async (...args) => (await search(...args)).split("\n").filter((row) => /^[\w./]+:\d+-\d+/.test(row));

describe("a query", () => {
  test("in words finds the function, with its source, before its test", async () => {
    const reply = await search("where are session cookies signed");
    expect(reply.split("\n").slice(0, 2)).toEqual([
      "app/sessions.py:8-10 sign_cookie",
      "8\tdef sign_cookie(value, secret):",
    ]);
    expect(reply).toContain("\ncalled by: tests/test_sessions.py:5 test_sign_cookie\n");
    expect(reply).toContain("tests/test_sessions.py:4-5");
  });

  test.each([
    ["an error message", "the basket has no lines to add up", "app/billing.py:5-8 Invoice.total"],
    ["a name", "sign_cookie", "app/sessions.py:8-10 sign_cookie"],
    ["another script", "お客様", "app/greeting.py:1-2 greet"],
    ["in a function with no name", "pong", "web/server.js:3-14"],
    ["a setting's key", "cache eviction", "deploy/stack.yml:1-3"],
    ["a wish for tests", "tests for cookie signing", "tests/test_sessions.py:4-5 test_sign_cookie"],
    [
      "a traceback from another machine",
      'It crashes\n  File "/srv/x/app/sessions.py", line 5, in load\n  File "/usr/lib/http/cookies.py", line 9, in get',
      "app/sessions.py:4-5 load",
    ],
  ])("that is %s finds its place", async (_, query, heading) => {
    expect((await headings(query))[0]).toBe(heading);
  });

  test("names ten files, counts the rest, and keeps to any budget", async () => {
    expect(await headings("queue retry")).toHaveLength(10);
    expect(await search("queue retry")).toContain("4 weaker files left out");
    expect((await search("queue retry", { budget: 200 })).length).toBeLessThanOrEqual(800);
  });

  test("is narrowed by a folder or a file", async () => {
    expect(await headings("sign cookie", { path: "tests" })).toEqual(["tests/test_sessions.py:4-5 test_sign_cookie"]);
    expect(await headings("retry", { path: "jobs/job1.py" })).toEqual(["jobs/job1.py:1-2 run1"]);
  });

  test("finds what was typed a moment ago, and not what was deleted", async () => {
    const editor = await scratch.editor();
    onTestFinished(() => editor.close());
    await editor.open("app/billing.py");
    await editor.edit("app/billing.py", [6, 30, 6, 63], "quota exhausted");
    expect(await headings("quota exhausted")).toEqual(["app/billing.py:5-8 Invoice.total · unsaved"]);
    expect(await search("basket")).toMatch(/^Nothing matches/);
  });

  test("never finds a denied file", async () => {
    expect(await search("SIGNED_COOKIE_SECRET")).not.toMatch(/\.env|hunter2/);
    expect(await search("hunter2")).toMatch(/^Nothing matches/);
    expect(await agent.error("zoom", { query: "secret", path: ".env" })).toMatch(/deny/);
  });

  test("with a number says that it was left out, and how to find it", async () => {
    expect(await search("eviction 1045")).toContain("trace finds 1045");
    scratch.write("deploy/codes.yml", "denied: 1045\n");
    expect(await agent.text("trace", { symbol: "1045" })).toContain("denied: 1045");
  });

  test("that matches nothing says so, with near words", async () => {
    expect(await search("invoise")).toBe('Nothing matches: no file has "invoise". Near words: Invoice.');
    expect(await search("привет мир")).toMatch(/^Nothing matches/);
  });

  test.each([
    [{ query: "" }, /query/],
    [{ query: " \n" }, /no word/],
    [{ query: "?!->{}" }, /no word/],
    [{ query: "404" }, /trace finds a number/],
    [{ query: "secret", path: "out.log" }, /out\.log is not searched: it is ignored/],
    [{ query: "word ".repeat(4001) }, /query.*20000/],
    [{ query: "load", symbol: "load" }, /query alone/],
    [{ query: "load", path: "nowhere" }, /nowhere/],
  ])("that cannot be answered says why (%#)", async (args, cause) => {
    expect(await agent.error("zoom", args)).toMatch(cause);
  });

  test("is asked on the command line too", async () => {
    const { stdout } = await scratch.run(["zoom", "--query", "cookies signed"]);
    expect(stdout).toMatch(/^app\/sessions\.py:8-10 sign_cookie\n/);
  });
});

describe("symbols", () => {
  test("are shown one after another, and an unknown one costs the others nothing", async () => {
    const reply = await agent.text("zoom", { symbols: ["greet", "missing_name", "Invoice.total"] });
    expect(reply).toMatch(/1\tdef greet.*missing_name.*5\t {4}def total/s);
  });

  test("may be places as replies print them, and so may a path", async () => {
    const reply = await agent.text("zoom", { symbols: ["app/billing.py:6-7", "app/sessions.py:9"] });
    expect(reply.match(/^\d+(?=\t)/gm)).toEqual(["6", "7", "8", "9", "10"]);
    expect(await agent.text("zoom", { path: "deploy/stack.yml:2-99" })).toMatch(/yml\n2\t {2}cache:\n3\t[^\n]*$/);
    expect(await agent.error("zoom", { path: "app/billing.py:7-6" })).toMatch(/end before they start/);
  });

  test("may be a route, whose handler may have no name, or a name after its file", async () => {
    const reply = await agent.text("zoom", { symbols: ["GET /ping", "app/sessions.py:load"] });
    expect(reply).toMatch(/\n3\tapp\.get.*\n14\t}\);\ncalls: 15 tick\n.*\n4\tdef load/s);
  });

  test("show each meaning of a name that has a few", async () => {
    scratch.write("tools/hello.py", "def greet():\n    return 'hello'\n");
    onTestFinished(() => scratch.write("tools/hello.py", ""));
    expect(await agent.text("zoom", { symbols: ["greet", "load"] })).toMatch(/ようこそ.*'hello'.*def load/s);
  });

  test("count the tests among many callers", async () => {
    const tests = Array.from({ length: 9 }, (_, n) => `def test_${n}():\n    run3(0)\n`);
    scratch.write("tests/test_jobs.py", `from jobs.job3 import run3\n${tests.join("")}`);
    onTestFinished(() => scratch.write("tests/test_jobs.py", ""));
    expect(await agent.text("zoom", { symbol: "run3" })).toMatch(/^called by: .*test_1; \+7 in tests$/m);
  });

  test("share the budget", async () => {
    const symbols = Array.from({ length: 10 }, (_, n) => `run${n}`);
    expect((await agent.text("zoom", { symbols, budget: 200 })).length).toBeLessThanOrEqual(800);
    expect((await agent.text("zoom", { symbols })).match(/queue\.retry/g)).toHaveLength(10);
  });

  test("name calls and callers in other files by path and line", async () => {
    expect(await agent.text("zoom", { symbol: "Invoice.total" })).toMatch(/^calls: .*app\/sessions\.py:4\b/m);
    expect(await agent.text("zoom", { symbol: "load" })).toMatch(/^called by: .*app\/billing\.py:6\b/m);
  });
});
