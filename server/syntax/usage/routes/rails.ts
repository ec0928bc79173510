// The routes that Rails draws. Their prefixes are all in the blocks around them.
import { pascalCase } from "../../embedded/statements.ts";
import { NONE, type Node } from "../../tree/flat-tree.ts";
import { instance, likely, member, optional, space } from "../expression.ts";
import { path as members } from "../recorder.ts";
import type { Walker } from "../walker.ts";
import { type Call, callAt, optionOf } from "./call.ts";
import { methodsIn } from "./path-text.ts";
import type { Routes } from "./routes.ts";
import { ANY_METHOD, joinPaths } from "./table.ts";

/** Where routes are being added. */
interface Place {
  readonly path: string;
  readonly modules: readonly string[];
  readonly controller?: string | undefined;
  /** What the names of their URL helpers start with, and what follows the action in them. */
  readonly names: readonly string[];
  readonly subject?: string | undefined;
  /** Inside a resource. */
  readonly member?: Place;
  readonly collection?: Place;
}

const ACTIONS = [
  ["index", "GET", "collection", ""],
  ["create", "POST", "collection", ""],
  ["new", "GET", "collection", "new"],
  ["edit", "GET", "member", "edit"],
  ["show", "GET", "member", ""],
  ["update", "PATCH PUT", "member", ""],
  ["destroy", "DELETE", "member", ""],
] as const;
const MAX_DEPTH = 60;

export function readRailsRoutes(w: Walker, routes: Routes): void {
  if (/(?:^|\/)config\/routes(?:\.rb$|\/)/.test(w.source.path) || w.has(/routes\.draw/))
    new Drawing(w, routes).read(w.tree.root, { path: "", modules: [], names: [] }, 0);
}

export function singular(name: string): string {
  return name.replace(/ies$/, "y").replace(/(?<=ss|x|ch|sh|us)es$|(?<!s|us)s$/, "");
}

function plural(name: string): string {
  return /(?<!s|u)s$/.test(name) ? name : `${name.replace(/(?<![aeiou])y$/, "ie").replace(/(?<=s|x|ch|sh)$/, "e")}s`;
}

class Drawing {
  private readonly w: Walker;
  private readonly routes: Routes;
  private readonly concerns = new Map<string, Node>();

  constructor(w: Walker, routes: Routes) {
    this.w = w;
    this.routes = routes;
  }

  read(node: Node, place: Place, depth: number): void {
    const { tree } = this.w;
    for (const child of depth < MAX_DEPTH ? tree.children(node) : []) {
      const inner = tree.type(child) === "call" ? this.draw(callAt(tree, child), place, depth) : [place];
      for (const within of inner) this.read(tree.child(child, "block") || child, within, depth + 1);
    }
  }

  /** The places in which the call's block is to be read. */
  private draw(call: Call, place: Place, depth: number): Place[] {
    const { name, values } = call;
    const first = this.word(values[0]);
    const option = (key: string): string | undefined => this.word(optionOf(call, key));
    const nested = (path = "", module?: string, as?: string): Place => ({
      path: joinPaths(place.path, option("path") ?? path),
      modules: [...place.modules, ...(option("module") ?? module ?? "").split("/").filter(Boolean)],
      controller: option("controller") ?? place.controller,
      names: [...place.names, option("as") ?? as ?? ""],
    });
    if (name === "namespace") return [nested(first, first, first)];
    if (name === "scope") return [{ ...place, ...nested(first) }];
    if (name === "controller") return [{ ...place, controller: first }];
    if (name === "member" || name === "collection") return [place[name] ?? place];
    if (name === "resources" || name === "resource")
      return values.flatMap((value) => this.resource(call, this.word(value), place, depth));
    if (name === "concern" || name === "concerns") {
      if (name === "concern") this.concerns.set(first ?? "", this.w.tree.child(call.node, "block"));
      else this.include(call.list, place, depth);
      return [];
    }
    if (!call.receiver && /^(?:get|post|put|patch|delete|match|root)$/.test(name)) this.verb(call, place);
    return [place];
  }

  private include(names: Node, place: Place, depth: number): void {
    for (const name of this.wordsIn(names)) this.read(this.concerns.get(name) ?? NONE, place, depth + MAX_DEPTH / 4);
  }

  private resource(call: Call, name: string | undefined, place: Place, depth: number): Place[] {
    if (!name) return [];
    const option = (key: string): string | undefined => this.word(optionOf(call, key));
    const isOne = call.name === "resource";
    const many = option("as") ?? name;
    const one = isOne ? many : singular(many);
    const collection: Place = {
      path: joinPaths(place.path, option("path") ?? name),
      modules: [...place.modules, ...(option("module")?.split("/") ?? [])],
      controller: option("controller") ?? (isOne ? plural(name) : name),
      names: place.names,
      subject: many,
    };
    const below = (key: string): string => joinPaths(collection.path, isOne ? "" : `:${key}${option("param") ?? "id"}`);
    const places = { collection, member: { ...collection, path: below(""), subject: one } };
    const [only, except] = [optionOf(call, "only"), optionOf(call, "except")];
    for (const [action, methods, on, suffix] of ACTIONS) {
      const isLeftOut = (only && !this.wordsIn(only).includes(action)) || this.wordsIn(except).includes(action);
      if (isLeftOut || (isOne && action === "index")) continue;
      const at = action === "new" ? { ...collection, subject: one } : places[on];
      this.add(call, at, methods.split(" "), suffix, `#${action}`, suffix);
    }
    const inside = {
      ...collection,
      ...places,
      path: below(`${one}_`),
      names: [...place.names, one],
      subject: undefined,
    };
    this.include(optionOf(call, "concerns"), inside, depth);
    return [inside];
  }

  private verb(call: Call, around: Place): void {
    const option = (key: string): string | undefined => this.word(optionOf(call, key));
    const on = option("on");
    const place = (on === "member" || on === "collection" ? around[on] : undefined) ?? around;
    // `get "/about" => "pages#about"`
    const [key, value] = [...call.options].find(([written]) => /^["']/.test(written)) ?? [];
    const written = this.word(call.values[0]) ?? key?.slice(1, -1);
    const isRoot = call.name === "root";
    if (written === undefined && !isRoot) return;
    const path = isRoot ? "" : (option("path") ?? written!);
    const target = optionOf(call, "to") || value || (isRoot ? call.values[0] : NONE);
    const parts = (written ?? "").split(/[:(*]/)[0]!.split("/").filter(Boolean);
    const controller = option("controller") ?? (place.controller ? "" : parts.slice(0, -1).join("/"));
    const to = target
      ? (this.word(target) ?? "#")
      : `${controller}#${option("action") ?? parts.at(-1)?.replaceAll("-", "_")}`;
    const named = methodsIn(isRoot ? "get" : `${call.name} ${this.w.tree.text(optionOf(call, "via"))}`);
    const name =
      option("as") ?? (isRoot ? "root" : /[:*]/.test(path) ? undefined : parts.join("_").replaceAll("-", "_"));
    this.add(call, place, named.length > 0 ? named : [ANY_METHOD], path, to.includes("#") ? to : `#${to}`, name);
  }

  private add({ node }: Call, place: Place, methods: string[], path: string, to: string, name?: string): void {
    const [written, action] = to.split("#");
    const controller = written || place.controller;
    const parts = [...(controller?.startsWith("/") ? [] : place.modules), ...`${controller}_controller`.split("/")];
    const type = members(space(""), parts.filter(Boolean).map(pascalCase));
    const names = place.subject ? [name, ...place.names, place.subject] : [...place.names, name];
    this.routes.route({
      methods,
      path: joinPaths(place.path, path),
      start: this.w.tree.start(node),
      // An action need not have a method, if it has a view. The controller stands for its callbacks.
      handlers: controller && action ? [optional(member(instance(type), action)), optional(likely(type))] : [],
      name: name === undefined ? undefined : names.filter(Boolean).join("_"),
    });
  }

  private word(node: Node = NONE): string | undefined {
    const { tree } = this.w;
    if (tree.type(node) === "simple_symbol") return tree.text(node).slice(1);
    return tree.type(node) === "string" ? this.routes.pathAt(tree.text(node), tree.start(node)) : undefined;
  }

  private wordsIn(node: Node): string[] {
    return this.w.tree.text(node).match(/\w+/g) ?? [];
  }
}
