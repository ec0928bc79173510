// Follows mounts upwards, from a route to the root of its application.
import { isTestPath } from "../../syntax/test-path.ts";
import { CONSTANT, joinPaths, PLACEHOLDER, ROUTES_SPACE, type RouteEntry } from "../../syntax/usage/routes/table.ts";
import { Entries, Symbols, Tables, Terms } from "../../syntax/usage/summary.ts";
import { NIL_TERM, Op } from "../../syntax/usage/terms.ts";
import type { GraphFile, Place } from "../file.ts";
import { Key } from "../keys.ts";
import type { Evaluator } from "../resolve/evaluator.ts";
import type { Value } from "../resolve/values.ts";

/** An entry of a file's table of routes. */
interface Row {
  readonly entry: RouteEntry;
  readonly file: GraphFile;
  readonly subject: number;
  readonly text: string;
  readonly above: number;
  readonly around: number;
}

export interface FullRoute extends Place {
  readonly method: string;
  /** One for each way in which its router is mounted. */
  readonly paths: readonly string[];
  /** The name by which code asks for its URL. */
  readonly name: string;
}

const FAMILIES = ["javascript", "python", "go", "java", "ruby"];
const MAX_PATHS = 8;
const MAX_DEPTH = 32;

export function filesWith(evaluator: Evaluator, entry: string): GraphFile[] {
  return FAMILIES.flatMap((family) => evaluator.view.offering(Key.spaceMember(family, ROUTES_SPACE, entry)));
}

function termsOf({ summary }: GraphFile, entry: string): number[] {
  const table = Array.from({ length: summary.count(Tables.space) }, (_, table) => table)
    .filter((table) => summary.isShared(table))
    .find((shared) => summary.spaceOf(shared) === ROUTES_SPACE);
  return table === undefined ? [] : summary.entriesNamed(table, entry).map((row) => summary.get(Entries.term, row));
}

/** Fills in the constants of other files, where all of a name agree. */
export function withConstants(evaluator: Evaluator, { family }: GraphFile, path: string): string {
  return path.replace(PLACEHOLDER, (whole, name: string) => {
    const values = evaluator.view
      .offering(Key.spaceMember(family, ROUTES_SPACE, CONSTANT + name))
      .flatMap((file) => termsOf(file, CONSTANT + name).map((term) => file.summary.getString(Terms.a, term)));
    // A short name in lower case is likelier a local variable.
    return new Set(values).size === 1 && (whole === path || /[A-Z_]/.test(name)) ? values[0]! : whole;
  });
}

export class Prefixes {
  private readonly evaluator: Evaluator;
  /** By the key of a router, function or file. */
  private readonly routers = new Map<string, Row>();
  private readonly mounts = new Map<string, Row[]>();
  private readonly known = new Map<string, readonly string[]>();

  constructor(evaluator: Evaluator) {
    this.evaluator = evaluator;
    for (const row of this.rows("router")) {
      const { summary } = row.file;
      this.routers.set(`${summary.get(Terms.a, summary.get(Terms.a, row.subject))} ${row.file.path}`, row);
    }
    for (const row of [...this.rows("mount"), ...this.rows("remount")]) {
      const key = this.keyOf(row.file, row.subject);
      // A test may mount the application anywhere.
      if (key === undefined || (isTestPath(row.file.path) && !key.includes(row.file.path))) continue;
      this.mounts.set(key, [...(this.mounts.get(key) ?? []), row].slice(0, MAX_PATHS));
    }
  }

  routes(): FullRoute[] {
    return this.rows("route").map((row) => {
      const { file, subject, text } = row;
      const symbol = file.summary.get(Terms.a, subject);
      const [, method = "", written = ""] = /^(\S+) (.*)$/s.exec(file.summary.getString(Symbols.name, symbol))!;
      // Only a path that was written as `/` ends its prefix with one.
      const own = written === "/" && !(text.startsWith("/") && file.conventions.routesKeepSlash) ? "" : written;
      const paths = this.above(row, 0).map((prefix) => joinPaths(prefix, withConstants(this.evaluator, file, own)));
      return { file, symbol, method, paths: [...new Set(paths)], name: text.replace(/^\//, "") };
    });
  }

  private rows(entry: RouteEntry): Row[] {
    const { evaluator } = this;
    return filesWith(evaluator, entry).flatMap((file) =>
      termsOf(file, entry).map((term) => {
        const items = evaluator.items(evaluator.frameOf(file), file.summary.get(Terms.a, term));
        const [subject = 0, text = 0, above = 0, around = 0] = items;
        return { entry, file, subject, above, around, text: file.summary.getString(Terms.a, text) };
      }),
    );
  }

  /** The prefixes of what a row is below. A function or file stands in for a router that is not known. */
  private above({ file, above, around }: Row, depth: number): readonly string[] {
    const key = [this.keyOf(file, above), this.keyOf(file, around), file.path].find(
      (candidate) => candidate !== undefined && (this.routers.has(candidate) || this.mounts.has(candidate)),
    );
    if (key === undefined || depth > MAX_DEPTH) return [""];
    if (!this.known.has(key)) {
      // A router may be mounted in the very function that stands in for it.
      this.known.set(key, [""]);
      this.known.set(key, [...new Set(this.prefixesOf(key, depth + 1))].slice(0, MAX_PATHS));
    }
    return this.known.get(key)!;
  }

  private prefixesOf(key: string, depth: number): string[] {
    const router = this.routers.get(key);
    const textOf = (row: Row | undefined): string => (row ? withConstants(this.evaluator, row.file, row.text) : "");
    const mounts = this.mounts.get(key);
    // A group keeps its place below its receiver, whatever it is passed to.
    if (!mounts || (router && router.above > NIL_TERM))
      return this.above(router!, depth).map((prefix) => joined(prefix, textOf(router)));
    return mounts.flatMap((mount) =>
      this.above(mount, depth).map((prefix) =>
        joined(prefix, textOf(mount), mount.entry === "mount" ? textOf(router) : ""),
      ),
    );
  }

  private keyOf(file: GraphFile, term: number): string | undefined {
    const { evaluator } = this;
    const { summary } = file;
    if (term <= NIL_TERM) return undefined;
    if (summary.get(Terms.op, term) === Op.library) return summary.getString(Terms.a, term);
    if (summary.get(Terms.op, term) === Op.parameter) {
      const callee = this.keyOf(file, summary.get(Terms.a, term));
      return callee && `${callee} ${summary.get(Terms.b, term)}`;
    }
    evaluator.nextSite();
    const value = evaluator.wholeModule(evaluator.evaluate(evaluator.frameOf(file), term));
    const router = this.routerIn(evaluator.open(value));
    if (router === undefined && value.is === "symbol") return value.file.idOf(value.symbol);
    return router ?? (value.is === "module" ? value.file?.path : undefined);
  }

  private routerIn(value: Value): string | undefined {
    if (value.is === "either" || value.is === "both")
      return value.parts.map((part) => this.routerIn(part)).find(Boolean);
    const key = value.is === "table" ? `${value.table} ${value.file.path}` : "";
    return this.routers.has(key) ? key : undefined;
  }
}

function joined(...parts: string[]): string {
  return parts.some(Boolean) ? joinPaths(...parts) : "";
}
