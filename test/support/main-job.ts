import { copyFileSync } from "node:fs";
import { packagePath } from "../../protocol/package.ts";

/** A real source file that every checkout has once its dependencies are installed. */
const REAL_FILE = packagePath("node_modules", "commander", "lib", "help.js");

export const TYPED = `  fitsOnOneLine(cmd, helper) {
    for (const option of helper.visibleOptions(cmd)) {
      if (option.required && !option.hidden) return false;
    }
    return cmd.commands.length === 0 || cmd.name().length < 20;
  }

`;

/** An editor opens a real file and types a method into it without saving. Gives the file and the cursor's line. */
export async function typeWithoutSaving(scratch, editor) {
  const file = "help.js";
  copyFileSync(REAL_FILE, scratch.path(file));
  await editor.open(file);
  const lines = editor.textOf(file).split("\n");
  const line = lines.indexOf("  }", lines.length >> 1) + 2;
  await editor.edit(file, [line, 0], TYPED);
  await editor.moveCursor(file, line + 2, 6);
  return { file, line: line + 2 };
}
