import { expect, test } from "vitest";
import { packagePath } from "../../protocol/package.ts";
import released from "../fixtures/released-surface.json";
import { lossesOf, surfaceOf } from "../support/surface.ts";

test("everything that was released is still there", async () => {
  expect(lossesOf(released, await surfaceOf(packagePath()))).toEqual([]);
});

test("a removal, a narrower range and a new required argument are losses, and their opposites are not", () => {
  const smaller = {
    facts: released.facts.filter((fact) => fact !== "toolset core has zoom"),
    ranges: { ...released.ranges, "tool zoom.budget": [200, 5000] },
    required: { ...released.required, zoom: ["path"] },
  };
  expect(lossesOf(released, smaller)).toEqual([
    "gone: toolset core has zoom",
    "narrowed: tool zoom.budget",
    "required: zoom path",
  ]);
  expect(lossesOf(smaller, released)).toEqual([]);
});
