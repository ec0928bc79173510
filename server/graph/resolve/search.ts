import type { GraphFile } from "../file.ts";
import type { Side } from "./choose.ts";
import type { Evaluator } from "./evaluator.ts";
import type { Holder, Value, Want } from "./values.ts";

/** One search for a name. */
export interface Search {
  readonly evaluator: Evaluator;
  readonly name: string;
  readonly want: Want;
  /** The file that asks, where that may settle a tie. */
  readonly asker: GraphFile | undefined;
  readonly visited: Set<Holder>;
  /** A library that was among the bases, and so may have the name. */
  library: Value | undefined;
  /** Whether a library that has members of its own has been passed over. */
  passedLibrary: boolean;
  /** In JavaScript, a class and its instances each inherit methods of their own. */
  readonly side: Side | undefined;
  passedOtherSide: boolean;
  /** A function of the name was passed over, since the arguments did not fit it. */
  passedOverload: boolean;
  /** In Go, the embedded types still to be searched. */
  embedded: Value[] | undefined;
}

export function searchFor(evaluator: Evaluator, name: string, want: Want, asker?: GraphFile, side?: Side): Search {
  return {
    evaluator,
    name,
    want,
    asker,
    visited: new Set(),
    library: undefined,
    passedLibrary: false,
    side,
    passedOtherSide: false,
    passedOverload: false,
    embedded: undefined,
  };
}
