// Brings a change on disk into a buffer that has unsaved edits.
import { basename } from "node:path";
import type { Position, TextEdit } from "vscode-languageserver";
import { UserError } from "../../../protocol/errors.ts";
import { sameLines } from "../../text/compare.ts";
import { type LineEdit, mergeLines, withEdits } from "../../text/merge.ts";
import type { Editor } from "./editor.ts";
import type { OpenDocument } from "./open-document.ts";

/** Gives a sentence for the person. Whatever keeps it from merging is a `UserError`. */
export function mergeDisk(editor: Editor, uri: string): Promise<string> {
  return editor.inTurn(async () => {
    await editor.barrier.pass();
    const document = editor.document(uri);
    if (!document) throw new UserError("The buffer was closed.");
    const name = basename(document.path);
    const { diskChanged, gone } = document.diskStatus();
    if (gone) throw new UserError(`${name} is gone from the disk. Save the buffer to bring it back.`);
    if (!diskChanged) return `${name} has no change on disk to merge`;
    const { lines, version } = document;
    const onDisk = document.disk.read();
    if (document.disk.isGuessed && lines.some((line) => /[^\0-\xff]/.test(line))) {
      throw new UserError(`${name} is not UTF-8 on disk, so merging could garble it. Nothing changed.`);
    }
    const { edits, conflicts } = mergeLines(document.baseLines, lines, onDisk);
    const { applied, failureReason } = await (editor.abilities.reloads
      ? editor.changing(() => editor.port.merge(document, edits))
      : editor.applyEdits(document, textEdits(document, edits), "WaveScope merge"));
    // Neovim reads the file again, which opens the document anew.
    const merged = editor.document(uri);
    // Some editors drop an edit for an outdated version and still answer that they applied it.
    const isIn = editor.abilities.reloads || (merged && sameLines(merged.lines, withEdits(lines, edits)));
    if (!applied || !isIn) {
      const cause = document.version === version ? (failureReason ?? "the editor refused") : "you typed meanwhile";
      throw new UserError(`The merge of ${name} did not complete: ${cause}.`);
    }
    merged?.rebase(onDisk);
    editor.tellOfConflicts();
    if (conflicts.length === 0) return `Merged the disk's change into ${name}`;
    const count = conflicts.length === 1 ? "a conflict" : `${conflicts.length} conflicts, the first`;
    return `Merged ${name}, with ${count} at line ${conflicts[0]! + 1}`;
  });
}

/** The last first and none touching another, so that it does not matter how an editor orders them. */
function textEdits({ text, lines }: OpenDocument, edits: readonly LineEdit[]): TextEdit[] {
  const apart: LineEdit[] = [];
  for (const edit of edits) {
    const previous = apart.at(-1)?.end === edit.start ? apart.pop() : undefined;
    apart.push(previous ? { ...edit, start: previous.start, lines: [...previous.lines, ...edit.lines] } : edit);
  }
  // Without a final line break, the text has no line after its last one to point at.
  const lastRow = text.positionAt(Number.MAX_SAFE_INTEGER).line;
  const place = (line: number): Position =>
    line > lastRow ? { line: lastRow, character: lines[lastRow]!.length } : { line, character: 0 };
  return apart.reverse().map(({ start, end, lines: rows }) => ({
    range: { start: place(start), end: place(end) },
    newText: (start > lastRow ? text.lineBreak : "") + rows.map((row) => row + text.lineBreak).join(""),
  }));
}
