// `r.source`: from a dump's signals to the Verilog that declares and drives them.
import { relative } from "node:path";
import { withSlashes } from "../../../protocol/files.ts";
import { findDrivers } from "../../graph/design/drivers.ts";
import { type DumpScope, type Library, locate, moduleOf } from "../../graph/design/locate.ts";
import { defineQuestion } from "../../index/question.ts";
import type { Statement } from "../../syntax/design/design.ts";
import { askIndex, type Call } from "../call.ts";
import { libraryOf } from "./library.ts";

export interface SourceRequest {
  /** The dump's real path. */
  dump: string;
  scopes: DumpScope[];
  /** Each with its scopes from the top, as indices. */
  signals: { name: string; scopes: number[] }[];
}

interface SignalSource {
  file: string | null;
  line: number | null;
  module: string | null;
  drivers: Statement[];
  through?: Statement[];
  note?: string;
}

const MAX_RIVALS = 3;

const sourceQuestion = defineQuestion("source", async (asking, { dump, scopes, signals }: SourceRequest) => {
  await asking.ready();
  const library = libraryOf(asking);
  const near = withSlashes(relative(asking.index.options.root, dump));
  const sources: SignalSource[] = [];
  for (const signal of signals) {
    asking.signal.throwIfAborted();
    const path = signal.scopes.map((index) => scopes[index]!);
    sources.push(await sourceOf(library, path, signal.name, near));
  }
  return sources;
});

/** The caveats go back to the session, which has warnings of its own. */
export async function findSources(
  call: Call,
  request: SourceRequest,
): Promise<{ sources: SignalSource[]; caveats: string[] }> {
  const caveats = new Set<string>();
  const sources = await askIndex({ ...call, caveats }, call.agent.requireRoot(), sourceQuestion, request, {
    waitMs: Infinity,
  });
  return { sources, caveats: [...caveats] };
}

async function sourceOf(library: Library, scopes: DumpScope[], name: string, near: string): Promise<SignalSource> {
  const { frame, rest, failure, rivals } = await locate(library, scopes, name, near);
  const module = frame ? moduleOf(frame).block.name : null;
  const declared = failure ? undefined : frame?.block.signals.get(rest[0]!)?.at;
  // An implicit net has no declaration, but it has drivers.
  const { drivers = [], through = [], notes = [] } = frame ? await findDrivers(library, frame, rest) : {};
  if (failure) notes.unshift(`Not placed: ${failure}`);
  else if (drivers.length === 0 && notes.length === 0) notes.push("no statement drives it, unless a macro holds one");
  if (rivals.length > 0)
    notes.push(
      `a module on its path is also in ${[...new Set(rivals)].slice(0, MAX_RIVALS).join(", ")}; the nearest to the dump was taken`,
    );
  return {
    file: declared?.file ?? null,
    line: declared?.line ?? null,
    module,
    drivers,
    ...(through.length > 0 && { through }),
    ...(notes.length > 0 && { note: notes.join("; ") }),
  };
}
