// Controllers: classes whose annotation gives a prefix, and whose methods' annotations give routes.
import { type Expression, library, NIL, symbolValue } from "../expression.ts";
import type { Recorder } from "../recorder.ts";
import { type FoundSymbol, isCallableKind, isTypeKind } from "../symbols.ts";
import { methodsIn } from "./path-text.ts";
import type { Routes } from "./routes.ts";
import { ANY_METHOD, joinPaths } from "./table.ts";

/** Each pattern captures an annotation's name, and then its arguments. */
export interface Controllers {
  readonly sign: RegExp;
  readonly onClass: RegExp;
  readonly onMethod: RegExp;
  readonly router: Expression;
}

/** The router of Nest's controllers, which `setGlobalPrefix` mounts. */
export const ALL_CONTROLLERS: Expression = library("(controllers)");

function annotation(names: string): RegExp {
  return new RegExp(String.raw`@(${names})\b(?:\(((?:"[^"]*"|'[^']*'|[^()"']|\([^()]*\)){0,400})\))?`, "g");
}

export const NEST: Controllers = {
  sign: /@Controller\(/,
  onClass: annotation("Controller"),
  onMethod: annotation("Get|Post|Put|Patch|Delete|Head|Options|All"),
  router: ALL_CONTROLLERS,
};

export const SPRING: Controllers = {
  // A Feign client is annotated in the same way, and serves nothing.
  sign: /org\.springframework\.web\.bind|@(?:Rest)?Controller\b/,
  onClass: annotation("RequestMapping"),
  onMethod: annotation("(?:Get|Post|Put|Patch|Delete|Request)Mapping"),
  router: NIL,
};

const ONE_PATH = String.raw`(?:"[^"]*"|'[^']*'|[^,{}[\]"'=:])+`;
const PATHS = new RegExp(
  String.raw`(?:^|\b(?:value|path)\s*[=:])\s*(?:[{[]((?:${ONE_PATH},?){1}(?:"[^"]*"|'[^']*'|[^{}[\]"'=:])*)[}\]]|(${ONE_PATH})(?=[,}]|$))`,
);

export function readControllers(recorder: Recorder, routes: Routes, controllers: Controllers): void {
  const { text } = recorder.source;
  if (!recorder.has(controllers.sign) || recorder.has(/@FeignClient/)) return;
  const annotationsOf = ({ start, nameEnd }: FoundSymbol, pattern: RegExp) =>
    Array.from(text.slice(start, nameEnd).matchAll(pattern), ({ 1: name = "", 2: values = "", index }) => {
      const [, several, one = ""] = PATHS.exec(values) ?? [];
      const paths = several?.match(new RegExp(ONE_PATH, "g"))?.filter((path) => path.trim()) ?? [one];
      return { name, values, at: start + index, paths: paths.map((path) => routes.pathAt(path.trim(), start)) };
    }).filter(({ at }) => !recorder.inComment(at));
  const classes: { end: number; prefixes: string[] }[] = [];
  for (const symbol of [...recorder.symbols]) {
    while (classes.length > 0 && classes.at(-1)!.end <= symbol.start) classes.pop();
    if (isTypeKind(symbol.kind))
      classes.push({ end: symbol.end, prefixes: annotationsOf(symbol, controllers.onClass)[0]?.paths ?? [""] });
    if (!isCallableKind(symbol.kind)) continue;
    for (const { name, values, at, paths } of annotationsOf(symbol, controllers.onMethod)) {
      const named = methodsIn(`${name.replace("Mapping", "")} ${values.replace(/"[^"]*"|'[^']*'/g, "")}`);
      const methods = named.length > 0 ? named : [ANY_METHOD];
      for (const path of (classes.at(-1)?.prefixes ?? []).flatMap((prefix) =>
        paths.map((own) => joinPaths(prefix, own)),
      ))
        routes.route({ methods, path, start: at, handlers: [symbolValue(symbol)], router: controllers.router });
    }
  }
}
