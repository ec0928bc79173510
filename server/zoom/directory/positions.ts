import { roleOf } from "../../syntax/role.ts";
import type { Position } from "../positions.ts";
import type { DigestedFile } from "./digest.ts";

export interface FilePosition extends Position {
  filename: string;
}

/** The strongest positions of many files. Tests and generated files get only the places that the source leaves. */
export function strongestAcross(files: readonly DigestedFile[], minCoefficient: number, limit: number): FilePosition[] {
  const strongest = (among: readonly DigestedFile[], count: number): FilePosition[] =>
    among
      .flatMap(({ path, digest }) =>
        digest.positions
          .slice(0, count)
          .filter(({ coefficient }) => coefficient >= minCoefficient)
          .map((position) => ({ ...position, filename: path })),
      )
      .sort(byStrength)
      .slice(0, count);
  const chosen: FilePosition[] = [];
  const roles = files.map(roleOf);
  for (const tier of [["source"], ["example"], ["test", "generated"]]) {
    const among = files.filter((_, index) => tier.includes(roles[index]!));
    chosen.push(...strongest(among, limit - chosen.length));
  }
  return chosen.sort(byStrength);
}

function byStrength(a: FilePosition, b: FilePosition): number {
  return (
    b.coefficient - a.coefficient ||
    (a.filename === b.filename ? a.position - b.position : a.filename < b.filename ? -1 : 1)
  );
}
