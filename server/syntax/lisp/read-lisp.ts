import { type Declaration, type Facts, LineFlag } from "../facts.ts";
import { measureIndents } from "../indents.ts";
import { declarationOf, type Place } from "./declarations.ts";
import { DIALECTS, type Dialect, type DialectId } from "./dialects.ts";
import { type Form, headOf, isQuoted } from "./form.ts";
import { MAX_FORMS, readForms } from "./reader.ts";

interface LispText {
  readonly facts: Facts;
  readonly forms: readonly Form[];
}

/** Forms whose members are at the top level if they are, as are those of a list with no head. */
const TOP_LEVEL_WRAPPER: RegExp =
  /^(?:progn|begin(?:-for-syntax)?|do|let\*?|if|when|unless|else|locally|macrolet|cond-expand|library|define-library|module[*+]?|(?:cl-|with-)?eval-[a-z-]+|)$/;
/** What these hold is data, or the text that a macro will produce. */
const TEMPLATE: RegExp = /^(?:quote|syntax|syntax-rules)$/;
/** The keywords of Guile's `define-module` that import (the group) and export. */
const HEADER_CLAUSE: RegExp = /^#:(?:(use-module|autoload)|(?:re-)?export(?:-syntax)?|replace)$/;

export function readLisp(id: DialectId, lines: readonly string[]): LispText {
  const dialect = DIALECTS[id];
  const { forms, lineFlags, balanced, complete } = readForms(dialect, lines);
  const found: Found = { dialect, declarations: [], lineFlags, branches: new Uint8Array(lines.length) };
  for (const form of forms) visit(found, form, { topLevel: true, parent: undefined, holder: "" });
  const facts = {
    language: id,
    source: "lisp",
    note: complete ? undefined : `Only the first ${MAX_FORMS} forms were read.`,
    clean: balanced && complete,
    lineCount: lines.length,
    declarations: found.declarations,
    lineFlags,
    branches: found.branches,
    indents: measureIndents(lines, lineFlags),
  } as const;
  return { facts, forms };
}

interface Found {
  readonly dialect: Dialect;
  readonly declarations: Declaration[];
  readonly lineFlags: Uint8Array;
  readonly branches: Uint8Array;
}

function visit(found: Found, form: Form, place: Place): void {
  if (form.children.length === 0 || (form.prefix !== "" && isQuoted(form))) return;
  const { dialect } = found;
  const head = dialect.ignoresCase ? headOf(form).toLowerCase() : headOf(form);
  countBranches(found, form, head);
  if (TEMPLATE.test(head)) return;
  const declaration = head === "" ? undefined : declarationOf(dialect, form, head, place);
  if (declaration) found.declarations.push(declaration);
  if (place.topLevel || place.parent?.kind === "module" || place.parent?.kind === "namespace") {
    markLinks(found, form, head);
  }
  const topLevel = place.topLevel && (form.prefix.startsWith("#?") || TOP_LEVEL_WRAPPER.test(head));
  const inside = { topLevel, parent: declaration ?? place.parent, holder: head };
  // The bindings of a wrapper such as `macrolet` may look like definitions.
  const bindings = topLevel && head.includes("let") ? form.children[1] : undefined;
  for (const child of form.children) visit(found, child, child === bindings ? { ...inside, topLevel: false } : inside);
}

function markLinks({ dialect, lineFlags }: Found, form: Form, head: string): void {
  if (dialect.imports.has(head)) lineFlags[form.line]! |= LineFlag.import;
  else if (dialect.exports.has(head)) lineFlags[form.line]! |= LineFlag.export;
  if (head !== "define-module") return;
  for (const { text, line } of form.children) {
    const clause = HEADER_CLAUSE.exec(text);
    if (clause) lineFlags[line]! |= clause[1] ? LineFlag.import : LineFlag.export;
  }
}

function countBranches({ dialect, branches }: Found, form: Form, head: string): void {
  const count = ({ line }: Form): void => {
    if (branches[line]! < 255) branches[line]!++;
  };
  if (dialect.branches.has(head)) count(form);
  if (!Object.hasOwn(dialect.clauses, head)) return;
  for (let at = dialect.clauses[head]!; at < form.children.length; at += dialect.clauseWidth) count(form.children[at]!);
}
