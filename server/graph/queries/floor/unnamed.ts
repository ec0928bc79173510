// How a symbol may be run by code that does not spell its name.
import { isCallableKind } from "../../../syntax/usage/symbols.ts";
import { words } from "../../../syntax/words.ts";
import { conventionsOf } from "../../conventions.ts";
import { familyOf } from "../../families.ts";
import type { GraphSymbol } from "../../model.ts";
import type { Project } from "../answer.ts";
import { basesIn, relatives } from "./ducks.ts";
import type { Possible } from "./floor.ts";
import { occurrencesIn, textAround } from "./occurrences.ts";
import { ownerOf } from "./subject.ts";

/** By family, the methods that the language or its standard library calls on any object that has them. */
const PROTOCOL_METHODS: Readonly<Record<string, ReadonlySet<string>>> = {
  javascript: words("toString toJSON valueOf then next return throw handleEvent"),
  python: words("read write readline close flush keys fileno send throw"),
  ruby: words("to_s to_str to_a to_ary to_h to_hash to_proc inspect each call hash eql? coerce method_missing"),
  go: words(`String GoString Error Unwrap Is As Format Read Write Close Seek ReadFrom WriteTo Len Less Swap Push Pop ServeHTTP
    RoundTrip Scan Value Set MarshalJSON UnmarshalJSON MarshalText UnmarshalText MarshalYAML UnmarshalYAML MarshalXML UnmarshalXML`),
  java: words("toString equals hashCode finalize apply unapply readObject writeObject readResolve"),
  csharp: words("ToString Equals GetHashCode Dispose GetEnumerator GetAwaiter Deconstruct"),
  swift: words("deinit subscript callAsFunction description"),
  c: words("begin end"),
};
const SPECIAL_NAME: RegExp = /^(?:__\w+__|~\w+|operator\b.*|\[.*\]|[^\p{L}\p{N}_]+)$/u;
const PROPERTY: RegExp = /^\s*(?:@[\w.]*(?:property|\.setter|\.deleter)\b|(?:\w+\s+)*[gs]et\s+\w+\s*\()/m;
const OVERRIDE: RegExp = /@Override\b|\boverride\b/;
/** Decorators that neither hand a function to anyone nor call it. */
const PLAIN_DECORATOR: RegExp =
  /^@(?:[\w.]+\.)?(?:staticmethod|classmethod|abstractmethod|overload|override|Override|wraps|Deprecated|Suppress\w*|\w*cache|contextmanager|Nullable|No[nt]Null)\b/;
/** A look-up in one's own object or module, by a name that no string begins. */
const OWN_MEMBER: RegExp = /^getattr\(\s*(?:self|cls|type\(self\)|self\.__class__)\s*,\s*(?![a-z]?["'])\w/;
const OWN_GLOBAL: RegExp = /^globals\(\)(?:\[|\.get\()\s*(?![a-z]?["'])\w/;
/** The nearest few are enough to show that a name need not be written. */
const MAX_LOOK_UPS: number = 3;
const MAX_HEADER_LINES: number = 50;

export interface Unnamed {
  /** Completes "It …". */
  readonly reason: string;
  /** Without this, it is only known that the library could call it. */
  readonly isCertain: boolean;
}

/** Why no list of a symbol's uses can be complete, if none can. */
export function unnamedUse({ graph, linesOf }: Project, symbol: GraphSymbol): Unnamed | undefined {
  const { id, kind, name, file, startLine, line, language } = symbol;
  const certain = (reason: string): Unnamed => ({ reason, isCertain: true });
  if (!isCallableKind(kind)) return undefined;
  if (kind === "constructor" || /^__(?:init|new)__$/.test(name)) return certain("is a constructor");
  if (symbol.isTestCase) return { reason: "is a test that a runner calls", isCertain: false };
  const conventions = conventionsOf(language);
  const header = linesOf(file).slice(Math.max(startLine, line - MAX_HEADER_LINES) - 1, line);
  const isMetamethod = conventions.hasMetamethods && name.startsWith("__");
  if (SPECIAL_NAME.test(name) || isMetamethod || /\boperator\s+fun\b|\bimplicit\s/.test(header.join(" ")))
    return certain("is an operator or special method");
  if (kind === "method" && PROPERTY.test(header.join("\n"))) return certain("is a property");
  const mayOverride = kind === "method" && !/\b(?:private|static)\b/.test(header.at(-1) ?? "");
  if (mayOverride && graph.foreignBases(id).length > 0) {
    const body = linesOf(file).slice(line, symbol.endLine).join("\n");
    const callsBase =
      body.includes(`super().${name}(`) ||
      body.includes(`super.${name}(`) ||
      (conventions.bareSuper && /\bsuper\b/.test(body));
    const isMarked = OVERRIDE.test(header.join(" ")) || conventions.hasTraitBlocks || callsBase;
    if (isMarked && graph.reachedThrough(id).length === 0) return certain("overrides a library's method");
    return { reason: "may override a library's method", isCertain: false };
  }
  if (kind === "method" && PROTOCOL_METHODS[familyOf(language)]?.has(name))
    return { reason: "has a name that the language or its library calls", isCertain: false };
  const decorator = header
    .map((text) => /^\s*(@[\w.]+|#\[[\w:\\]+)/.exec(text)?.[1])
    .find((each) => each && !PLAIN_DECORATOR.test(each) && !/^#\[(?:inline|cfg|allow|must_use|doc)/.test(each));
  return decorator ? { reason: `is marked ${decorator.replace(/^#.*/, "$&]")}`, isCertain: false } : undefined;
}

/** Strings from which its name may be put together, as `"visit_" + kind` and `f"{action}_view"` do. */
export function composedUses({ graph, filesWithClue, linesOf }: Project, symbol: GraphSymbol): Possible[] {
  const { name, kind, language } = symbol;
  if ((kind !== "method" && kind !== "function") || !conventionsOf(language).isDynamic) return [];
  const joints = [...name.matchAll(/(?<=[^_])_(?=[^_])/g)].map(({ index }) => index);
  const parts = joints.flatMap((joint): [string, RegExp, RegExp][] => [
    [name.slice(0, joint + 1), /["'`]$/, /^(?:[#$]?\{|%s|["']\s*[+.])/],
    [name.slice(joint), /(?:\}|[+.]\s*["'])$/, /^["'`]/],
    // The letter of `%s` is part of the word.
    [`s${name.slice(joint)}`, /%$/, /^["'`]/],
  ]);
  return parts.flatMap(([part, lead, tail]) =>
    filesWithClue(part)
      .filter((file) => graph.languageOf(file) === language)
      .flatMap((file) =>
        occurrencesIn(linesOf(file), part).flatMap(({ line, text, columns: [column] }) => {
          const [before, after] = textAround(text, column!, part.length);
          if (!lead.test(before) || !tail.test(after)) return [];
          // A template for private names, such as `"_%s_changed"`, is seldom one for anything else.
          const isPrivate =
            name.startsWith("_") && /["'`]_(?:%|[#$]?\{[\w.]*\}|["']\s*\+[\w.\s]+\+\s*["'])$/.test(before);
          const isLookUp = isPrivate || /attr\b|send\b|method\b|\[/.test(before);
          if (!isLookUp && file !== symbol.file) return [];
          const from = graph.symbolAt(file, line)?.id ?? file;
          return { file, line, column: column!, from, likelihood: isLookUp ? 0.3 : 0.15 };
        }),
      ),
  );
}

/** Where its class, a base of that, or its module looks up a name that is wholly computed, as `getattr(self, kind)` does. */
export function computedUses(project: Project, symbol: GraphSymbol): Possible[] {
  const { graph, linesOf } = project;
  const { id, name, kind, file, language, isTestCase } = symbol;
  if (!isCallableKind(kind) || !conventionsOf(language).isDuckTyped || isTestCase || SPECIAL_NAME.test(name)) return [];
  const owner = ownerOf(project, symbol);
  const [word, lookUp] = owner ? ["getattr", OWN_MEMBER] : ["globals", OWN_GLOBAL];
  const scopes = owner
    ? [...relatives([owner.id], basesIn(graph))].flatMap((type) => graph.symbol(type) ?? [])
    : id === `${file}#${name}`
      ? [{ file, line: 1, endLine: Infinity }]
      : [];
  const uses = scopes.flatMap(({ file, line: first, endLine }) => {
    const lines = linesOf(file).slice(first - 1, endLine);
    return occurrencesIn(lines, word).flatMap(({ line: row, text, columns }) => {
      const column = columns.find((at) => lookUp.test(text.slice(at) + (lines[row] ?? "")));
      if (column === undefined) return [];
      const line = first + row - 1;
      return { file, line, column, from: graph.symbolAt(file, line)?.id ?? file, likelihood: 0.1 };
    });
  });
  return uses.slice(0, MAX_LOOK_UPS);
}
