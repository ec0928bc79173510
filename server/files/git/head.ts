import { join } from "node:path";
import { workTreeOf } from "../../../protocol/workspace.ts";
import { gitDirectoryOf, repositoryOf } from "../paths.ts";
import { readSmallFile } from "../source-file.ts";
import { versionOf } from "../stamp.ts";
import { headOf } from "./history.ts";
import { GIT_RETRIES } from "./run.ts";

/** The commit that is checked out. Starting git costs more than most answers, so it runs again only if a ref moved or it failed. */
export class Head {
  private known: { refs: string; commit: Promise<string | undefined>; retries: number } | undefined;

  constructor(private readonly root: string) {}

  async get(): Promise<string | undefined> {
    const tree = workTreeOf(this.root);
    if (tree === undefined) return undefined;
    const refs = stateOfRefs(tree);
    const known = this.known?.refs === refs ? this.known : undefined;
    if (known && ((await known.commit) !== undefined || known.retries === 0)) return known.commit;
    this.known = { refs, commit: headOf(tree), retries: known ? known.retries - 1 : GIT_RETRIES };
    return this.known.commit;
  }
}

/** Changes whenever the commit that a work tree has checked out does. */
export function stateOfRefs(tree: string): string {
  const [own, shared] = [gitDirectoryOf(tree) ?? tree, repositoryOf(tree) ?? tree];
  const head = readSmallFile(join(own, "HEAD")) ?? "";
  const branch = /^ref: (refs\/.*)/.exec(head)?.[1];
  const tables = [own, shared].map((directory) => readSmallFile(join(directory, "reftable", "tables.list")));
  const packed = versionOf(join(shared, "packed-refs"));
  return [own, head, branch && readSmallFile(join(shared, branch)), packed, ...tables].join("\0");
}
