// The one place where git is started. A repository's configuration is untrusted: nothing that it names may run.
import { type ExecFileException, execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, isAbsolute } from "node:path";
import { UserError } from "../../../protocol/errors.ts";

export class GitError extends UserError {}

/** For those who remember what git said: how many more times to ask after a failure, which may have been by chance. */
export const GIT_RETRIES: number = 2;

/** In one run, so that a command line is never too long. */
export const MAX_PATHS: number = 200;

export const PARTIAL_CLONE_REMEDY: string =
  "A partial clone gets old files on demand, and WaveScope fetches nothing: run `git diff` with the same ref once, then ask again.";

export interface GitOptions {
  /** The asking client's `PATH`, where it may differ from the daemon's. */
  readonly searchPath?: string | undefined;
  readonly signal?: AbortSignal | undefined;
}

interface GitCommand {
  /** The subcommand and its options, none of them from a user. */
  readonly words: readonly string[];
  /** Settings of the repository to blank for this run. */
  readonly without?: readonly string[];
  /** Settings for this run, as `name=value`. */
  readonly settings?: readonly string[];
  /** Leaves out the variables that move git's configuration, which some clients strip and others do not. */
  readonly readsUsualConfig?: boolean;
  readonly refs?: readonly string[];
  readonly paths?: readonly string[];
  readonly input?: string | Buffer;
}

const TIME_LIMIT_MS: number = 15_000;
const OUTPUT_LIMIT_MB: number = 64;
const EMPTY_VARIABLE: string = "WAVESCOPE_EMPTY";
const CONFIG_VARIABLES: string[] = ["XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM"];
const HARMLESS_SETTINGS: string[] = ["core.fsmonitor=false", "diff.external=", "protocol.allow=never"];

/** What the command printed. Every failure is a `GitError`. */
export async function runGit(directory: string, command: GitCommand, options: GitOptions = {}): Promise<Buffer> {
  const { words, without = [], settings = [], refs = [], paths = [], input } = command;
  refs.forEach(checkRef);
  const args = [
    ...["--no-pager", "--no-optional-locks", "--literal-pathspecs"],
    ...[...HARMLESS_SETTINGS, ...settings].flatMap((setting) => ["-c", setting]),
    ...without.map((setting) => `--config-env=${setting}=${EMPTY_VARIABLE}`),
    ...words,
    ...(refs.length > 0 ? ["--end-of-options", ...refs] : []),
    ...(paths.length > 0 ? ["--", ...paths] : []),
  ];
  const limits = { timeout: TIME_LIMIT_MS, killSignal: "SIGKILL", maxBuffer: OUTPUT_LIMIT_MB << 20 } as const;
  const { signal, searchPath } = options;
  const env = environment(searchPath);
  if (command.readsUsualConfig) for (const name of CONFIG_VARIABLES) delete env[name];
  return new Promise((resolve, reject) => {
    const child = execFile(
      "git",
      args,
      { cwd: directory, env, encoding: "buffer", windowsHide: true, signal, ...limits },
      (error, output, complaint) => {
        if (!error) resolve(output);
        else reject(signal?.aborted ? signal.reason : explain(error, complaint.toString(), directory, words[0]!));
      },
    );
    child.stdin?.on("error", () => {}).end(input);
  });
}

/** For facts that are merely absent when git cannot give them. */
export async function tryGit(
  directory: string,
  command: GitCommand,
  options?: GitOptions,
): Promise<string | undefined> {
  try {
    return (await runGit(directory, command, options)).toString();
  } catch (error) {
    if (error instanceof GitError) return undefined;
    throw error;
  }
}

export function checkRef(ref: string): void {
  if (ref !== "" && !ref.startsWith("-") && !/[\0\r\n]/.test(ref)) return;
  throw new GitError(
    `Refused the git ref ${JSON.stringify(ref)}: a ref is one line that does not start with "-". Give a branch, tag or commit, such as HEAD~1.`,
  );
}

/** The daemon may have been started from a git hook, whose variables would point git at another repository. */
function environment(searchPath: string | undefined): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(([name]) => !/^GIT_(?!CONFIG_(GLOBAL|\w*SYSTEM)$)/.test(name));
  return {
    ...Object.fromEntries(inherited),
    // A relative entry would be looked up in the repository.
    PATH: (searchPath ?? process.env.PATH)?.split(delimiter).filter(isAbsolute).join(delimiter) || undefined,
    LC_ALL: "C",
    GIT_TERMINAL_PROMPT: "0",
    GIT_NO_LAZY_FETCH: "1",
    GIT_ALLOW_PROTOCOL: "",
    [EMPTY_VARIABLE]: "",
  };
}

function explain(error: ExecFileException, complaint: string, directory: string, name: string): GitError {
  if (error.code === "ENOENT" && existsSync(directory)) {
    return new GitError("git is not installed, or not on PATH. Install it to read a repository's history.");
  }
  if (error.code === "ERR_CHILD_PROCESS_STDIO_MAXBUFFER") {
    return new GitError(`git ${name} gave more than ${OUTPUT_LIMIT_MB} MB, which is the limit.`);
  }
  if (error.killed) return new GitError(`git ${name} took over ${TIME_LIMIT_MS / 1000} s in ${directory}.`);
  if (/not a git repository/i.test(complaint)) return noRepository(directory);
  const cause = complaint.trim().split("\n")[0] || error.message;
  return new GitError(`git ${name} failed in ${directory}: ${cause}${remedyFor(complaint)}`);
}

function remedyFor(complaint: string): string {
  const trust = /git config --global --add safe\.directory .*/.exec(complaint)?.[0];
  if (trust) return `. Another user owns the repository. If you trust it, run: ${trust}`;
  return /promisor|lazy fetch/i.test(complaint) ? `. ${PARTIAL_CLONE_REMEDY}` : "";
}

export function noRepository(path: string): GitError {
  return new GitError(`${path} is not in a git repository, so it has no history.`);
}
