// A name that is no symbol: every line that holds it, as grep would give them, with the symbol around each.
import { isTestPath } from "../../syntax/test-path.ts";
import type { Project } from "../queries/answer.ts";
import { Contexts, occurrencesIn, wordIn } from "../queries/floor/occurrences.ts";
import { isBorrowed } from "../queries/floor/subject.ts";
import { type Entry, listing } from "./listing.ts";
import { counts, useText } from "./wording.ts";

/** Nothing if no text below `within` holds it. */
export function traceWord(project: Project, text: string, within: string, room: number): string[] | undefined {
  const word = wordIn(text);
  const files = word
    ? project.filesWithWord(word).filter((file) => !within || `${file}/`.startsWith(`${within}/`))
    : [];
  const uses: Entry[] = [];
  const mentions: Entry[] = [];
  for (const file of files) {
    const lines = project.linesOf(file);
    const enclosures = project.graph.enclosuresIn(file);
    const contexts = new Contexts(file, lines, (line) => enclosures?.stretchAt(line));
    const worth = isBorrowed(file) ? 0.3 : isTestPath(file) ? 0.5 : enclosures ? 1 : 0.8;
    for (const { line, columns } of occurrencesIn(lines, text)) {
      const column = columns.find((each) => contexts.at(line, each) !== "prose");
      const use = { file, line, from: enclosures?.idAt(line) ?? file };
      const show = useText(project, use, column ?? columns[0]!);
      if (column === undefined) mentions.push({ ...use, text: show, worth: worth / 10 });
      else uses.push({ ...use, text: show, worth });
    }
  }
  if (uses.length + mentions.length === 0) return undefined;
  const heading = [
    `${text}  no symbol; as a word: ${counts({ "use(s)": uses.length, "mention(s)": mentions.length })}`,
  ];
  const sections = [
    { heading, entries: uses },
    { label: "mentions:", entries: mentions },
  ];
  return listing(sections, room, "raise budget, or give path");
}
