import { UserError } from "../../../protocol/errors.ts";
import { type Lines, splitLines } from "../../../protocol/lines.ts";
import { decodeLines } from "../../files/decode.ts";
import { MissingFileError } from "../../files/disk-file.ts";
import { fileAtRef, readBlob, repositoryAround } from "../../files/git/history.ts";
import type { GitOptions } from "../../files/git/run.ts";
import { filterCaveat, filtersOf, readDeclared, storedForms } from "../../files/git/stored-form.ts";
import { relativePath } from "../../files/paths.ts";
import { analyseText } from "../../live/analysis/analyser.ts";
import type { DocumentInfo, Snapshot } from "../../live/snapshot.ts";
import type { Analysis } from "../../zoom/analysis.ts";
import type { Call } from "../call.ts";

interface Versions {
  before: Analysis;
  after: Analysis;
  /** Only when `after` is the live document. */
  document: DocumentInfo | undefined;
}

/** A file at two git refs, or at one and as it is now. Where it is absent on one side, it is empty there. */
export async function versionsOf(
  call: Call,
  file: string,
  baseRef: string,
  targetRef: string | undefined,
): Promise<Versions> {
  const { agent, signal } = call;
  const path = agent.resolve(file);
  const options = { searchPath: agent.environment.PATH, signal };
  // Read before anything is awaited, so that it is the text of the moment of asking.
  const reading = targetRef === undefined ? tryToRead(call, path) : undefined;
  const snapshot = reading instanceof UserError ? undefined : reading;
  const old = linesOf(await fileAtRef(path, baseRef, options), path, baseRef);
  const target =
    targetRef === undefined
      ? await asGitSeesIt(call, path, snapshot, options)
      : linesOf(await fileAtRef(path, targetRef, options), path, targetRef);
  if (!target && reading instanceof UserError && !(reading instanceof MissingFileError)) throw reading;
  const live = target ? undefined : snapshot;
  if (!old && !target && !live) {
    const where = targetRef === undefined ? "in the working tree" : `at ${targetRef}`;
    throw new UserError(`File not found: ${path} exists neither at ${baseRef} nor ${where}. Check the path.`);
  }
  const analysed = (lines: Lines = []): Promise<Analysis> => analyseText(agent.live.pool, { path }, lines);
  const [before, after] = await Promise.all([analysed(old), live ? live.analyse() : analysed(target)]);
  return { before, after, document: snapshot?.document };
}

/** A file that is missing or looks binary may still have a text in git's eyes. */
function tryToRead({ agent: { live } }: Call, path: string): Snapshot | UserError {
  try {
    return live.read(path);
  } catch (error) {
    if (error instanceof UserError && !live.isDenied(path)) return error;
    throw error;
  }
}

/** The working file in the form that git stores, where that is not the form on disk. */
async function asGitSeesIt(
  call: Call,
  path: string,
  snapshot: Snapshot | undefined,
  options: GitOptions,
): Promise<Lines | undefined> {
  const tree = repositoryAround(path);
  const file = relativePath(tree, path);
  const form = (await storedForms(tree, [file], filtersOf(tree, options), options)).get(file);
  if (form?.blob && !snapshot?.document.dirty)
    return linesOf(await readBlob(tree, form.blob, path, options), path, "the index");
  if (form?.filter) call.caveats.add(filterCaveat(file, form.filter));
  const text = form?.encoding && !snapshot?.document.dirty ? readDeclared(path, form.encoding) : undefined;
  return text === undefined ? undefined : splitLines(text);
}

function linesOf(bytes: Buffer | undefined, path: string, ref: string): Lines | undefined {
  const lines = bytes && decodeLines(bytes);
  if (bytes && !lines) throw new UserError(`${path} is a binary file at ${ref}. Give a text file.`);
  return lines;
}
