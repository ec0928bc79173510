import { splitLines } from "../../protocol/lines.ts";
import { Graph } from "../../server/graph/graph.ts";
import { trace } from "../../server/graph/trace/trace.ts";
import { readFiles } from "../../server/index/records/read-files.ts";
import { graphQueries } from "../../server/mcp/tools/graph.ts";

/** Files by their paths, as the queries see them, with no disk and no thread. */
export async function memoryProject(files) {
  const graph = new Graph();
  const paths = Object.keys(files).sort();
  const reads = await readFiles(paths.map((file) => ({ root: "", file, size: files[file].length, text: files[file] })));
  for (const [index, { record }] of reads.entries()) {
    if (record.summary) graph.setFile(paths[index], record.summary);
    if (record.manifest !== undefined) graph.setManifest(paths[index], record.manifest);
  }
  const lines = new Map(paths.map((file) => [file, splitLines(files[file])]));
  const filesWithWord = (word) => paths.filter((file) => files[file].includes(word));
  const project = {
    graph,
    linesOf: (file) => lines.get(file),
    filesWithWord,
    filesWithClue: filesWithWord,
    whyAbsent: () => "",
  };
  return {
    project,
    call(name, args) {
      const tool = graphQueries.find((each) => each.name === name);
      return tool.prepare(tool.input.parse(args))(project);
    },
    trace(symbol, options = {}) {
      const { text, notes } = trace(project, { symbol, path: "", direction: "in", room: 8000, ...options });
      return [text, ...notes.map((note) => `note: ${note}`)].join("\n");
    },
  };
}
