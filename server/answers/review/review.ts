import { dirname, join } from "node:path";
import { UserError } from "../../../protocol/errors.ts";
import { relativePath } from "../../files/paths.ts";
import { statOf } from "../../files/stamp.ts";
import { diagnosticsOf } from "../../live/diagnostics.ts";
import type { LiveState } from "../../live/live-state.ts";
import type { Findings } from "../../review/model.ts";
import { type EditorError, reviewText } from "../../review/text.ts";
import { askIndex, type Call } from "../call.ts";
import { reviewQuestion } from "./question.ts";

/** `room` is in characters, and holds the call's caveats too. */
export async function review(call: Call, base: string, given: string | undefined, room: number): Promise<string> {
  const { agent, caveats } = call;
  const path = given === undefined ? agent.requireRoot() : agent.resolve(given);
  const root = given === undefined ? path : agent.rootAround(nearestFolder(path));
  if (root === undefined) throw new UserError(`${path} is in no workspace. Give a file or folder of a project.`);
  const scope = relativePath(root, path);
  const request = { base, paths: [scope], searchPath: agent.environment.PATH };
  const { since, findings } = await askIndex(call, root, reviewQuestion, request);
  if (findings.files.length === 0 && !statOf(path)) {
    throw new UserError(`File not found: ${path} does not exist, and did not in ${since}. Check the path.`);
  }
  const { errors, isPending } = errorsIn(agent.live, root, findings);
  if (isPending) caveats.add("The editor is still checking some of these files.");
  const where = `${since}${scope && ` in ${scope}`}${root === agent.root ? "" : ` of ${root}`}`;
  return reviewText(findings, errors, where, Math.max(room / 2, room - `\nnote: ${[...caveats].join(" ")}`.length));
}

/** The errors that editors report in the changed files. */
export function errorsIn(
  live: LiveState,
  root: string,
  { files }: Findings,
): { errors: EditorError[]; isPending: boolean } {
  const reports = files.map(({ file }) => ({ file, ...diagnosticsOf(live, join(root, file)) }));
  return {
    errors: reports.flatMap(({ file, diagnostics }) =>
      diagnostics.filter(({ severity }) => severity === "error").map(({ line, message }) => ({ file, line, message })),
    ),
    isPending: reports.some(({ state }) => state === "pending"),
  };
}

function nearestFolder(path: string): string {
  return statOf(path)?.isDirectory() || dirname(path) === path ? path : nearestFolder(dirname(path));
}
