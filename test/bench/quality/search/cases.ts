// Each question and bug report in turn, with its tree checked out and an index of it in this process.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { RecordStore } from "../../../../server/index/records/store.ts";
import { WorkspaceIndex } from "../../../../server/index/workspace-index.ts";
import { createScratch } from "../../../support/scratch.ts";
import { git, reportsOf } from "./reports.ts";

const REPORTS_PER_REPOSITORY = 25;

/** Every third repository, from the second on, is kept aside: no rule or weight was chosen on those. */
export async function* casesOf(questionsFile, clones, isWanted = () => true) {
  const questions = readFileSync(questionsFile, "utf8").trim().split("\n").map(JSON.parse);
  for (const [place, repository] of [...new Set(questions.map((each) => each.repository))].entries()) {
    const isAside = place % 3 === 1;
    if (!isWanted(isAside)) continue;
    const clone = [repository, repository.split("/")[1]].map((name) => join(clones, name)).find(existsSync);
    if (!clone) throw new Error(`${clones} has no clone of ${repository}`);
    const own = questions.filter((each) => each.repository === repository);
    const scratch = createScratch();
    const { root } = scratch;
    git(root, "clone", "--quiet", "--shared", "--no-checkout", clone, ".");
    const cache = { directory: "", maxBytes: 0, build: "" };
    const store = new RecordStore(root, cache, () => {});
    const index = new WorkspaceIndex(
      { root, deny: [], maxFiles: 100_000, cache },
      store,
      { progress() {}, log() {} },
      console.error,
    );
    // Search needs no edges.
    index.resolveAll = async () => {};
    try {
      let checkedOut = "";
      for (const each of [...own, ...reportsOf(root, own[0].revision, REPORTS_PER_REPOSITORY)]) {
        if (each.revision !== checkedOut) git(root, "checkout", "--quiet", "--force", "--detach", each.revision);
        checkedOut = each.revision;
        await index.catchUp();
        await index.contents.backlog.until({});
        const folder = (each.folder ?? ".") === "." ? "" : each.folder;
        yield { ...each, files: each.files ?? [...each.changed.keys()], folder, repository, isAside, scratch, index };
      }
    } finally {
      index.close();
      await store.close();
      await scratch.close();
    }
  }
}

export function ndcg(found, right) {
  const gain = (places) => places.reduce((sum, place) => sum + 1 / Math.log2(place + 2), 0);
  const places = found.slice(0, 10).flatMap((file, place) => (right.includes(file) ? place : []));
  return gain(places) / gain([...right.keys()].slice(0, 10));
}
