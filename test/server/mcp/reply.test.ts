import fc from "fast-check";
import { expect, test } from "vitest";
import { replyText } from "../../../server/mcp/reply.ts";

test("reals have four significant digits, and integers all theirs", () => {
  expect(replyText({ real: 1234.5678, small: 0.000123456, line: 1234567 }, 1000)).toBe(
    '{"real":1235,"small":0.0001235,"line":1234567}',
  );
});

test("a long list is cut, and the other fields stay", () => {
  const results = Array.from({ length: 5000 }, (_, line) => ({ id: `a.ts#f${line}`, line }));
  const text = replyText({ root: "/p", results, total: 5000 }, 4000);
  const reply = JSON.parse(text);
  expect(reply).toMatchObject({ root: "/p", total: 5000, truncated: true, hint: expect.stringContaining("narrower") });
  expect(reply.results).toEqual(results.slice(0, reply.results.length));
  expect(text.length).toBeGreaterThan(3800);
});

test("any reply fits the limit and stays valid", () => {
  const long = fc.tuple(fc.string({ unit: "grapheme" }), fc.nat(400)).map(([text, times]) => text.repeat(times));
  const reply = fc.object({ values: [long, fc.integer()], maxDepth: 3 });
  fc.assert(
    fc.property(fc.oneof(reply, long), fc.integer({ min: 1000, max: 5000 }), (value, limit) => {
      const text = replyText(value, limit);
      expect(text.length).toBeLessThanOrEqual(limit);
      if (typeof value === "string") expect(text === value || text.includes("truncated: true")).toBe(true);
      else expect(text === JSON.stringify(value) || JSON.parse(text).truncated).toBe(true);
    }),
    { seed: 3, numRuns: 200 },
  );
});

test.each([["a.py was not read."], ["long ".repeat(1000)]])("a text that is cut keeps its note", (note) => {
  const text = replyText(`${"row\n".repeat(1000)}note: ${note}`, 1000);
  expect(text.length).toBeLessThanOrEqual(1000);
  expect(text).toMatch(/^row\n.*\[truncated: true/s);
  expect(text).toContain(`]\nnote: ${note.slice(0, 400)}`);
});
