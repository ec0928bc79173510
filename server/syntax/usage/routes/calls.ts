// Routes, routers and mounts that are set up by calls, as a row of `frameworks.ts` describes them.

import { NONE, type Node } from "../../tree/flat-tree.ts";
import {
  type Expression,
  instance,
  member,
  moduleAt,
  NIL,
  optional,
  parameter,
  symbolValue,
  UNKNOWN,
} from "../expression.ts";
import { mention } from "../narrowing.ts";
import { Table } from "../scope.ts";
import { Op } from "../terms.ts";
import { typeName, type Walker } from "../walker.ts";
import { ALL_CONTROLLERS } from "./annotations.ts";
import { CALL, type Call, callAt, FUNCTION, MEMBER, optionOf } from "./call.ts";
import type { Framework } from "./frameworks.ts";
import { methodsIn, withoutRegex } from "./path-text.ts";
import { newRouter, type Routes } from "./routes.ts";
import { ANY_METHOD } from "./table.ts";

const ROUTER_NAME = /(?:\b(?:app|r|e|http|fastify)|[rR]outer|[rR]outes?|[mM]ux|App)$/;
const ROUTER_TYPE = /^(?:I?Router|IRoutes|RouterGroup|Engine|(?:Serve)?Mux|Group|Echo)$/;
/** The methods of a class that serves requests, in Django, its REST framework and Flask. */
const VIEW_METHODS = "get post put patch delete list create retrieve update partial_update destroy".split(" ");
const MAX_CHAIN = 16;
const MAX_NAME_LENGTH = 60;

export class RouteCalls {
  private readonly w: Walker;
  private readonly routes: Routes;
  private readonly framework: Framework;
  /** What each call has given, and for those that give a router, which. */
  private readonly results = new Map<Node, Expression>();
  private readonly chained = new Map<Node, Expression>();
  private readonly made = new Set<Expression>();
  /** The router of the list or callback that is being read. */
  private current: Expression | undefined;
  /** Where the sites of the call that has just been read begin. */
  private firstSite = 0;

  constructor(w: Walker, routes: Routes, framework: Framework) {
    this.w = w;
    this.routes = routes;
    this.framework = framework;
  }

  /** `read` reads the call as usual. */
  call(call: Call, read: () => Expression): Expression {
    const { w, framework } = this;
    const { node, name, receiver, values } = call;
    const isGroup = receiver !== NONE && framework.groups?.has(name) === true;
    const isRouter = isGroup || (name !== "" && this.makesRouter(call.callee));
    const firstSite = w.sites.length;
    const result = isRouter ? this.router(call, isGroup, read) : read();
    this.results.set(node, result);
    this.firstSite = firstSite;
    if (isRouter) return result;
    const isRoute = framework.routes.has(name) && this.route(call);
    if (receiver && (isRoute || framework.chains?.has(name))) {
      const router = this.knownRouter(receiver);
      if (router) this.chained.set(node, router);
      return router && this.made.has(router) && !isRoute ? router : result;
    }
    if (framework.mounts?.has(name) || framework.remounts?.has(name)) this.mount(call);
    else if (name === "setGlobalPrefix") this.link("mount", ALL_CONTROLLERS, values[0] ?? NONE, NIL, node);
    else if (framework.passesRouters && !isRoute) {
      for (const [index, value] of values.entries()) {
        const router = this.knownRouter(value);
        if (router) this.link("mount", parameter(this.valueAt(call.callee), index), NONE, router, node);
      }
    }
    return result;
  }

  /** Django's lists of `path(…)`. */
  list(node: Node, read: () => Expression): Expression {
    const { tree } = this.w;
    const first = tree.first(node);
    if (!this.framework.listsRoutes || !CALL.test(tree.type(first))) return read();
    if (!this.framework.routes.has(callAt(tree, first).name)) return read();
    const router = this.make(read, true);
    this.results.set(node, router);
    this.link("router", router, NONE, NIL, node);
    return router;
  }

  /** `@router.get("/path")` on a function or class, once that has been read. */
  decorator(call: Call, handler: Node): void {
    const symbol = this.w.symbolAt(handler);
    const path = call.values[0] ?? optionOf(call, "path", "rule");
    if (!symbol || !call.receiver || !path || !this.framework.routes.has(call.name) || this.framework.listsRoutes)
      return;
    const text = this.pathOf(path);
    // `@mock.patch("module.name")` is no route.
    if (!/^(?:\/|$)/.test(text) && !(text.startsWith("$") && call.name !== "patch")) return;
    this.routes.route({
      methods: this.methodsOf(call),
      path: text,
      start: this.w.tree.start(call.node),
      handlers: [symbolValue(symbol)],
      router: this.routerAt(call.receiver),
      name: symbol.name,
    });
  }

  private makesRouter(callee: Node): boolean {
    const { tree } = this.w;
    return (
      tree.end(callee) - tree.start(callee) < MAX_NAME_LENGTH &&
      this.framework.routers?.test(tree.text(callee)) === true
    );
  }

  private make(read: () => Expression, isCurrent: boolean): Expression {
    const table = new Table();
    const [router, outer] = [newRouter(table), this.current];
    this.made.add(router);
    if (isCurrent) this.current = router;
    table.bases.push(read());
    this.current = outer;
    return router;
  }

  private router(call: Call, isGroup: boolean, read: () => Expression): Expression {
    const { node, receiver, values } = call;
    const { tree } = this.w;
    const [path = NONE, child = NONE] = values;
    const isPrefixed = this.isPath(path);
    const hasCallback = isGroup && FUNCTION.test(tree.type(values.at(-1) ?? NONE));
    if (isGroup && !isPrefixed && !hasCallback) return read();
    const router = this.make(read, hasCallback);
    this.chained.set(node, router);
    const prefix = isGroup ? (isPrefixed ? path : NONE) : optionOf(call, "prefix", "url_prefix");
    this.link("router", router, prefix, isGroup ? this.routerAt(receiver) : NIL, node);
    // gin's further arguments are middleware, and chi's is a function that adds routes.
    if (isGroup && child && !hasCallback && call.name !== "Group")
      this.link("mount", this.valueAt(child), NONE, router, node);
    return router;
  }

  private mount(call: Call): void {
    const [first = NONE] = call.values;
    const prefix =
      optionOf(call, "prefix", "url_prefix") || (call.values.length > 1 && this.isPath(first) ? first : NONE);
    const entry = prefix && this.framework.remounts?.has(call.name) ? "remount" : "mount";
    for (const child of call.values) if (child !== prefix) this.mountChild(entry, child, prefix, call);
  }

  private mountChild(entry: "mount" | "remount", child: Node, prefix: Node, { receiver, node }: Call): void {
    const { tree } = this.w;
    const above = this.routerAt(receiver);
    this.link(entry, this.valueAt(child), prefix, above, node);
    // What a function returns has that function's routes.
    if (CALL.test(tree.type(child))) this.link(entry, this.valueAt(tree.first(child)), prefix, above, node);
  }

  /** Says whether the call was a route. */
  private route(call: Call): boolean {
    const { tree } = this.w;
    const { node, name, receiver } = call;
    const startsWithMethod = /^(?:"[A-Z]+"|http\.Method\w+)$/.test(tree.text(call.values[0] ?? NONE));
    const values = call.values.slice(startsWithMethod ? 1 : 0);
    if (name === "add_resource") values.reverse();
    const pathNode = this.isPath(values[0] ?? NONE) ? values.shift()! : NONE;
    const handlers = [...values, optionOf(call, "view", "view_func", "endpoint")].filter(
      (value) => value && !/string|^(?:object|none|nil|number)$/.test(tree.type(value)),
    );
    const last = handlers.at(-1);
    if (!last || !this.isRouting(call, pathNode, last)) return false;
    const [, method, path = ""] = /^(?:([A-Z]+) +)?(.*)$/s.exec(this.pathOf(pathNode, name))!;
    if (CALL.test(tree.type(last)) && callAt(tree, last).name === "include") {
      this.include(callAt(tree, last), path);
      return true;
    }
    const served = handlers.flatMap((handler) => this.callHandler(handler, handler === last, name));
    this.routes.route({
      methods: method ? [method] : this.methodsOf(call, served.length > 0),
      path: name === "register" ? `${path}/{*action}` : path,
      start: tree.start(call.list),
      end: tree.end(node),
      inside: this.w.sites.slice(this.firstSite).filter(({ offset }) => offset >= tree.start(call.list)),
      handlers: served,
      router: this.routerAt(receiver),
      name: this.pathOf(optionOf(call, "name", "basename")) + (name === "register" ? "-" : ""),
    });
    return true;
  }

  /** `client.post("/users", user)` looks much the same as a route. */
  private isRouting({ name, receiver }: Call, path: Node, handler: Node): boolean {
    const { tree } = this.w;
    if (this.framework.listsRoutes)
      return path !== NONE && (name === "register" ? !!this.knownRouter(receiver) : !receiver);
    if (!path) return this.chained.has(receiver);
    const text = this.pathOf(path);
    if (this.knownRouter(receiver))
      return /^(?:[A-Z]+ +)?(?:[/*$:]|$)/.test(text) || this.framework.passesRouters === true;
    if (!receiver || !/^(?:[A-Z]+ +)?(?:\$\{\w*\})?[/*]/.test(text)) return false;
    if (/^(?:Handle(?:Func)?|[A-Z]+|add_\w+)$/.test(name)) return true;
    const written = tree.text(receiver);
    const takesRequest = /^(?:async )?(?:function ?\w*)?\(_?(?:req|request|ctx)\b/.test(
      tree.text(handler).slice(0, 40),
    );
    return takesRequest || (written !== "http" && ROUTER_NAME.test(written));
  }

  /** Django's `path("prefix/", include(…))`. */
  private include({ node, values: [argument = NONE] }: Call, prefix: string): void {
    const { tree } = this.w;
    const included = tree.type(argument) === "tuple" ? tree.first(argument) : argument;
    const isModule = tree.type(included) === "string";
    const named = tree.text(tree.last(included)) === "urls" ? [tree.first(included), included] : [included];
    for (const child of isModule ? [moduleAt(this.pathOf(included))] : named.map((part) => this.valueAt(part)))
      this.routes.link("mount", child, prefix, this.current ?? NIL, tree.start(node));
  }

  /** Makes a call of the reference to a handler. Gives the methods of one that is a class. */
  private callHandler(handler: Node, isLast: boolean, verb: string, depth = 0): Expression[] {
    const { tree, sites } = this.w;
    const inner = isLast && depth < MAX_CHAIN && CALL.test(tree.type(handler)) ? callAt(tree, handler) : undefined;
    const view = inner?.name === "as_view" ? inner.receiver : /^(?:register|add_resource)$/.test(verb) && handler;
    if (view) {
      const type = this.valueAt(view);
      return [type, ...VIEW_METHODS.map((name) => optional(member(instance(type), name)))];
    }
    if (inner?.values.length === 1) return this.callHandler(inner.values[0]!, true, verb, depth + 1);
    const offset = tree.start(MEMBER.test(tree.type(handler)) ? tree.last(handler) : handler);
    for (let at = this.firstSite; at < sites.length && !inner; at++) {
      const site = sites[at]!;
      if (site.offset === offset && site.kind === "references") sites[at] = { ...site, kind: "calls" };
    }
    return [];
  }

  private methodsOf(call: Call, isClass = false): string[] {
    const { tree } = this.w;
    if (call.name === "websocket") return ["WEBSOCKET"];
    const end = tree.end(call.node);
    const [after = ""] = /^(?:\.\s*\w+\([^()]*\))*/.exec(tree.source.slice(end, end + 400))!;
    const places = [
      call.name,
      /^(?:"[A-Z]+"|http\.Method\w+)$/.exec(tree.text(call.values[0] ?? NONE))?.[0],
      tree.text(optionOf(call, "methods")),
      /\bMethods\([^()]*\)/.exec(this.framework.chains ? tree.text(call.receiver) + after : "")?.[0],
    ];
    const usual = isClass ? undefined : this.framework.usualMethod;
    return places.map((text) => methodsIn(text ?? "")).find(({ length }) => length > 0) ?? [usual ?? ANY_METHOD];
  }

  private link(
    entry: "router" | "mount" | "remount",
    subject: Expression,
    prefix: Node,
    above: Expression,
    node: Node,
  ): void {
    if (subject !== UNKNOWN) this.routes.link(entry, subject, this.pathOf(prefix), above, this.w.tree.start(node));
  }

  private pathOf(node: Node, verb = ""): string {
    const path = this.routes.pathAt(this.w.tree.text(node), this.w.tree.start(node));
    return /^(?:re_path|url|register)$/.test(verb) ? withoutRegex(path) : path;
  }

  private isPath(node: Node): boolean {
    const { tree } = this.w;
    const type = tree.type(node);
    if (/string|^binary_/.test(type)) return true;
    const name = type === "identifier" ? node : MEMBER.test(type) ? tree.last(node) : NONE;
    return (
      name !== NONE &&
      (/^[A-Z_\d]+$|(?:[pP]refix|[pP]ath|URL|[uU]rl)$/.test(tree.text(name)) || this.pathOf(node)[0] === "/")
    );
  }

  private routerAt(node: Node): Expression {
    return this.knownRouter(node) ?? this.current ?? this.valueAt(node);
  }

  /** The router at a node, if this file made it or says by a type that it is one. */
  private knownRouter(node: Node): Expression | undefined {
    const { w } = this;
    if (w.tree.type(node) !== "identifier") return this.chained.get(node);
    const value = w.bindingsOf(mention(w, node))[0]?.value;
    if (!value || this.made.has(value)) return value;
    const type = typeName(value);
    if (type === value || type.op !== Op.member || !ROUTER_TYPE.test(type.b as string)) return undefined;
    const around = this.routes.functionAt(w.tree.start(node));
    const [before, after] =
      around?.signature.split(new RegExp(`\\b${w.tree.text(node).replaceAll("$", "")}\\b(?=[ ,])`)) ?? [];
    const position = (before ?? "").replace(/^.*\(/, "").split(",").length - 1;
    return this.current ?? (around && after !== undefined ? parameter(symbolValue(around), position) : NIL);
  }

  /** What a name, member or call that has been read denotes. It records no site. */
  private valueAt(node: Node, depth = 0): Expression {
    const { w } = this;
    const type = w.tree.type(node);
    if (type === "identifier" || type === "this") return mention(w, node);
    if (!MEMBER.test(type) || depth > MAX_CHAIN) return this.results.get(node) ?? UNKNOWN;
    const object = this.valueAt(w.tree.first(node), depth + 1);
    return object === UNKNOWN ? object : member(object, w.tree.text(w.tree.last(node)));
  }
}
