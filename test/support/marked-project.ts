// Small projects in one text. `--- path` starts a file, and `→` after a line lists its edges:
//   `a.ts#f` a call     `a.ts#C.m typed` with its resolution     `?name` unresolved     `extends a.ts#C` another kind
// A line has no call, extends or implements edge but those listed. References and imports count where they are listed.
import { readdirSync, readFileSync } from "node:fs";
import { Graph } from "../../server/graph/graph.ts";
import { isManifest } from "../../server/graph/manifests.ts";
import { isSourcePath } from "../../server/syntax/detect.ts";
import { summariseFile } from "./summarise.ts";

const FOLDER = new URL("../fixtures/graph/", import.meta.url);

export const projectNames = readdirSync(FOLDER).map((file) => file.replace(/\.txt$/, ""));

export function readProject(name) {
  const [, ...parts] = readFileSync(new URL(`${name}.txt`, FOLDER), "utf8").split(/^--- (.+)\n/m);
  const files = {};
  const marks = [];
  for (let at = 0; at < parts.length; at += 2) {
    const path = parts[at];
    const lines = parts[at + 1]
      .trimEnd()
      .split("\n")
      .map((line, index) => {
        const [code, listed] = line.split(/\s+→ /);
        for (const mark of listed?.split(", ") ?? []) marks.push(`${path}:${index + 1} ${mark}`);
        return code;
      });
    files[path] = lines.join("\n");
  }
  return { files, marks };
}

export async function put(graph, path, text) {
  if (isManifest(path)) graph.setManifest(path, text);
  if (!isManifest(path) || isSourcePath(path)) graph.setFile(path, await summariseFile(path, text.split("\n")));
}

export async function graphFrom(files, name = "") {
  const graph = new Graph(name);
  for (const [path, text] of Object.entries(files)) await put(graph, path, text);
  return graph;
}

/** The graph's edges in the notation of the marks, each as detailed as its mark is. */
export function edgesAsMarks(graph, marks) {
  return graph.files().flatMap((path) =>
    graph.edgesIn(path).flatMap(({ line, kind, to, name, resolution }) => {
      const mark = `${path}:${line} ${kind === "calls" ? "" : `${kind} `}${to ?? `?${name}`}`;
      if (marks.includes(`${mark} ${resolution}`)) return `${mark} ${resolution}`;
      return marks.includes(mark) || (kind !== "references" && kind !== "imports") ? mark : [];
    }),
  );
}
