// A worker for dumps and designs, so that a workspace without hardware loads none of this.
import type { Lines } from "../../../protocol/lines.ts";
import { readTextLines } from "../../files/source-file.ts";
import type { Design } from "../../syntax/design/design.ts";
import { readDesign } from "../../syntax/design/read-design.ts";
import { VERILOG } from "../../syntax/languages/verilog.ts";
import { loadGrammar } from "../../syntax/tree/grammar.ts";
import { countCharacters } from "../../syntax/tree/limits.ts";
import { startRuntime } from "../../syntax/tree/runtime.ts";
import { analysisDeadline, DeadlineError, withDeadline } from "../../workers/deadline.ts";
import { serveTasks } from "../../workers/serve.ts";
import { viewDump } from "./glimpse.ts";

/** `lines` are an unsaved buffer's. */
async function readDesignFile(input: {
  file: string;
  path: string;
  lines: Lines | undefined;
}): Promise<Design | undefined> {
  const lines = input.lines ?? readTextLines(input.path);
  if (!lines) return undefined;
  await startRuntime();
  loadGrammar(VERILOG.grammar!);
  try {
    return withDeadline(analysisDeadline(countCharacters(lines)), () => readDesign(input.file, lines));
  } catch (error) {
    if (error instanceof DeadlineError) return undefined;
    throw error;
  }
}

export const tasks = { readDesignFile, viewDump };

serveTasks(tasks);
