import { expect, test } from "vitest";
import { isNewerBuild } from "../../protocol/package.ts";

test("builds are ordered by version, a release after its previews", () => {
  const builds = ["0.9.0", "0.10.0-beta.2", "0.10.0-beta.10", "0.10.0", "0.10.1-rc.1", "1.0.0"].map((version) => ({
    version,
    hash: version,
    builtAt: 0,
  }));
  for (const [index, build] of builds.entries()) {
    expect(builds.filter((other) => isNewerBuild(build, other))).toEqual(builds.slice(0, index));
  }
});
