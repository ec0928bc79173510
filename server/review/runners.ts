// The command that runs some tests, for each runner that a project's own files name.
import { baseOf, folderOf, foldersAround, join, stemOf } from "../graph/paths.ts";
import { groupBy } from "../graph/queries/answer.ts";
import type { ReviewedProject } from "./workspace.ts";

export interface Test {
  readonly file: string;
  /** Its name, after those of the classes or modules around it. Empty for a whole file. */
  readonly path: readonly string[];
}

interface Runner {
  readonly tests: RegExp;
  /** By file name, what that file must hold to show that this is the runner. The command runs in its folder. */
  readonly evidence: Readonly<Record<string, RegExp>>;
  /** What the test's own file must hold, where a project has this runner beside another. */
  readonly imports?: RegExp;
  /** The tests' files are relative to that folder. */
  command(tests: readonly Test[]): string[];
}

const ANY: RegExp = /^/;
const SCRIPT: RegExp = /\.[cm]?[jt]sx?$/;
/** With more tests of one file than this, the command names the file. */
const MAX_NAMED_IN_FILE: number = 2;

const unique = (items: readonly string[]): string[] => [...new Set(items)].sort();
const filesOf = (tests: readonly Test[]): string[] => unique(tests.map(({ file }) => file.replace(/^-/, "./-")));
const classesOf = (tests: readonly Test[]): string[] => unique(tests.map(({ file }) => baseOf(stemOf(file))));
const modulesOf = (tests: readonly Test[]): string[] => filesOf(tests).map((file) => stemOf(file).replaceAll("/", "."));
const withFiles =
  (...words: string[]) =>
  (tests: readonly Test[]): string[] => [...words, ...filesOf(tests)];
const configs = (name: string): Record<string, RegExp> =>
  Object.fromEntries(["ts", "js", "mts", "mjs", "cjs"].map((extension) => [`${name}.config.${extension}`, ANY]));

/** Of those that fit, the one whose evidence is nearest to the test wins, and then the first. */
const RUNNERS: readonly Runner[] = [
  {
    tests: /\.py$/,
    evidence: {
      "pytest.ini": ANY,
      ...Object.fromEntries(
        ["pyproject.toml", "setup.cfg", "setup.py", "tox.ini", "requirements.txt", "requirements-dev.txt"].map(
          (name) => [name, /pytest/],
        ),
      ),
    },
    command: (tests) => ["pytest", ...unique(pytestIds(tests))],
  },
  {
    tests: /\.py$/,
    evidence: { "manage.py": /django/ },
    command: (tests) => ["python", "manage.py", "test", ...modulesOf(tests)],
  },
  {
    tests: SCRIPT,
    imports: /["']@playwright\/test["']/,
    evidence: { "package.json": /"@playwright\/test"/ },
    command: withFiles("npx", "playwright", "test"),
  },
  {
    tests: SCRIPT,
    evidence: { ...configs("vitest"), "package.json": /"vitest\b/ },
    command: withFiles("npx", "vitest", "run"),
  },
  {
    tests: SCRIPT,
    evidence: { ...configs("jest"), "package.json": /"jest\b/ },
    command: withFiles("npx", "jest", "--runTestsByPath"),
  },
  { tests: SCRIPT, evidence: { "package.json": /"mocha\b/ }, command: withFiles("npx", "mocha") },
  { tests: SCRIPT, evidence: { "package.json": /\bnode [^"]*--test\b/ }, command: withFiles("node", "--test") },
  { tests: /_test\.go$/, evidence: { "go.mod": ANY }, command: goCommand },
  {
    tests: /\.rs$/,
    evidence: { "Cargo.toml": /^\[package\]/m },
    command: (tests) => ["cargo", "test", ...cargoFilters(tests)],
  },
  { tests: /_spec\.rb$/, evidence: { Gemfile: /rspec/ }, command: withFiles("bundle", "exec", "rspec") },
  { tests: /_test\.rb$/, evidence: { "bin/rails": ANY }, command: withFiles("bin/rails", "test") },
  {
    tests: /\.php$/,
    evidence: { "phpunit.xml": ANY, "phpunit.xml.dist": ANY },
    command: withFiles("vendor/bin/phpunit"),
  },
  {
    tests: /\.(?:java|kt)$/,
    evidence: { "pom.xml": ANY },
    command: (tests) => ["mvn", "test", `-Dtest=${classesOf(tests).join()}`],
  },
];
const [PYTEST] = RUNNERS as [Runner];

/** One for each runner and folder. */
export function commandsFor(project: ReviewedProject, tests: readonly Test[]): string[] {
  const placed = tests.flatMap((test) => {
    const found = runnerOf(project, test.file);
    return found ? { ...found, test } : [];
  });
  return [...groupBy(placed, ({ runner, folder }) => `${RUNNERS.indexOf(runner)} ${folder}`).values()].map((group) => {
    const { runner, folder } = group[0]!;
    const own = group.map(({ test }) => ({ ...test, file: test.file.slice(folder ? folder.length + 1 : 0) }));
    const command = runner.command(own).map(quoted).join(" ");
    return folder === "" ? command : `(cd ${quoted(folder.replace(/^-/, "./-"))} && ${command})`;
  });
}

/** For a POSIX shell. */
export function quoted(word: string): string {
  return /^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}

function runnerOf(project: ReviewedProject, file: string): { runner: Runner; folder: string } | undefined {
  const holds = (path: string, pattern: RegExp): boolean =>
    project.exists(path) && pattern.test(project.linesOf(path).join("\n"));
  const runners = RUNNERS.filter(({ tests, imports }) => tests.test(file) && (!imports || holds(file, imports)));
  for (const folder of foldersAround(file)) {
    const runner = runners.find(({ evidence }) =>
      Object.entries(evidence).some(([name, pattern]) => holds(join(folder, name), pattern)),
    );
    if (runner) return { runner, folder };
  }
  // Pytest needs no configuration, and nothing else runs a test that is a plain function.
  const isPytest =
    runners.includes(PYTEST) &&
    (holds(file, /^(?:import pytest|(?:async )?def test)/m) ||
      foldersAround(file).some((folder) => project.exists(join(folder, "conftest.py"))));
  return isPytest ? { runner: PYTEST, folder: "" } : undefined;
}

/** An id that pytest does not collect fails the whole run, so only the usual names are given. */
function pytestIds(tests: readonly Test[]): string[] {
  const isUsual = ({ path }: Test): boolean => /^(?:Test\w* )*test\w*$/.test(path.join(" "));
  return [...groupBy(tests, ({ file }) => file).values()].flatMap((own) => {
    const [file] = filesOf(own) as [string];
    return own.length <= MAX_NAMED_IN_FILE && own.every(isUsual)
      ? own.map(({ path }) => [file, ...path].join("::"))
      : file;
  });
}

function goCommand(tests: readonly Test[]): string[] {
  const packages = unique(tests.map(({ file }) => `./${folderOf(file)}`));
  // A suite's method is run by a function whose name is not known here.
  const areNamed = tests.every(({ path }) => path.length === 1 && /^(?:Test|Example|Fuzz)/.test(path[0]!));
  return [
    "go",
    "test",
    ...packages,
    ...(areNamed ? ["-run", `^(${unique(tests.map(({ path }) => path[0]!)).join("|")})$`] : []),
  ];
}

/** A filter matches any part of a test's path, so its modules need not be known. */
function cargoFilters(tests: readonly Test[]): string[] {
  return tests.every(({ path }) => path.length > 0) ? ["--", ...unique(tests.map(({ path }) => path.at(-1)!))] : [];
}
