import type { DigestedFile } from "./digest.ts";
import { type Role, roleOf } from "./role.ts";

const ROLE_WEIGHTS: Readonly<Record<Role, number>> = { source: 1, example: 0.25, test: 0.1, generated: 0.05 };

export interface RankedFile extends DigestedFile {
  role: Role;
  /** How many other files use it. */
  dependents: number;
  score: number;
}

/** The most important first: by the coefficients of what a file declares, and by how much the rest depends on it. */
export function rankFiles(
  files: readonly DigestedFile[],
  dependents: ReadonlyMap<string, number> | undefined,
): RankedFile[] {
  return files
    .map((file) => {
      const role = roleOf(file);
      const users = dependents?.get(file.path) ?? 0;
      // Each further declaration counts less, or a long list of small helpers would beat the one central class.
      const structure = file.digest.main.reduce((sum, { strength }, index) => sum + strength / 3 ** index, 0.05);
      return { ...file, role, dependents: users, score: ROLE_WEIGHTS[role] * structure * Math.sqrt(1 + users) };
    })
    .sort((a, b) => b.score - a.score || (a.path < b.path ? -1 : 1));
}
