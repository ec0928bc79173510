// The type of the object that a method is called on.
import { Sites, Terms } from "../../syntax/usage/summary.ts";
import { Op, UNKNOWN_TERM } from "../../syntax/usage/terms.ts";
import type { GraphFile } from "../file.ts";
import { derives } from "./bases.ts";
import type { Evaluator } from "./evaluator.ts";
import { AS_CALLEE, type Value } from "./values.ts";

export interface Receiver {
  /** Of its class or interface. */
  readonly id: string;
  /** It was made on the spot, and so is of no subclass. */
  readonly isExact: boolean;
}

/** Undefined if the receiver may be of any type that has the method. */
export function receiverAt(evaluator: Evaluator, file: GraphFile, site: number): Receiver | undefined {
  const { summary } = file;
  const frame = evaluator.frameOf(file);
  let term = summary.get(Sites.term, site);
  while ([Op.call, Op.optional].some((op) => op === summary.get(Terms.op, term))) term = summary.get(Terms.a, term);
  const [op, object] = [summary.get(Terms.op, term), summary.get(Terms.a, term)];
  evaluator.nextSite();
  if (op === Op.member) return receiverOf(evaluator.contents(frame, object), isMadeHere(evaluator, file, object));
  // A bare name is a method of the class around it, unless that is found further out.
  const method = op === Op.name ? evaluator.evaluate(frame, term, AS_CALLEE) : undefined;
  if (method?.is !== "symbol" || !method.holder) return undefined;
  const around = evaluator.instance(file, object, []);
  return derives(evaluator, around, method.holder) ? receiverOf(around, false) : undefined;
}

function receiverOf(type: Value, isExact: boolean): Receiver | undefined {
  if (type.is !== "table" || !type.instance) return undefined;
  const { summary } = type.file;
  const symbol = summary.ownerOf(type.table);
  // A trait may be implemented for every type at once.
  return symbol < 0 || summary.kindOf(symbol) === "trait" ? undefined : { id: type.file.idOf(symbol), isExact };
}

function isMadeHere(evaluator: Evaluator, file: GraphFile, term: number): boolean {
  const { summary, conventions } = file;
  const op = summary.get(Terms.op, term);
  const isMade = op === Op.call || (op === Op.instance && summary.get(Terms.b, term) === UNKNOWN_TERM);
  if (!isMade || !conventions.followsAssignments) return false;
  const made = evaluator.evaluate(evaluator.frameOf(file), summary.get(Terms.a, term), { use: "call", stored: true });
  return made.is === "symbol" && made.file.summary.kindOf(made.symbol) === "class";
}
