// Real code from the package registries, fetched on first use into a cache outside the checkout.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const benchCache = process.env.BENCH_CACHE ?? join(tmpdir(), "wavescope-bench");

/** The folder `name` of the cache, which `fill` makes the first time. */
export function cached(name, fill) {
  const target = join(benchCache, name.replaceAll("/", "+"));
  if (existsSync(target)) return target;
  mkdirSync(benchCache, { recursive: true });
  const work = mkdtempSync(join(benchCache, ".partial-"));
  try {
    const made = fill(work, (command, ...args) => execFileSync(command, args, { cwd: work, stdio: "pipe" }));
    if (!existsSync(target)) renameSync(made, target);
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
  return target;
}

/** An unpacked npm package, as in `npmCorpus("mobx@6.15.0")`. */
export function npmCorpus(spec) {
  return cached(spec, (work, run) => {
    run("npm", "pack", "--ignore-scripts", spec);
    run("tar", "xzf", readdirSync(work)[0]);
    return join(work, "package");
  });
}

/** An unpacked Debian package. */
export function debianCorpus(name) {
  return cached(name, (work, run) => {
    run("apt-get", "download", name);
    run("dpkg-deb", "--extract", readdirSync(work)[0], "files");
    return join(work, "files");
  });
}
