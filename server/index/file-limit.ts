import { canBeWorkspace } from "../../protocol/workspace.ts";

/** The setting that says how many files of code the index of `root` takes. */
export function fileLimitSetting(root: string): "graph_max_files" | "scan_max_files" {
  return canBeWorkspace(root) ? "graph_max_files" : "scan_max_files";
}
