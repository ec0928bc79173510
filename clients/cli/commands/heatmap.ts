import { readFileSync, statSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { codeOf, messageOf, UserError } from "../../../protocol/errors.ts";
import type { ClientFlags } from "../../../protocol/greeting.ts";
import type { DirectoryHeat, FileHeat } from "../../../protocol/heatmap.ts";
import { type DaemonClient, withDaemon } from "../control-client.ts";
import { GENERATOR, heatPage } from "../heatmap/page.ts";
import { hotspotsOf } from "../heatmap/scale.ts";
import { heatText } from "../heatmap/text.ts";
import { pathArgument } from "../path-argument.ts";
import { withProgressBar } from "../progress-bar.ts";
import { print, shortPath } from "../terminal.ts";

/** A directory's page shows the source of its hotspots' files, and of this many of the hottest. */
const HOTTEST_FILES_SHOWN: number = 20;

export async function heatmap(path: string, { html, ...flags }: ClientFlags & { html?: string }): Promise<void> {
  if (html !== undefined) checkOverwritable(html);
  await withDaemon("control", flags, async (daemon) => {
    const params = { path: pathArgument(path), source: html !== undefined };
    const heat = await withProgressBar("Reading", (onProgress) => daemon.ask("heatmap", params, onProgress));
    if (html === undefined) return print(...heatText(heat));
    writePage(html, heatPage(heat, heat.kind === "file" ? [] : await hottestSources(daemon, heat)));
    print(...heatText(heat), "", `Wrote ${shortPath(resolve(html))}`);
  });
}

async function hottestSources(daemon: DaemonClient, directory: DirectoryHeat): Promise<FileHeat[]> {
  const wanted = [...hotspotsOf(directory), ...directory.files.slice(0, HOTTEST_FILES_SHOWN)];
  const sources: FileHeat[] = [];
  for (const path of new Set(wanted.map((file) => file.path))) {
    sources.push((await daemon.ask("heatmap", { path, source: true })) as FileHeat);
  }
  return sources;
}

/** `heatmap --html main.ts`, with the page's name forgotten, must not cost the source file. */
function checkOverwritable(path: string): void {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size === 0 || readFileSync(path).subarray(0, 200).includes(GENERATOR)) return;
  throw new UserError(`${path} exists and is not a heatmap, so it stays. Give --html another name.`);
}

function writePage(path: string, page: string): void {
  try {
    writeFileSync(path, page);
  } catch (error) {
    throw new UserError(
      `Cannot write ${path}: ${codeOf(error) === "ENOENT" ? "its folder does not exist" : messageOf(error)}.`,
    );
  }
}
