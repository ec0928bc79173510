import { expect, test } from "vitest";
import { Watches } from "../../../../server/files/watch/watches.ts";
import { scratchRepository } from "../../../support/repository.ts";

test("a folder that is added after the close is not watched", async () => {
  const repo = scratchRepository({ "a.py": "" });
  const watches = new Watches(repo.root, () => {});
  watches.close();
  watches.add(repo.root);
  repo.write({ "a.py": "x = 1\n" });
  expect(await watches.take()).toEqual(new Map());
});
