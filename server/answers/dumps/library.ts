// The workspace's Verilog modules. The index says which files declare one, and a worker reads those when they are asked for.

import { join } from "node:path";
import { conventionsOf } from "../../graph/conventions.ts";
import type { Library } from "../../graph/design/locate.ts";
import type { Asking } from "../../index/question.ts";
import type { Block, Design } from "../../syntax/design/design.ts";
import { detectLanguage } from "../../syntax/detect.ts";
import { type FileSummary, Summary, Symbols } from "../../syntax/usage/summary.ts";
import { dumpPool } from "./pool.ts";

const MAX_INCLUDE_DEPTH = 8;

let pool: ReturnType<typeof dumpPool> | undefined;
/** A summary stands for one version of a file, so what was read of that version goes with it. */
const designs: WeakMap<FileSummary, Design> = new WeakMap();

export function libraryOf({ index, signal, caveat }: Asking): Library {
  const { contents, options } = index;
  const summaries = new Map<string, FileSummary>();
  for (const [file, { summary, skipped }] of contents.records) {
    if (summary && conventionsOf(summary.language).hasPorts) summaries.set(file, summary);
    else if (skipped && conventionsOf(detectLanguage(file).id).hasPorts) caveat(`${file} was not read: ${skipped}.`);
  }

  const designOf = async (file: string): Promise<Design | undefined> => {
    const summary = summaries.get(file)!;
    const input = { file, path: join(options.root, file), lines: contents.overlaid.get(file) };
    pool ??= dumpPool();
    // One thread serves all, since each would hold the grammar.
    const design = designs.get(summary) ?? (await pool.run("readDesignFile", input, { signal, owner: designs }));
    if (design) designs.set(summary, design);
    else caveat(`${file} could not be parsed in time, so its modules were not searched.`);
    return design;
  };

  const withIncludes = async (block: Block, depth: number): Promise<Block> => {
    const parts = [{ ...block, blocks: await Promise.all(block.blocks.map((each) => withIncludes(each, depth))) }];
    for (const written of depth < MAX_INCLUDE_DEPTH ? block.includes : []) {
      const ending = `/${written.replace(/^(?:\.\.?\/)+/, "")}`;
      const [file] = nearestFirst(
        [...summaries.keys()].filter((each) => `/${each}`.endsWith(ending)),
        block.file,
      );
      const design = file === undefined ? undefined : await designOf(file);
      if (design) parts.push(await withIncludes(design.loose, depth + 1));
    }
    return merge(parts);
  };

  const findModules = async (name: string): Promise<Block[]> => {
    const found: Block[] = [];
    for (const [file, summary] of summaries) {
      if (!declaresModule(summary, name)) continue;
      for (const module of (await designOf(file))?.modules ?? [])
        if (module.name === name) found.push(await withIncludes(module, 0));
    }
    return found;
  };

  const modules = new Map<string, Promise<Block[]>>();
  return {
    async modulesNamed(name, near) {
      if (!modules.has(name)) modules.set(name, findModules(name));
      return (await modules.get(name)!).toSorted((a, b) => distance(a.file, near) - distance(b.file, near));
    },
  };
}

function declaresModule(file: FileSummary, name: string): boolean {
  if (!file.text.includes(name)) return false;
  const summary = new Summary(file);
  for (let symbol = 0; symbol < summary.count(Symbols.name); symbol++) {
    const isUnit = /^(?:module|interface|namespace)$/.test(summary.kindOf(symbol));
    if (isUnit && summary.getString(Symbols.name, symbol).replace("\\", "") === name) return true;
  }
  return false;
}

function merge(parts: Block[]): Block {
  if (parts.length === 1) return parts[0]!;
  return {
    ...parts[0]!,
    signals: new Map(parts.flatMap(({ signals }) => [...signals])),
    writes: parts.flatMap(({ writes }) => writes),
    instances: parts.flatMap(({ instances }) => instances),
    blocks: parts.flatMap(({ blocks }) => blocks),
  };
}

function nearestFirst(files: string[], near: string): string[] {
  return files.sort((a, b) => distance(a, near) - distance(b, near));
}

/** Smaller for the same file, then for a longer shared start of the path, then for a shorter path. */
function distance(file: string, near: string): number {
  const [own, other] = [file.split("/"), near.split("/")];
  const shared = own.findIndex((part, at) => part !== other[at]);
  return shared < 0 ? -Number.MAX_SAFE_INTEGER : own.length - 1000 * shared;
}
