import { UserError } from "../../protocol/errors.ts";

export const WRONG_CALL: number = 2;

/** The command line itself is at fault, which gives the exit code `WRONG_CALL`. */
export class WrongCall extends UserError {}
