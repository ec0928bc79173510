// The requests that a test makes, through whatever client: a call with a URL, and a method in its name or arguments.
import type { Walker } from "../walker.ts";
import { type Call, FUNCTION, optionOf } from "./call.ts";
import { methodsIn } from "./path-text.ts";
import type { Routes } from "./routes.ts";
import { BY_NAME } from "./table.ts";

/** What a file with a request has somewhere. */
export const MAY_REQUEST: RegExp = /["'`}]\/|["'`]http|lient\.|_(?:path|url)\b|reverse|url_\w*for/;

const VERB = /^(get|post|put|patch|delete|head|options)(?:_?json|For(?:Entity|Object)|Form)?$/i;
const GETS = /^(?:fetch|visit|goto|inject|request)$/;
const METHOD_ARGUMENT = /^(?:["'][a-z]+["']|[\w.]*Method\.?\w+)$/i;
const URL = /^(?:https?:\/\/[^/]*)?(\/\S*|\$\{\w*\}\/\S*|@[\w-]+)$/;
const MAX_POSITION = 4;

export function readRequest(w: Walker, routes: Routes, call: Call): void {
  const { tree } = w;
  const values = [...call.values.slice(0, MAX_POSITION), optionOf(call, "url", "path")].filter(Boolean);
  if (values.length === 0) return;
  const verb = VERB.exec(call.name)?.[1];
  const stated = [optionOf(call, "method"), ...values].find((value) => isMethod(w, value));
  const method = verb ?? (stated ? methodsIn(tree.text(stated))[0] : GETS.test(call.name) ? "GET" : undefined);
  // With a handler after it, a path sets up a route.
  if (!method || (verb && /^\(?(?:function ?\()?req\b/.test(tree.text(values[1] ?? 0).slice(0, 20)))) return;
  for (const value of verb ? values.slice(0, 1) : values) {
    if (FUNCTION.test(tree.type(value))) continue;
    const text = tree.text(value);
    const helper = call.receiver ? undefined : /^([a-z]\w*)_(?:path|url)$/.exec(text)?.[1];
    const path = routes.pathAt(text, tree.start(value));
    // A bare name may be a constant of another file.
    const isConstant = /^\$\{\w+\}$/.test(path) && /client/i.test(tree.text(call.receiver).slice(-40));
    const url = URL.exec(path)?.[1] ?? (helper ? BY_NAME + helper : isConstant ? path : undefined);
    // A request that is built for a unit test goes to `/` and to no router.
    if (!url || (!verb && stated && url === "/")) continue;
    routes.request(method.toUpperCase(), url.replace(/[?#].*/s, ""), tree.start(value));
    return;
  }
}

function isMethod({ tree }: Walker, node: number): boolean {
  const text = tree.end(node) - tree.start(node) < 40 ? tree.text(node) : "";
  return METHOD_ARGUMENT.test(text) && methodsIn(text).length > 0;
}
