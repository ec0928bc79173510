// How a cold build grows with the workspace: three projects side by side, then ten copies of them.
import { join } from "node:path";
import { debianCorpus } from "../corpus.ts";
import { printTable } from "../measure.ts";
import { coldStart, PROJECTS, withProject } from "./graph-support.ts";

const folders = {
  ...PROJECTS.Django.folders(),
  ...PROJECTS["three.js"].folders(),
  tools: join(debianCorpus("golang-golang-x-tools-dev"), "usr/share/gocode/src/golang.org/x/tools"),
};

function build(copies) {
  const named = (_, copy) => Object.entries(folders).map(([name, source]) => [`copy${copy}/${name}`, source]);
  return withProject(Object.fromEntries(Array.from({ length: copies }, named).flat()), coldStart);
}

const [one, ten] = [await build(1), await build(10)];
const row = (measure, key, most) => ({
  measure,
  once: one[key],
  "ten times": ten[key],
  ratio: ten[key] / one[key],
  most,
});
printTable("Ten times the files", [
  row("files", "files"),
  row("cold start, ms", "ms", 12),
  row("peak memory, MB", "mb", 12),
]);
