/** A failure that the caller can mend. Its message names the cause, the value at fault and what to do next. */
export class UserError extends Error {
  override readonly name: string = "UserError";
}

/** A fault in a file's content. Whoever knows the file adds its name. */
export class LineError extends UserError {
  constructor(
    readonly line: number,
    reason: string,
  ) {
    super(reason);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `ENOENT`-style code of a system error. */
export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}
