import { type Role, roleOf } from "../../syntax/role.ts";
import type { DigestedFile } from "./digest.ts";
import type { MainDeclaration } from "./main-declarations.ts";

const ROLE_WEIGHTS: Readonly<Record<Role, number>> = { source: 1, example: 0.25, test: 0.1, generated: 0.05 };
/** What a file that declares nothing counts for, so that its users can still raise it. */
const MIN_STRUCTURE = 0.05;

/** How many other files use a file, and each of its declarations by the 1-based line of its name. */
export interface Use {
  readonly files: number;
  readonly byLine: ReadonlyMap<number, number>;
}

export interface RankedFile extends DigestedFile {
  role: Role;
  /** How many other files use it. */
  dependents: number;
  /** The digest's, the most important first. */
  main: MainDeclaration[];
  score: number;
}

/** Source first, and the most important first: by the coefficients of what a file declares, and by how much the rest depends on it. */
export function rankFiles(files: readonly DigestedFile[], uses: ReadonlyMap<string, Use> | undefined): RankedFile[] {
  return files
    .map((file) => {
      const role = roleOf(file);
      const use = uses?.get(file.path);
      const dependents = use?.files ?? 0;
      const { main } = file.digest;
      // Each further declaration counts less, or a long list of small helpers would beat the one central class.
      const structure = main.reduce((sum, { strength }, index) => sum + strength / 3 ** index, MIN_STRUCTURE);
      const score = ROLE_WEIGHTS[role] * structure * gainFrom(dependents);
      return { ...file, role, dependents, main: byUse(main, use), score };
    })
    .sort(
      (a, b) =>
        Number(a.role !== "source") - Number(b.role !== "source") || b.score - a.score || (a.path < b.path ? -1 : 1),
    );
}

function byUse(declarations: readonly MainDeclaration[], use: Use | undefined): MainDeclaration[] {
  const worth = ({ strength, line }: MainDeclaration): number => strength * gainFrom(use?.byLine.get(line + 1) ?? 0);
  return declarations
    .map((each) => ({ ...each, members: byUse(each.members, use) }))
    .sort((a, b) => worth(b) - worth(a));
}

function gainFrom(users: number): number {
  return Math.sqrt(1 + users);
}
