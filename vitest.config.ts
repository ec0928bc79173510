import { readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { posix } from "node:path";
import { defineConfig } from "vitest/config";

/** What a test imports if it starts a process, a thread or a watcher, or tries many random inputs. */
const SLOW_IMPORT = /from "(node:child_process|fast-check|.*\/(pool|start-thread|indexes|workspace-index)\.ts)"/;

/** The helpers that it imports count too. */
function isSlow(file: string): boolean {
  const text = readFileSync(file, "utf8");
  const imported = [...text.matchAll(/from "(\..*\.ts)"/g)].map(([, path]) => posix.join(file, "..", path));
  return SLOW_IMPORT.test(text) || imported.some((path) => path.startsWith("test/") && isSlow(path));
}

const unitTests = () =>
  readdirSync("test", { recursive: true, encoding: "utf8" })
    .map((file) => `test/${file.replaceAll("\\", "/")}`)
    .filter((file) => /^test\/(server|protocol|clients)\/.*\.test\.ts$/.test(file))
    .filter((file) => !isSlow(file));

export default defineConfig(({ mode }) => ({
  plugins: [
    {
      // The same text imports as in build.mjs.
      name: "text-files",
      enforce: "pre",
      load: (id) =>
        /\.(scm|py|txt)$/.test(id) ? `export default ${JSON.stringify(readFileSync(id, "utf8"))};` : undefined,
    },
  ],
  test: {
    include: mode === "unit" ? unitTests() : ["test/**/*.test.ts"],
    // Unit tests share their modules, and so load each grammar once.
    isolate: mode !== "unit",
    exclude: ["test/fixtures/**"],
    globalSetup: "test/support/build-once.ts",
    setupFiles: "test/support/scratch-home.ts",
    // Most tests wait for other processes, so even two cores serve two files at a time.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { requireAssertions: true, poll: { timeout: 30_000, interval: 25 } },
    coverage: { include: ["protocol/**/*.ts", "server/**/*.ts", "clients/**/*.ts"] },
  },
}));
