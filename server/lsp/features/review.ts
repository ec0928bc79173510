// A review as a list of places, for an editor's quickfix list.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { UserError } from "../../../protocol/errors.ts";
import { reviewQuestion } from "../../answers/review/question.ts";
import { errorsIn } from "../../answers/review/review.ts";
import { indexesOf } from "../../index/indexes.ts";
import { declarationRow, fileRow, useText } from "../../review/text.ts";
import { type ReviewResult, reviewParamsSchema } from "../extensions.ts";
import { activeDocument, type FeatureContext, invalidParams, parseParams } from "./context.ts";
import { rootOf } from "./graph.ts";

type Finding = ReviewResult["findings"][number];

export async function reviewFindings(context: FeatureContext, params: unknown): Promise<ReviewResult> {
  const { base } = parseParams(reviewParamsSchema, params ?? {});
  const root = rootOf(context, activeDocument(context));
  if (root === undefined) throw invalidParams("No project is open, so there is nothing to review.");
  const notes: string[] = [];
  const request = { base, paths: [""], searchPath: undefined };
  const { since, findings } = await context.live
    .service(indexesOf)
    .ask(root, reviewQuestion, request, { onCaveat: (note) => notes.push(note) })
    .catch((error: unknown) => Promise.reject(error instanceof UserError ? invalidParams(error.message) : error));

  const at = (file: string, line: number, severity: Finding["severity"], text: string): Finding => {
    return { uri: pathToFileURL(join(root, file)).href, line: line - 1, severity, text };
  };
  const { stale, declarations, files } = findings;
  const declaring = new Set(declarations.map(({ file }) => file));
  return {
    since,
    notes: [...new Set(notes)],
    findings: [
      ...stale.flatMap(({ name, cause, uses }) =>
        uses.map((use) =>
          at(
            use.file,
            use.line,
            use.isPossible ? "warning" : "error",
            `not updated, ${name} ${cause}: ${useText(use)}`,
          ),
        ),
      ),
      ...errorsIn(context.live, root, findings).errors.map(({ file, line, message }) =>
        at(file, line, "error", message),
      ),
      ...declarations.map((each) => at(each.file, each.changedLines[0] ?? each.line, "info", declarationRow(each))),
      ...files.filter(({ file }) => !declaring.has(file)).map((each) => at(each.file, 1, "info", fileRow(each))),
    ],
  };
}
