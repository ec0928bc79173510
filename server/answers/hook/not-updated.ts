// The one line that tells an agent of the uses that its edit left behind.
import { LRUCache } from "lru-cache";
import { workTreeOf } from "../../../protocol/workspace.ts";
import { belongsTo, relativePath } from "../../files/paths.ts";
import { indexesOf } from "../../index/indexes.ts";
import type { StaleGroup } from "../../review/model.ts";
import { placeOf } from "../../review/text.ts";
import { isCode } from "../../syntax/detect.ts";
import { counted } from "../../zoom/text.ts";
import { staleUsesQuestion } from "../review/question.ts";
import { type HookCall, inTime, timeLeft } from "./hook-call.ts";

const MAX_PLACES: number = 5;
const MAX_CAUSES: number = 2;

/** By session and the files that it wrote, the uses that their last edit was told of. */
const toldOf = (): LRUCache<string, ReadonlySet<string>> => new LRUCache({ max: 200 });

/** `paths` are real. A use is told of once, and not again after each further edit of the same file. */
export async function notUpdatedRows(call: HookCall, paths: string[]): Promise<string[]> {
  const groups = await inTime(call, staleUsesIn(call, paths, AbortSignal.timeout(Math.ceil(timeLeft(call)))));
  if (!groups) return [];
  const told = call.agent.live.service(toldOf);
  const keysOf = ({ name, uses }: StaleGroup): string[] => uses.map(({ file, text }) => `${name}\0${file}\0${text}`);
  const edit = [call.session, ...paths].join("\0");
  const earlier = told.get(edit);
  told.set(edit, new Set(groups.flatMap(keysOf)));
  const fresh = groups.filter((group) => keysOf(group).some((key) => !earlier?.has(key)));
  const all = fresh.flatMap(({ uses }) => uses);
  const proved = all.filter(({ isPossible }) => !isPossible);
  const uses = proved.length > 0 ? proved : all;
  if (uses.length === 0) return [];
  const causes = fresh.slice(0, MAX_CAUSES).map(({ name, cause }) => `${name} ${cause}`);
  const count = counted(uses.length, proved.length > 0 ? "use" : "possible use");
  const places = uses.slice(0, MAX_PLACES).map(placeOf);
  const rest = all.length > places.length ? " review_changes lists all, possible ones too." : "";
  return [`${count} not updated (${causes.join("; ")}): ${places.join(", ")}.${rest}`];
}

/** Before an edit: has the index and the files' old versions ready for the answer after it. It outlasts its hook. */
export function prepareForEdit(call: HookCall, paths: string[]): void {
  void staleUsesIn(call, paths);
}

async function staleUsesIn(call: HookCall, paths: string[], signal?: AbortSignal): Promise<StaleGroup[] | undefined> {
  const { agent, root } = call;
  if (root === undefined || workTreeOf(root) === undefined) return undefined;
  const files = paths.filter((path) => belongsTo(root, path) && isCode(path)).map((path) => relativePath(root, path));
  if (files.length === 0) return undefined;
  const request = { base: "HEAD", paths: files, searchPath: agent.environment.PATH };
  const asked = agent.live.service(indexesOf).ask(root, staleUsesQuestion, request, { waitMs: timeLeft(call), signal });
  return asked.catch((error: unknown) => void agent.live.log.debug(`A hook's review failed: ${error}`));
}
