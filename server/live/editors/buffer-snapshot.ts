// What an agent is told of a buffer, and of how it stands to its file.
import { describeChangedLines } from "../../text/line-diff.ts";
import type { DocumentInfo, Snapshot } from "../snapshot.ts";
import type { DiskStatus, OpenDocument } from "./open-document.ts";

const DIRTY_NOTE: string = "Unsaved in the editor: change it with edit_buffer, not on disk.";
const CONFLICT_NOTE: string = "The file on disk has changed too, and this text lacks that change.";
const GONE_NOTE: string = "The file is gone from the disk, renamed or deleted: this is the editor's buffer.";

export function bufferSnapshot(open: OpenDocument, status: DiskStatus, synced: boolean | undefined): Snapshot {
  const { dirty, diskChanged, gone } = status;
  const { path, lines, baseLines } = open;
  const savedLines = dirty ? (open.disk.tryRead() ?? []) : undefined;
  const conflict = dirty && diskChanged;
  const sides =
    conflict && !gone && baseLines && savedLines
      ? { user: describeChangedLines(baseLines, lines), disk: describeChangedLines(baseLines, savedLines) }
      : undefined;
  const notes = [
    dirty && DIRTY_NOTE,
    gone ? GONE_NOTE : conflict && CONFLICT_NOTE,
    sides?.user && sides.disk && `Counted from 1, the user changed ${sides.user} here, and the disk its ${sides.disk}.`,
  ].filter(Boolean);
  const document: DocumentInfo = {
    source: "buffer",
    dirty,
    version: open.version,
    ...(synced !== undefined && { synced }),
    ...(conflict && { conflict }),
    ...(gone && { gone }),
    ...(notes.length > 0 && { note: notes.join(" ") }),
  };
  return { path, lines, document, ...(savedLines && { savedLines }), sides, analyse: () => open.analyse(lines) };
}
