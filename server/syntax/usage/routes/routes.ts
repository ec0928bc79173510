// Notes down one file's routes, routers, mounts and requests.
import { type Expression, instance, library, NIL, space, symbolValue, tableValue, tuple } from "../expression.ts";
import type { Recorder, Site } from "../recorder.ts";
import { addBinding, Table } from "../scope.ts";
import { FoundSymbol, isCallableKind } from "../symbols.ts";
import { pathIn } from "./path-text.ts";
import { CONSTANT, joinPaths, PLACEHOLDER, REQUEST, ROUTES_SPACE, type RouteEntry } from "./table.ts";

export interface Route {
  readonly methods: readonly string[];
  readonly path: string;
  readonly start: number;
  /** Given where its handlers are written inside it, with their sites. */
  readonly end?: number;
  readonly inside?: readonly Site[];
  /** What it calls besides. */
  readonly handlers?: readonly Expression[];
  readonly router?: Expression;
  /** The name by which code asks for its URL. */
  readonly name?: string | undefined;
}

interface Assignment {
  readonly at: number;
  readonly path: string;
  /** The function that it is a variable of. */
  readonly within: FoundSymbol | undefined;
}

const ASSIGNED_PATH = /(?:= ?|return )(?=f?["'`][/{$]|""|''|reverse\(|fmt\.Sprintf\("\/|\w+ ?\+ ?["']\/)/g;
const ASSIGNED_NAME = /\b(\w+)(?: ?: ?\w+| string)? *:?$/;
const MAX_NAME_LENGTH = 80;
const MAX_PATH_LENGTH = 320;

export class Routes {
  private readonly recorder: Recorder;
  private table: Table | undefined;
  private functions: FoundSymbol[] | undefined;
  /** By name, the paths that the file assigns to it, or that a function of that name returns. */
  private readonly assigned = new Map<string, Assignment[]>();

  constructor(recorder: Recorder) {
    this.recorder = recorder;
    const { text } = recorder.source;
    for (const { 0: sign, index: at } of text.matchAll(ASSIGNED_PATH)) {
      const name =
        sign === "return "
          ? this.functionAt(at)?.name
          : ASSIGNED_NAME.exec(text.slice(Math.max(0, at - MAX_NAME_LENGTH), at))?.[1];
      if (!name) continue;
      const path = this.pathAt(text.slice(at + sign.length, at + MAX_PATH_LENGTH).split("\n")[0]!, at);
      if (!this.assigned.has(name)) this.assigned.set(name, []);
      const isMember = sign === "return " || /[.@]\w+\W*$/.test(text.slice(Math.max(0, at - MAX_NAME_LENGTH), at));
      this.assigned.get(name)!.push({ at, path, within: isMember ? undefined : this.functionAt(at) });
    }
    for (const [name, [first, second]] of this.assigned)
      if (!second && !first!.within && /^\/[\w/.${}-]*$/.test(first!.path))
        this.note(CONSTANT + name, library(first!.path));
  }

  notePaths(): void {
    for (const [name, all] of this.assigned) for (const { at, path } of all) this.recorder.dependsOn(at, name, path);
  }

  /** The path that an expression spells, with what the file has last assigned to the names in it. */
  pathAt(expression: string, offset: number): string {
    return pathIn(expression)
      .replace(PLACEHOLDER, (whole, name: string, position: number) => {
        const all = this.assigned
          .get(name)
          ?.filter(({ within }) => !within || (within.start <= offset && offset < within.end));
        const path = (all?.findLast(({ at }) => at < offset) ?? all?.[0])?.path ?? whole;
        // A base path that is empty unless it is configured.
        return position === 0 && path.startsWith("$") && all?.[0]?.path === "" ? "" : path || (position ? whole : "");
      })
      .slice(0, MAX_PATH_LENGTH);
  }

  /** One symbol for each method. */
  route({ methods, path, start, end = start, inside = [], handlers = [], router = NIL, name = "" }: Route): void {
    const { sites, symbols } = this.recorder;
    for (const [index, method] of methods.entries()) {
      const title = `${method} ${joinPaths(path)}`;
      const holder = new FoundSymbol({ kind: "route", name: title, signature: title }, start, start, end);
      holder.bound = true;
      symbols.push(holder);
      // What is written inside them all falls to the last.
      if (index < methods.length - 1) for (const site of inside) sites.push({ ...site, holder });
      for (const target of handlers) sites.push({ kind: "calls", offset: start, target, holder });
      this.link("route", symbolValue(holder), path === "/" ? `/${name}` : name, router, start);
    }
  }

  link(entry: RouteEntry, subject: Expression, text: string, above: Expression, offset: number): void {
    const around = this.functionAt(offset);
    this.note(entry, tuple([subject, library(text), above, around ? symbolValue(around) : NIL]));
  }

  request(method: string, url: string, offset: number): void {
    if (!this.table?.members.has(REQUEST)) this.note(REQUEST, NIL);
    this.recorder.site("calls", offset, space(`${REQUEST}${method} ${url}`));
  }

  functionAt(offset: number): FoundSymbol | undefined {
    this.functions ??= this.recorder.symbols.filter(({ kind }) => isCallableKind(kind));
    return this.functions.findLast(({ start, end, dropped }) => start <= offset && offset < end && !dropped);
  }

  private note(name: string, value: Expression): void {
    this.table ??= this.recorder.share(new Table(), ROUTES_SPACE);
    addBinding(this.table.members, name, { value, role: "import" });
  }
}

/** A value that is told from every other. It has the members of what its table's bases come to be. */
export function newRouter(table: Table): Expression {
  return instance(tableValue(table));
}
