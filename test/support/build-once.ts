import { execFileSync } from "node:child_process";

// Tests run the built binaries, and load the grammars from the build.
export default function setup(project) {
  const build = () => void execFileSync(process.execPath, ["build.mjs"], { stdio: "inherit" });
  build();
  project.onTestsRerun(build);
}
