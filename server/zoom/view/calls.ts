// What a focus calls and what calls it, within its file.
import type { Declaration, Facts } from "../../syntax/facts.ts";
import { enclosing, isWithin } from "../outline.ts";
import type { Focus } from "./focus.ts";

/** A use, on `line`, of the declaration whose name is on `target`. */
export interface LocalCall {
  readonly line: number;
  readonly target: number;
}

export interface Caller {
  /** None for the calls that no declaration encloses. */
  readonly declaration: Declaration | undefined;
  readonly lines: readonly number[];
}

export function calleesOf(facts: Facts, { range }: Focus, calls: readonly LocalCall[]): Declaration[] {
  const outgoing = calls.filter(({ line, target }) => isWithin(line, range) && !isWithin(target, range));
  return [...new Set(outgoing.map(({ target }) => target))].flatMap(
    (target) => enclosing(facts, target).findLast(({ line }) => line === target) ?? [],
  );
}

export function callersOf(facts: Facts, { range, declaration: callee }: Focus, calls: readonly LocalCall[]): Caller[] {
  if (!callee) return [];
  const sites = new Map<Declaration | undefined, Set<number>>();
  for (const { line, target } of calls) {
    if (isWithin(line, range) || !isWithin(target, range)) continue;
    // By name, so that a call of any overload counts and one of a member does not.
    if (enclosing(facts, target).at(-1)?.name !== callee.name) continue;
    const caller = enclosing(facts, line).at(-1);
    sites.set(caller, (sites.get(caller) ?? new Set<number>()).add(line));
  }
  return Array.from(sites, ([declaration, lines]) => ({ declaration, lines: [...lines] }));
}
