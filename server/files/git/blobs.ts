import { LRUCache } from "lru-cache";
import { GitError, type GitOptions, PARTIAL_CLONE_REMEDY, runGit } from "./run.ts";

/** Well under the most that one run of git may print. */
const MAX_BATCH_BYTES: number = 16 << 20;

/** A blob never changes, and the same few are asked for after every edit. */
const recent: LRUCache<string, Buffer> = new LRUCache({ maxSize: 8 << 20, maxEntrySize: 1 << 20 });

/** The bytes of each blob by its id, or its size if that is over `maxBytes`. A missing one is a `GitError`. */
export async function readBlobs(
  tree: string,
  ids: readonly string[],
  maxBytes: number,
  options?: GitOptions,
): Promise<Map<string, Buffer | number>> {
  const blobs = new Map<string, Buffer | number>();
  const batches: string[][] = [];
  let room = 0;
  for (const id of ids) {
    const bytes = recent.get(tree + id);
    if (bytes) blobs.set(id, bytes);
  }
  for (const [id, size] of await sizesOf(
    tree,
    [...new Set(ids)].filter((id) => !blobs.has(id)),
    options,
  )) {
    blobs.set(id, size);
    if (size > maxBytes) continue;
    if (size >= room) {
      batches.push([]);
      room = MAX_BATCH_BYTES;
    }
    batches.at(-1)!.push(id);
    room -= size;
  }
  for (const batch of batches) {
    const output = await runGit(tree, { words: ["cat-file", "--batch"], input: `${batch.join("\n")}\n` }, options);
    let offset = 0;
    for (const id of batch) {
      const start = output.indexOf(10, offset) + 1;
      offset = start + (blobs.get(id) as number) + 1;
      const bytes = Buffer.from(output.subarray(start, offset - 1));
      blobs.set(id, bytes);
      recent.set(tree + id, bytes, { size: bytes.length + 100 });
    }
  }
  return blobs;
}

async function sizesOf(tree: string, ids: string[], options: GitOptions | undefined): Promise<[string, number][]> {
  if (ids.length === 0) return [];
  const output = await runGit(tree, { words: ["cat-file", "--batch-check"], input: `${ids.join("\n")}\n` }, options);
  const rows = output.toString().trim().split("\n");
  return rows.map((row) => {
    const [id, , size] = row.split(" ");
    if (size === undefined)
      throw new GitError(`The repository at ${tree} lacks the object ${id}. ${PARTIAL_CLONE_REMEDY}`);
    return [id!, Number(size)];
  });
}
