// Builds the graph of a folder in this process, for the scripts that judge its edges.
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { Graph } from "../../../server/graph/graph.ts";
import { isManifest } from "../../../server/graph/manifests.ts";
import { isSourcePath } from "../../../server/syntax/detect.ts";
import { summariseFile } from "../../support/summarise.ts";

export function filesUnder(root) {
  return readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(root, join(entry.parentPath ?? entry.path, entry.name)).replaceAll("\\", "/"))
    .sort();
}

export const linesOf = (root, path) => readFileSync(join(root, path), "utf8").split(/\r?\n/);

export async function graphOf(root, wanted = (_path) => true) {
  const graph = new Graph();
  for (const path of filesUnder(root)) {
    if (isManifest(path)) graph.setManifest(path, readFileSync(join(root, path), "utf8"));
    else if (isSourcePath(path) && wanted(path)) graph.setFile(path, await summariseFile(path, linesOf(root, path)));
  }
  return graph;
}
