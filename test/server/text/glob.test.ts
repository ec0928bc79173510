import { expect, test } from "vitest";
import { globExpression, globMatcher } from "../../../server/text/glob.ts";

test.each([1, 2, 3, 4])("%i escaped backslashes match that many, wherever they stand", (count) => {
  const paths = (end) => [0, 1, 2, 3, 4, 5].map((length) => `src/a${"\\".repeat(length)}${end}`);
  for (const end of ["", ".py"]) {
    const glob = `*/a${"\\\\".repeat(count)}${end}`;
    expect(paths(end).filter(globMatcher([glob]))).toEqual([paths(end)[count]]);
    expect(paths(end).filter((path) => globExpression(glob).test(path))).toEqual([paths(end)[count]]);
  }
});
