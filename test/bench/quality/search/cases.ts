// Each question and bug report in turn, with its tree checked out and an agent whose index of it is complete.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createScratch } from "../../../support/scratch.ts";
import { completeGraph } from "../../speed/graph-support.ts";
import { git, reportsOf } from "./reports.ts";

const REPORTS_PER_REPOSITORY = 25;
/** Nothing searches these, and a partial clone may lack them. */
const MEDIA = ["gif", "png", "jpg", "webm", "mp4"];

/** Every third repository, from the second on, is kept aside: no rule or weight was chosen on those. */
export async function* casesOf(questionsFile, clones) {
  const questions = readFileSync(questionsFile, "utf8").trim().split("\n").map(JSON.parse);
  for (const [place, repository] of [...new Set(questions.map((each) => each.repository))].entries()) {
    const clone = [repository, repository.split("/")[1]].map((name) => join(clones, name)).find(existsSync);
    if (!clone) throw new Error(`${clones} has no clone of ${repository}`);
    const own = questions.filter((each) => each.repository === repository);
    const scratch = createScratch();
    const { root } = scratch;
    try {
      git(root, "clone", "--quiet", "--shared", "--no-checkout", clone, ".");
      git(root, "sparse-checkout", "set", "--no-cone", "/*", ...MEDIA.map((extension) => `!*.${extension}`));
      let agent;
      for (const each of [...own, ...reportsOf(root, own[0].revision, REPORTS_PER_REPOSITORY)]) {
        git(root, "checkout", "--quiet", "--force", "--detach", each.revision);
        if (!agent) {
          agent = await scratch.agent();
          await completeGraph(agent);
        }
        const folder = (each.folder ?? ".") === "." ? "" : each.folder;
        const files = each.files ?? [...each.changed.keys()];
        yield { ...each, files, folder, repository, isAside: place % 3 === 1, root, agent };
      }
    } finally {
      await scratch.close();
    }
  }
}

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

export function ndcg(found, right) {
  const gain = (places) => places.reduce((sum, place) => sum + 1 / Math.log2(place + 2), 0);
  const places = found.slice(0, 10).flatMap((file, place) => (right.includes(file) ? place : []));
  return gain(places) / gain([...right.keys()].slice(0, 10));
}
