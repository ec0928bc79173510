import { reviewQuestion } from "../../server/answers/review/question.ts";
import { ask } from "../../server/index/question.ts";
import { reviewText } from "../../server/review/text.ts";
import { openIndex } from "./live-index.ts";
import { scratchRepository } from "./repository.ts";

/** Reviews of a folder, made in the test's own thread. */
export function reviewerOf(root, options) {
  const { index } = openIndex(root, options);
  return async ({ base = "HEAD", path = "", budget = 2000 } = {}) => {
    const waitOptions = { waitMs: Infinity, caveat: () => {}, signal: new AbortController().signal };
    const { since, findings } = await ask(index, reviewQuestion, { base, paths: [path] }, waitOptions);
    return { ...findings, text: reviewText(findings, [], since, budget * 4) };
  };
}

/** Commits `files`, applies `edits`, and reviews. An edit is a new text, `[old, new]`, or null to delete the file. */
export async function reviewOf(files, edits, options) {
  const repo = scratchRepository(files);
  repo.commit();
  for (const [file, edit] of Object.entries(edits)) {
    if (edit === null) repo.git("rm", "--quiet", file);
    else repo.write({ [file]: Array.isArray(edit) ? files[file].replace(...edit) : edit });
  }
  const review = await reviewerOf(repo.root)(options);
  return {
    ...review,
    repo,
    /** As `file:line`, with `?` after a possible one. */
    left: review.stale.flatMap(({ uses }) => uses.map((use) => `${use.file}:${use.line}${use.isPossible ? "?" : ""}`)),
    changed: review.declarations.map(({ status, name }) => `${status} ${name}`).sort(),
  };
}
