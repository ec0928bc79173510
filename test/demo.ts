// `npm run demo`: the built binaries as an editor and an agent, in a scratch home that is removed afterwards.
import { readFileSync } from "node:fs";
import { TYPED, typeWithoutSaving } from "./support/main-job.ts";
import { createScratch } from "./support/scratch.ts";

function show(title, text) {
  console.log(`\n== ${title}\n\n${text.trimEnd()}`);
}

const scratch = createScratch();
try {
  const [editor, agent] = await Promise.all([scratch.editor(), scratch.agent()]);
  const { file, line } = await typeWithoutSaving(scratch, editor);
  show(`The editor (wavescope lsp) types this into commander's ${file}, and does not save`, TYPED);

  const lines = editor.textOf(file).split("\n");
  const lenses = await editor.ask("textDocument/codeLens", file);
  const near = lenses.filter(({ range }) => Math.abs(range.start.line - line) < 120);
  const lensRow = ({ range: { start }, command }) =>
    `${String(start.line + 1).padStart(4)}  ${lines[start.line].trim().padEnd(52)}${command.title}`;
  show("The editor sees a lens on each function", near.map(lensRow).join("\n"));

  const symbols = await editor.ask("textDocument/documentSymbol", file);
  const symbolRow = ({ name, detail = "", children = [] }) => `${name}  ${detail}  (${children.length} members)`;
  show("…and its symbols", symbols.map(symbolRow).join("\n"));

  const { bands, scope, document } = await agent.call("get_cursor_context");
  const fine = bands.fine.content.split("\n");
  const centre = line - bands.fine.range[0];
  show("The agent (wavescope mcp) calls get_cursor_context", JSON.stringify({ scope, document }, null, 2));
  show(
    `Fine: lines ${bands.fine.range.join("-")} as they are, of which these are nearest`,
    fine.slice(centre - 4, centre + 5).join("\n"),
  );
  show(`Medium: every declaration in lines ${bands.medium.range.join("-")}`, bands.medium.content);
  show(`Coarse: the sections of lines ${bands.coarse.range.join("-")}`, bands.coarse.content);
  show("The agent calls zoom, with no arguments", await agent.text("zoom"));

  const has = (text) => (text.includes(TYPED.trim()) ? "has" : "does not have");
  const disk = readFileSync(scratch.path(file), "utf8");
  console.log(`\nThe agent's view ${has(bands.fine.content)} the typed method. The file on disk ${has(disk)} it.`);
} finally {
  await scratch.close();
}
