// A workspace's routes by their full paths, and the requests of its tests.
import { ANY_METHOD, BY_NAME, joinPaths, REQUEST } from "../../syntax/usage/routes/table.ts";
import { Sites, Terms } from "../../syntax/usage/summary.ts";
import { Op } from "../../syntax/usage/terms.ts";
import type { GraphFile, Place } from "../file.ts";
import type { Edge } from "../model.ts";
import type { Evaluator } from "../resolve/evaluator.ts";
import { type Pattern, patternOf, shapeOf, urlOf } from "./patterns.ts";
import { type FullRoute, filesWith, Prefixes, withConstants } from "./prefixes.ts";

interface Route extends FullRoute {
  patterns?: readonly Pattern[];
}

interface Request {
  readonly file: GraphFile;
  readonly site: number;
  readonly method: string;
  readonly url: string;
  takers?: readonly Route[];
}

/** `GET /users`, or a path alone. */
const ROUTE_QUERY = /^(?:([A-Za-z]+) +)?(\S*\/\S*)$/;

export function isRouteQuery(text: string): boolean {
  return ROUTE_QUERY.test(text);
}

export class RouteTable {
  private readonly byId: Map<string, Route>;
  private readonly requests: readonly Request[];

  constructor(evaluator: Evaluator) {
    this.byId = new Map(new Prefixes(evaluator).routes().map((route) => [idOf(route), route]));
    this.requests = filesWith(evaluator, REQUEST).flatMap((file) => requestsOf(evaluator, file));
  }

  /** `PUT /feeds/{id}/refresh`, once for each way in which the route is mounted. */
  namesOf(id: string): string[] {
    const route = this.byId.get(id);
    return route?.paths.map((path) => `${route.method} ${path}`) ?? [];
  }

  /** The ids of the routes with this path, however it spells its parameters, or else those that take it as a URL. */
  named(query: string): string[] {
    const { path, routes } = this.asked(query);
    const same = routes.filter(({ paths }) => paths.some((other) => shapeOf(other) === shapeOf(joinPaths(path))));
    const found = same.length > 0 ? same : best(routes, urlOf(path)).filter((route) => fit(route, urlOf(path)) > 0);
    return found.map(idOf);
  }

  /** Those, and then the routes that have it as a part of their path, the shortest first. */
  search(query: string): string[] {
    const { path, routes } = this.asked(query);
    const part = shapeOf(path).toLowerCase();
    const having = routes.filter(({ paths }) => paths.some((other) => shapeOf(other).toLowerCase().includes(part)));
    return [
      ...new Set([...this.named(query), ...having.sort((a, b) => a.paths[0]!.length - b.paths[0]!.length).map(idOf)]),
    ];
  }

  requestsTo(id: string): Edge[] {
    const route = this.byId.get(id);
    if (!route) return [];
    return this.requests
      .filter((request) => takes(route, request) && this.takersOf(request).includes(route))
      .map((request) => edgeOf(request, route));
  }

  private takersOf(request: Request): readonly Route[] {
    if (request.takers) return request.takers;
    const { file, method, url } = request;
    let routes = [...this.byId.values()].filter((route) => takes(route, request));
    const prefer = (isBetter: (route: Route) => boolean): void => {
      if (routes.some(isBetter)) routes = routes.filter(isBetter);
    };
    prefer((route) => route.file === file);
    prefer((route) => route.file.family === file.family);
    if (!url.startsWith(BY_NAME)) routes = best(routes, url);
    prefer((route) => route.method === method);
    request.takers = routes;
    return routes;
  }

  private asked(query: string): { path: string; routes: Route[] } {
    const [, method, path = query] = ROUTE_QUERY.exec(query) ?? [];
    const routes = [...this.byId.values()].filter((route) => !method || allows(route, method.toUpperCase()));
    return { path, routes };
  }
}

function requestsOf(evaluator: Evaluator, file: GraphFile): Request[] {
  const { summary } = file;
  const requests: Request[] = [];
  for (let site = 0; site < summary.count(Sites.term); site++) {
    const term = summary.get(Sites.term, site);
    const text = summary.get(Terms.op, term) === Op.space ? summary.getString(Terms.a, term) : "";
    if (!text.startsWith(REQUEST)) continue;
    const [method = "", written = ""] = text.slice(REQUEST.length).split(" ");
    const url = withConstants(evaluator, file, written);
    if (/[/@]/.test(url)) requests.push({ file, site, method, url: urlOf(url) });
  }
  return requests;
}

function idOf({ file, symbol }: Place): string {
  return file.idOf(symbol);
}

function allows(route: Route, method: string): boolean {
  return route.method === method || route.method === ANY_METHOD;
}

/** A route that a test sets up is only that test's. A name that ends in `-` is that of a set of routes. */
function takes(route: Route, { file, method, url }: Request): boolean {
  if (!allows(route, method) || (route.file !== file && route.file.summary.is("testCode", route.symbol))) return false;
  if (!url.startsWith(BY_NAME)) return fit(route, url) >= 0;
  return route.name.endsWith("-") ? url.startsWith(route.name, 1) : url.slice(1) === route.name;
}

/** How much of a URL a route spells, or -1 if it does not take it. */
function fit(route: Route, url: string): number {
  route.patterns ??= route.paths.map(patternOf);
  return Math.max(...route.patterns.map(({ regex, spelled }) => (regex.test(url) ? spelled : -1)));
}

function best(routes: readonly Route[], url: string): Route[] {
  const most = routes.reduce((highest, route) => Math.max(highest, fit(route, url)), 0);
  return routes.filter((route) => fit(route, url) === most);
}

function edgeOf({ file, site }: Request, route: Route): Edge {
  const from = file.idOf(file.summary.get(Sites.from, site) - 1);
  const line = file.summary.get(Sites.line, site);
  return { from, to: idOf(route), kind: "calls", resolution: "inferred", file: file.path, line };
}
