// The rows of `zoom` that list what the editor's language servers object to.
import { diagnosticsOf, isErrorOrWarning } from "../../live/diagnostics.ts";
import type { LiveState } from "../../live/live-state.ts";
import { shorten } from "../../text/shortening.ts";
import type { LineRange } from "../../zoom/outline.ts";
import { CHARACTERS_PER_TOKEN } from "../../zoom/text.ts";

const MAX_ROWS: number = 8;
const MAX_ROW_LENGTH: number = 240;
const MAX_SHARE_OF_BUDGET: number = 0.3;

/**
 * The errors and warnings within `range`, or in the whole file, each on a row that starts with a line break.
 * Call it in the same turn as `live.read`, so that both are of one text.
 */
export function diagnosticRows(
  live: LiveState,
  path: string,
): (range: LineRange | undefined, budget: number) => string {
  const { diagnostics, state } = diagnosticsOf(live, path);
  return ([first, last] = [0, Infinity], budget) => {
    const within = diagnostics.filter((one) => isErrorOrWarning(one) && one.line > first && one.line <= last + 1);
    let room = budget * CHARACTERS_PER_TOKEN * MAX_SHARE_OF_BUDGET;
    const rows: string[] = [];
    for (const { severity, line, column, message, source } of within.slice(0, MAX_ROWS)) {
      const row = shorten(`${severity} ${line}:${column} ${message}${source && ` (${source})`}`, MAX_ROW_LENGTH);
      room -= row.length;
      if (room < 0 && rows.length > 0) break;
      rows.push(row);
    }
    if (rows.length < within.length) rows.push(`${within.length - rows.length} more diagnostics: get_editor_state`);
    if (state === "pending") rows.push("diagnostics pending: the editor's server has not checked this text yet");
    else if (state === "partial" && rows.length > 0) rows.push("diagnostics partial: there may be more");
    return rows.map((row) => `\n${row}`).join("");
  };
}
