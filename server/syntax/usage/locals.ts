// The names that can be no symbol, though they make no site: locals, parameters and the language's own.
import { words } from "../words.ts";
import type { Expression } from "./expression.ts";
import type { Recorder } from "./recorder.ts";
import type { Binding, Scope } from "./scope.ts";
import { Op } from "./terms.ts";

/** Between these offsets, the name is a local wherever it is no site. `.name` stands for a built-in's member. */
interface Local {
  readonly name: string;
  start: number;
  end: number;
}

/** Built-in names whose members a project may add to. */
const OPEN_BUILTINS: ReadonlySet<string> = words("module exports process document expect");

/** Keeps one range for each name in each function. */
export class Locals {
  readonly all: Local[] = [];
  private readonly byScope: Map<Scope, Map<string, Local>> = new Map();

  declare(text: string, scope: Scope, name: string, offset: number, binding: Binding): void {
    if (scope.table || !isLocal(binding)) return;
    // In `const { save } = store` the word is also a member's name.
    const { op, b } = binding.value;
    if (op === Op.member && b === name && /[{,]\s*$/.test(text.slice(Math.max(0, offset - 80), offset))) return;
    this.add(scope, name, offset);
  }

  /** Extends the ranges over every use. All names must be declared by now. */
  addUses(recorder: Recorder): void {
    const isBuiltIn = (name: Expression): boolean =>
      name.found!.bindings.length === 0 && recorder.conventions.builtins?.has(name.b as string) === true;
    for (const { target, offset } of recorder.sites) {
      const callee = target.op === Op.call ? (target.a as Expression) : target;
      const written = callee.op === Op.type ? (callee.a as Expression) : callee;
      const root = written.op === Op.member ? (written.a as Expression) : written;
      if (root.op === Op.name) root.found ??= recorder.lookUp(root);
      if (written.op === Op.name) {
        const { table, bindings } = written.found!;
        if (table ? isBuiltIn(written) : bindings.every(isLocal))
          this.add(written.a as Scope, written.b as string, offset);
      } else if (written.op === Op.member) {
        if (root.op === Op.library || (root.op === Op.name && isBuiltIn(root) && !OPEN_BUILTINS.has(root.b as string)))
          this.all.push({ name: `.${written.b}`, start: offset, end: offset });
      }
    }
    this.all.sort((a, b) => a.start - b.start);
  }

  private add({ home }: Scope, name: string, offset: number): void {
    if (name === "this" || name === "self") return;
    const known = this.byScope.get(home)?.get(name);
    if (known) {
      known.start = Math.min(known.start, offset);
      known.end = Math.max(known.end, offset);
      return;
    }
    const local = { name, start: offset, end: offset };
    this.all.push(local);
    // A range never spans two statements of a file or class, which can then be read again one by one.
    if (home.kind === "function") this.byScope.set(home, (this.byScope.get(home) ?? new Map()).set(name, local));
  }
}

function isLocal({ symbol, stored, role }: Binding): boolean {
  return !symbol && !stored && role !== "import";
}
