// How each Lisp names what other files define.
import { type Form, headOf } from "../../lisp/form.ts";
import { member, moduleAt, space } from "../expression.ts";
import type { Recorder } from "../recorder.ts";

type Importer = (recorder: Recorder, specification: Form, offset: number) => void;

/** `[a.b :as b :refer [c]]`. The alias is kept with its slash, apart from other names. */
const clojure: Importer = (recorder, specification, offset) => {
  const [name = specification, ...options] = specification.children;
  if (name.type !== "atom" || name.text.startsWith(":")) return;
  const namespace = space(name.text);
  const option = (key: string): Form | undefined => options.find((_, at) => options[at - 1]?.text === key);
  recorder.import(offset, moduleAt(name.text.replaceAll(".", "/").replaceAll("-", "_")));
  recorder.scope.add(`${option(":as")?.text ?? name.text}/`, { value: namespace, role: "import", private: true });
  const referred = option(":refer") ?? option(":only");
  if (referred?.text === ":all") recorder.top.bases.push(namespace);
  for (const { text } of referred?.children ?? []) recorder.import(offset, member(namespace, text), text);
};

/** `(a b)`, `((a b) #:select (c))`, `(only (a b) c)`, `"b.rkt"` or `a/b`. What is renamed or prefixed is not followed. */
const scheme: Importer = (recorder, specification, offset) => {
  const { children } = specification;
  const filter = /^(?:only|except|prefix|rename)(?:-in)?$/.test(headOf(specification))
    ? headOf(specification)
    : undefined;
  const name = (filter ? children[1] : children[0]?.type === "list" ? children[0] : undefined) ?? specification;
  const module = moduleAt(name.type === "list" ? name.children.map(({ text }) => text).join("/") : name.text);
  const selected = filter?.startsWith("only")
    ? children.slice(2)
    : children.find((_, at) => children[at - 1]?.text === "#:select")?.children;
  if (name === specification || (!filter && children.length === 1)) recorder.importAll(offset, module);
  else recorder.import(offset, module);
  for (const { text } of selected ?? []) if (text) recorder.import(offset, member(module, text), text);
};

/** Definitions are global, so loading a file only gives an edge to it. */
const loading: Importer = (recorder, { text }, offset) => {
  if (text && text !== "nil" && text !== "t") recorder.import(offset, moduleAt(text.replace(/^#?:/, "")));
};

export const IMPORTERS = { clojure, scheme, commonlisp: loading, elisp: loading } as const;
