import { isTestPath } from "./test-path.ts";

export type Role = "source" | "test" | "generated" | "example";

const GENERATED_PATH: RegExp =
  /(^|\/)(generated|__generated__|vendor|vendored|third[_-]party|dist|migrations)\/|[._](min|bundle|generated|gen|pb|pb2|pb2_grpc)\.\w+$/;
const FIXTURE_PATH: RegExp = /(^|\/)(testdata|_*fixtures_*|__mocks__)\//;
const EXAMPLE_PATH: RegExp = /(^|\/)(examples?|samples?|demos?|docs?|bench|benches|benchmarks?)\//;

/** Judged by the path below the directory that was asked about, so that within a test folder all files are equal. */
export function roleOf({ path, looksGenerated }: { path: string; looksGenerated?: boolean | undefined }): Role {
  if (looksGenerated || GENERATED_PATH.test(path)) return "generated";
  if (isTestPath(path) || FIXTURE_PATH.test(path)) return "test";
  return EXAMPLE_PATH.test(path) ? "example" : "source";
}
