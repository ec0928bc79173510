// Puts our entry into one target, or takes it out, and keeps the record in step.
import { createHash } from "node:crypto";
import { codeOf, LineError, messageOf } from "../../protocol/errors.ts";
import { checkWritable, deleteConfigFile, missingFolders, readConfigFile, writeConfigFile } from "./config-file.ts";
import { type Edit, ENTRY_NAME } from "./edits/edit.ts";
import { checkLinkable, linkState, removeLink, writeLink } from "./plugin-link.ts";
import type { SetupRecord, Written } from "./record.ts";
import { splice } from "./syntax/syntax.ts";
import type { Target } from "./targets.ts";

interface Change {
  action: "added" | "repaired" | "unchanged" | "removed" | "absent" | "failed";
  /** The file's text, where it changed. */
  texts?: { before: string; after: string };
  problem?: string;
  line?: number;
}

export interface Outcome extends Change {
  target: Target;
}

const SYSTEM_PROBLEMS: Record<string, string> = {
  EACCES: "it or its folder is read-only or not yours",
  EPERM: "it or its folder is read-only or not yours",
  EROFS: "it is on a read-only file system",
  ELOOP: "it is a symlink that leads back to itself",
  EBUSY: "it is mounted or locked, so it cannot be replaced",
  ENOSPC: "the disk is full",
};

export class Installer {
  constructor(
    private readonly record: SetupRecord,
    private readonly dryRun: boolean,
  ) {}

  /** A file that names us and does not parse counts, so that its fault is reported. */
  has({ owner, path, edit }: Target): boolean {
    try {
      if (edit === "link") return hasLink(path);
      return mentionsUs(path) && edit.isPresent(readConfigFile(path).text, this.record.find(owner, path)?.made);
    } catch (error) {
      return error instanceof LineError;
    }
  }

  install(target: Target): Outcome {
    return attempt(target, () => (target.edit === "link" ? this.link(target) : this.apply(target, target.edit)));
  }

  remove(target: Target): Outcome {
    return attempt(target, () => {
      const written = this.record.find(target.owner, target.path);
      const change = target.edit === "link" ? this.unlink(target) : this.revert(target, target.edit, written);
      if (written && !this.dryRun) this.record.forget(written);
      return change;
    });
  }

  private apply({ owner, path, workspace }: Target, edit: Edit): Change {
    const file = readConfigFile(path);
    const earlier = this.record.find(owner, path);
    const isRepair = edit.isPresent(file.text, earlier?.made);
    const { text, made } = edit.apply(file.text, earlier?.made ?? []);
    if (text === file.text) return { action: "unchanged" };
    checkWritable(file, text);
    if (!this.dryRun) {
      const created = file.bytes ? earlier?.created : file.target;
      const layout = isRepair ? earlier?.layout : layoutBetween(edit.revert(text, made), file.text);
      this.record.remember({ owner, path, workspace, created, made, layout }, missingFolders(file.target));
      // Clients later keep keys in the user's own files, so those start out private.
      writeConfigFile(file, text, workspace ? 0o666 : undefined);
    }
    return { action: isRepair ? "repaired" : "added", texts: { before: file.text, after: text } };
  }

  private revert({ path }: Target, edit: Edit, written: Written | undefined): Change {
    if (!written && !mentionsUs(path)) return { action: "absent" };
    const file = readConfigFile(path);
    const text = withLayout(withoutEntry(edit, file.text, written), written?.layout);
    const isOurs = written ? written.created === file.target : edit.ownsFile;
    const deletes = file.bytes !== undefined && isOurs && /^\s*(\{\s*\})?\s*$/.test(text);
    if (text === file.text && !deletes) return { action: "absent" };
    checkWritable(file, text);
    if (!this.dryRun) {
      if (deletes) deleteConfigFile(file);
      else writeConfigFile(file, text);
    }
    return { action: "removed", texts: { before: file.text, after: deletes ? "" : text } };
  }

  private link({ owner, path }: Target): Change {
    const state = linkState(path);
    if (state === "current") return { action: "unchanged" };
    checkLinkable(state);
    if (!this.dryRun) {
      this.record.remember({ owner, path, made: [] }, missingFolders(path));
      writeLink(path);
    }
    return { action: state === "absent" ? "added" : "repaired" };
  }

  private unlink({ path }: Target): Change {
    if (!hasLink(path)) return { action: "absent" };
    if (!this.dryRun) removeLink(path);
    return { action: "removed" };
  }
}

/** A file that broke after the user took our entry out is not our concern. */
function withoutEntry(edit: Edit, text: string, written: Written | undefined): string {
  try {
    return edit.revert(text, written?.made ?? []);
  } catch (error) {
    if (text.includes(ENTRY_NAME)) throw error;
    return text;
  }
}

function hasLink(path: string): boolean {
  return ["current", "outdated"].includes(linkState(path));
}

/** The faults of a file that we never touched are not ours to report. */
function mentionsUs(path: string): boolean {
  try {
    return readConfigFile(path).text.includes(ENTRY_NAME);
  } catch {
    return false;
  }
}

/** One target's failure must not keep the others from being configured. */
function attempt(target: Target, change: () => Change): Outcome {
  try {
    return { target, ...change() };
  } catch (error) {
    const problem = SYSTEM_PROBLEMS[codeOf(error) ?? ""] ?? messageOf(error);
    return { target, action: "failed", problem, line: error instanceof LineError ? error.line : undefined };
  }
}

/** `{}`, `{ }` and an empty file all look alike once they hold an entry. */
function layoutBetween(reverted: string, original: string): Written["layout"] {
  if (reverted === original) return undefined;
  const shorter = Math.min(reverted.length, original.length);
  let start = 0;
  while (start < shorter && reverted[start] === original[start]) start++;
  let tail = 0;
  while (tail < shorter - start && reverted.at(-1 - tail) === original.at(-1 - tail)) tail++;
  const text = original.slice(start, original.length - tail);
  return { sha256: sha256(reverted), start, end: reverted.length - tail, text };
}

function withLayout(reverted: string, layout: Written["layout"]): string {
  return layout?.sha256 === sha256(reverted) ? splice(reverted, layout, layout.text) : reverted;
}

function sha256(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}
