import { readFileSync } from "node:fs";
import { defineConfig } from "vitest/config";

export default defineConfig({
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
    include: ["test/**/*.test.ts"],
    exclude: ["test/fixtures/**"],
    globalSetup: "test/support/build-once.ts",
    setupFiles: "test/support/scratch-home.ts",
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { requireAssertions: true, poll: { timeout: 30_000, interval: 25 } },
    coverage: { include: ["protocol/**/*.ts", "server/**/*.ts", "clients/**/*.ts"] },
  },
});
