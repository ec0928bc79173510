import { UserError } from "../../protocol/errors.ts";

/** The command line itself is at fault, which gives exit code 2. */
export class WrongCall extends UserError {}
