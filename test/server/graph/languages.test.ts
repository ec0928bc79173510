import { expect, test } from "vitest";
import { edgesAsMarks, graphFrom, projectNames, readProject } from "../../support/marked-project.ts";

test.each(projectNames)("the edges of the %s project are those marked", async (name) => {
  const { files, marks } = readProject(name);
  const found = edgesAsMarks(await graphFrom(files), marks);
  expect(marks.length).toBeGreaterThan(0);
  expect({
    missing: marks.filter((mark) => !found.includes(mark)),
    extra: found.filter((mark) => !marks.includes(mark)),
  }).toEqual({ missing: [], extra: [] });
});

test("a workspace that is itself a Python package is imported by its folder's name", async () => {
  const files = {
    "__init__.py": "def setup(): pass",
    "db/__init__.py": "def connect(): pass",
    "http.py": "def get(): pass",
    "app.py": "import shop, http\nfrom shop.db import connect\nconnect(); shop.setup(); http.get()",
  };
  const calls = (await graphFrom(files, "shop")).edgesIn("app.py").filter(({ kind }) => kind === "calls");
  expect(calls.map(({ to }) => to)).toEqual(["db/__init__.py#connect", "__init__.py#setup"]);
});
