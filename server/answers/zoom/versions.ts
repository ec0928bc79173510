import { UserError } from "../../../protocol/errors.ts";
import type { Lines } from "../../../protocol/lines.ts";
import { decodeLines } from "../../files/decode.ts";
import { MAX_FILE_BYTES, MissingFileError, tooLarge } from "../../files/disk-file.ts";
import { fileAtRef } from "../../files/git/history.ts";
import type { Agent } from "../../live/agent.ts";
import { Analyser } from "../../live/analyser.ts";
import type { DocumentInfo, Snapshot } from "../../live/snapshot.ts";
import type { Analysis } from "../../zoom/analysis.ts";

interface Versions {
  before: Analysis;
  after: Analysis;
  /** Only when `after` is the live document. */
  document: DocumentInfo | undefined;
}

/** A file at two git refs, or at one and as it is now. Where it is absent on one side, it is empty there. */
export async function versionsOf(
  agent: Agent,
  file: string,
  baseRef: string,
  targetRef: string | undefined,
  signal: AbortSignal,
): Promise<Versions> {
  const path = agent.resolve(file);
  // Read before anything is awaited, so that it is the text of the moment of asking.
  const live = targetRef === undefined ? readIfPresent(agent, path) : undefined;
  const [old, target] = await Promise.all(
    [baseRef, targetRef].map((ref) => (ref === undefined ? undefined : linesAtRef(agent, path, ref, signal))),
  );
  if (!old && !target && !live) {
    const where = targetRef === undefined ? "in the working tree" : `at ${targetRef}`;
    throw new UserError(`File not found: ${path} exists neither at ${baseRef} nor ${where}. Check the path.`);
  }
  const analysed = (lines: Lines = []): Promise<Analysis> =>
    new Analyser({ path }, "disk", agent.live.pool).analyse(
      lines,
      lines.reduce((sum, line) => sum + line.length + 1, 0),
    );
  const [before, after] = await Promise.all([analysed(old), live ? live.analyse() : analysed(target)]);
  return { before, after, document: live?.document };
}

function readIfPresent(agent: Agent, path: string): Snapshot | undefined {
  try {
    return agent.live.read(path);
  } catch (error) {
    if (error instanceof MissingFileError) return undefined;
    throw error;
  }
}

async function linesAtRef(agent: Agent, path: string, ref: string, signal: AbortSignal): Promise<Lines | undefined> {
  const bytes = await fileAtRef(path, ref, { searchPath: agent.environment.PATH, signal });
  if (!bytes) return undefined;
  if (bytes.length > MAX_FILE_BYTES) throw tooLarge(`${path} at ${ref}`, bytes.length);
  const lines = decodeLines(bytes);
  if (!lines) throw new UserError(`${path} is a binary file at ${ref}. Give a text file.`);
  return lines;
}
