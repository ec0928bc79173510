// Copying thousands of declarations between threads would cost more than the edit did, so only the new ones cross.
import type { Declaration, Facts } from "../../syntax/facts.ts";
import { shifted } from "../../syntax/nesting.ts";

/** So many of the earlier version's declarations, moved down by `shift` lines. */
interface Run {
  readonly from: number;
  count: number;
  readonly shift: number;
}

export interface FactsDelta extends Omit<Facts, "declarations"> {
  readonly parts: readonly (Run | Declaration)[];
}

export function deltaOf({ declarations, ...rest }: Facts, before: readonly Declaration[]): FactsDelta {
  const parts: (Run | Declaration)[] = [];
  const growth = declarations.length - before.length;
  let run: Run | undefined;
  declarations.forEach((declaration, index) => {
    const from = isMoved(before[index], declaration) ? index : index - growth;
    const shift = isMoved(before[from], declaration) ? declaration.line - before[from]!.line : undefined;
    if (run && run.shift === shift && run.from + run.count === from) run.count++;
    else {
      run = shift === undefined ? undefined : { from, count: 1, shift };
      parts.push(run ?? declaration);
    }
  });
  return { ...rest, parts };
}

export function applyDelta({ parts, ...rest }: FactsDelta, before: readonly Declaration[]): Facts {
  const declarations: Declaration[] = [];
  for (const part of parts) {
    if (!("from" in part)) declarations.push(part);
    else for (const old of before.slice(part.from, part.from + part.count)) declarations.push(shifted(old, part.shift));
  }
  return { ...rest, declarations };
}

function isMoved(old: Declaration | undefined, now: Declaration): boolean {
  if (old === now || !old) return old === now;
  const shift = now.line - old.line;
  return (
    old.startLine + shift === now.startLine &&
    old.endLine + shift === now.endLine &&
    old.name === now.name &&
    old.signature === now.signature &&
    old.label === now.label &&
    old.kind === now.kind &&
    old.owner === now.owner &&
    old.depth === now.depth &&
    old.column === now.column &&
    old.nameEndColumn === now.nameEndColumn &&
    old.startColumn === now.startColumn &&
    old.endColumn === now.endColumn
  );
}
