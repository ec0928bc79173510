// Turns FST and FSDB into VCD, with their makers' programs.
import { spawn } from "node:child_process";
import { type FileHandle, open } from "node:fs/promises";
import { delimiter, extname, join } from "node:path";
import { createInterface } from "node:readline";
import { messageOf, UserError } from "../../../protocol/errors.ts";
import { isExecutable } from "../../../protocol/files.ts";
import type { Environment } from "../../../protocol/greeting.ts";
import { packagePath } from "../../../protocol/package.ts";
import { SessionError } from "../messages.ts";

/** The line that converter.entry.ts writes. */
export type Conversion = { output: string } | { failure: string };

interface Converter {
  program: string;
  howToGet: string;
}

/** By extension. Both take `INPUT -o OUTPUT`. */
const CONVERTERS: Record<string, Converter> = {
  ".fst": { program: "fst2vcd", howToGet: "It comes with GTKWave; put it on PATH." },
  ".fsdb": { program: "fsdb2vcd", howToGet: "It comes with Verdi; put it on PATH, or set VERDI_HOME." },
};

export function converterFor(path: string): Converter | undefined {
  return CONVERTERS[extname(path).toLowerCase()];
}

/** The file is already deleted, so that it vanishes with its descriptor whatever happens. */
export async function convert(
  path: string,
  converter: Converter,
  environment: Environment,
  signal: AbortSignal,
): Promise<FileHandle> {
  const program = findProgram(converter, path, environment);
  signal.throwIfAborted();
  // A process in between can still clean up after a daemon that was killed.
  const minder = spawn(process.execPath, [packagePath("dist", "converter.js"), program, path], {
    env: { ...process.env, ...environment },
    stdio: ["pipe", "pipe", "ignore"],
    detached: true,
    windowsHide: true,
  });
  const ended = new Promise((resolve) => minder.on("close", resolve).on("error", resolve));
  const dismiss = (): void => void minder.stdin?.destroy();
  signal.addEventListener("abort", dismiss);
  try {
    for await (const line of createInterface(minder.stdout)) {
      const conversion = JSON.parse(line) as Conversion;
      if ("output" in conversion) return await open(conversion.output);
      throw new Error(conversion.failure);
    }
    throw new Error("it was stopped, or the temporary folder cannot be written");
  } catch (error) {
    throw new UserError(`${converter.program} could not convert ${path}; it may be truncated: ${messageOf(error)}`);
  } finally {
    signal.removeEventListener("abort", dismiss);
    dismiss();
    minder.stdout?.resume();
    await ended;
  }
}

function findProgram({ program, howToGet }: Converter, path: string, environment: Environment): string {
  const { PATH = "", VERDI_HOME } = environment;
  for (const folder of [...PATH.split(delimiter), VERDI_HOME && join(VERDI_HOME, "bin")]) {
    const candidate = folder && join(folder, process.platform === "win32" ? `${program}.exe` : program);
    if (candidate && isExecutable(candidate)) return candidate;
  }
  throw new SessionError("FileNotFoundError", `${path} needs the converter ${program}, which is missing. ${howToGet}`);
}
