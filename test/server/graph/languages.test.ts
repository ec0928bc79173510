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
