// In Verilog, whether a connection drives its port or its net depends on the port's direction, which another file declares.
import { Sites, Symbols, Terms } from "../syntax/usage/summary.ts";
import { Op } from "../syntax/usage/terms.ts";
import type { GraphFile, Place } from "./file.ts";

/** A connection's sites are a port, as a member of an instance that has no name, and then the net that is joined to it. */
export function drivesThroughPort(
  file: GraphFile,
  site: number,
  targetAt: (site: number) => Place | undefined,
): boolean {
  if (!file.conventions.hasPorts) return false;
  const { summary } = file;
  const isPort = (at: number): boolean => {
    const term = summary.get(Sites.term, at);
    return (
      summary.get(Terms.op, term) === Op.member && summary.get(Terms.op, summary.get(Terms.a, term)) === Op.instance
    );
  };
  const isDeclared = (direction: RegExp, at: number): boolean => {
    const port = targetAt(at);
    return (
      port !== undefined &&
      port.symbol >= 0 &&
      direction.test(port.file.summary.getString(Symbols.signature, port.symbol))
    );
  };
  if (isPort(site)) return isDeclared(/^(?:input|inout)\b/, site);
  return site > 0 && isPort(site - 1) && isDeclared(/^(?:output|inout)\b/, site - 1);
}
