// Runs a bundle with the bytecode that V8 made of it in an earlier run. The daemon and each of its threads would
// otherwise compile the same functions at every start. Node 20 keeps no bytecode itself.
import { createHash } from "node:crypto";
import { promises as files, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { cachedDataVersionTag } from "node:v8";
import { Script } from "node:vm";
import { packagePath } from "../../protocol/package.ts";

/** V8 compiles a function at its first call, so the bytecode is saved only after some work. */
const SAVE_AFTER_MS: number = 1500;
const SHA1_BYTES: number = 20;

/** Runs `NAME.entry.ts`, which `build.mjs` must have made into a function, and gives its exports. */
export function runBundle(name: string): unknown {
  const filename = packagePath("dist", `${name}.js`);
  const source = readFileSync(filename, "utf8");
  // The tag stands for V8's version and flags. Of the source, V8 itself checks only the length.
  const tag = cachedDataVersionTag();
  const hash = sha1Of(`${process.version} ${process.arch} ${tag}`, source).toString("hex");
  const path = packagePath("dist", "bytecode", `${name}-${hash}`);
  const cachedData = savedAt(path);
  const script = new Script(source, { filename, cachedData });
  if (!cachedData || script.cachedDataRejected) saveLater(script, path, tag);
  const module = { exports: {} };
  script.runInThisContext()(module, createRequire(filename), filename, dirname(filename));
  return module.exports;
}

/** A file is a SHA-1 and then the bytecode, which V8 would run even if it were damaged. */
function savedAt(path: string): Buffer | undefined {
  try {
    const bytes = readFileSync(path);
    const bytecode = bytes.subarray(SHA1_BYTES);
    return sha1Of(bytecode).equals(bytes.subarray(0, SHA1_BYTES)) ? bytecode : undefined;
  } catch {
    return undefined;
  }
}

/** Bytecode fits only the flags that it was saved under, and tuning.ts changes those for a while. */
function saveLater(script: Script, path: string, tag: number): void {
  const timer = setInterval(() => {
    if (cachedDataVersionTag() !== tag) return;
    clearInterval(timer);
    // Where the package is read-only, starts are merely slower.
    save(script.createCachedData(), path).catch(() => {});
  }, SAVE_AFTER_MS).unref();
}

/** A file that is left unfinished fails its checksum, and is replaced at the next start. */
async function save(bytecode: Buffer, path: string): Promise<void> {
  // Not recursive, which would bring back a package that was just removed. Only the owner may change what runs.
  await files.mkdir(dirname(path), { mode: 0o755 }).catch(() => {});
  await files.rm(path, { force: true });
  // Two threads that run one bundle must not write into one file.
  await files.writeFile(path, [sha1Of(bytecode), bytecode], { flag: "wx", mode: 0o644 });
}

function sha1Of(...parts: (string | Buffer)[]): Buffer {
  return parts.reduce((hash, part) => hash.update(part), createHash("sha1")).digest();
}
