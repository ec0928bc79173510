import { Terms } from "../../syntax/usage/summary.ts";
import { Op } from "../../syntax/usage/terms.ts";
import type { GraphFile } from "../file.ts";
import type { Evaluator } from "./evaluator.ts";
import { memberOf } from "./members.ts";
import { AS_TYPE, inferred, instanceOf, type Named } from "./values.ts";

/** For a member of an unknown receiver that is named after a class, as `story` is after `Story`: that class's member. */
export function inferFromNamesake(evaluator: Evaluator, file: GraphFile, written: number): Named | undefined {
  const { summary, family } = file;
  const term = summary.get(Terms.op, written) === Op.call ? summary.get(Terms.a, written) : written;
  const receiver = summary.get(Terms.a, term);
  if (summary.get(Terms.op, term) !== Op.member || summary.get(Terms.op, receiver) !== Op.namesake) return undefined;
  const global = { is: "space", family, name: "" } as const;
  const type = evaluator.open(memberOf(evaluator, global, summary.getString(Terms.b, receiver), AS_TYPE, file));
  if (type.is !== "table") return undefined;
  const name = summary.getString(Terms.b, term);
  const found = memberOf(evaluator, instanceOf(type, []), name, { use: "call", stored: true }, file);
  return found.is === "symbol" ? inferred(found) : undefined;
}
