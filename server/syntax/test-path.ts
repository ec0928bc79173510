const TEST_FOLDER =
  /(?:^|\/)(?:tests?(?:[_-](?:e2e|integration|unit))?|(?:e2e|integration|unit)[_-]tests?|e2e|__tests__|specs?|Tests|[\w.]+\.Tests)\//;
const TEST_FILE = /(?:^|\/)(?:test_[^/]*|conftest|tests?|[^/]*(?:[._-](?:tests?|spec)|[a-z](?:Tests?|Spec)))\.\w+$/;

/** Whether a path within a workspace is, by the usual names, that of test code. */
export function isTestPath(path: string): boolean {
  return TEST_FOLDER.test(path) || TEST_FILE.test(path);
}
