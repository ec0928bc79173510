// Adds the reading of routes to a language's rules.
import { isTestPath } from "../../test-path.ts";
import type { Node } from "../../tree/flat-tree.ts";
import { type Expression, UNKNOWN } from "../expression.ts";
import type { Rule, UsageRules, Walker } from "../walker.ts";
import { NEST, readControllers, SPRING } from "./annotations.ts";
import { CALL, callAt } from "./call.ts";
import { RouteCalls } from "./calls.ts";
import { FRAMEWORKS } from "./frameworks.ts";
import { readRailsRoutes } from "./rails.ts";
import { MAY_REQUEST, readRequest } from "./requests.ts";
import { Routes } from "./routes.ts";

interface RouteState {
  readonly routes: Routes;
  readonly calls: RouteCalls | undefined;
  readonly isTest: boolean;
}

type Hook = (w: Walker, node: Node, reading: RouteState, read: () => Expression) => Expression;

/** The routes that need no scopes, and so are read before the rest. */
const DECLARED: Readonly<Record<string, (w: Walker, routes: Routes) => void>> = {
  javascript: (w, routes) => readControllers(w, routes, NEST),
  java: (w, routes) => readControllers(w, routes, SPRING),
  ruby: readRailsRoutes,
};

/** Only of the files whose calls may matter. */
const readings = new WeakMap<Walker, RouteState>();

const onCall: Hook = (w, node, { routes, calls, isTest }, read) => {
  const call = callAt(w.tree, node);
  const result = calls ? calls.call(call, read) : read();
  if (isTest) readRequest(w, routes, call);
  return result;
};

const HOOKS: Readonly<Record<string, Hook>> = {
  list: (_, node, { calls }, read) => (calls ? calls.list(node, read) : read()),
  decorated_definition: ({ tree }, node, { calls }, read) => {
    const result = read();
    for (const decorator of tree.all(node, "decorator").map((child) => tree.first(child))) {
      if (CALL.test(tree.type(decorator)))
        calls?.decorator(callAt(tree, decorator), tree.child(tree.last(node), "name"));
    }
    return result;
  },
};

export function withRoutes(family: string, rules: UsageRules): UsageRules {
  const hooked = Object.entries(rules.values).map(([type, rule]): [string, Rule] => {
    const hook = CALL.test(type) ? onCall : HOOKS[type];
    if (!hook) return [type, rule];
    return [
      type,
      (w, node) => {
        const reading = readings.get(w);
        return reading ? hook(w, node, reading, () => rule(w, node) ?? UNKNOWN) : rule(w, node);
      },
    ];
  });
  const begin = (w: Walker): void => {
    rules.begin?.(w);
    const routes = new Routes(w);
    DECLARED[family]?.(w, routes);
    const framework = FRAMEWORKS[family]?.find(({ sign }) => w.has(sign));
    const isTest = isTestPath(w.source.path) && w.has(MAY_REQUEST);
    if (framework || isTest) routes.notePaths();
    if (framework || isTest)
      readings.set(w, { routes, calls: framework && new RouteCalls(w, routes, framework), isTest });
  };
  return { ...rules, begin, values: Object.fromEntries(hooked) };
}
