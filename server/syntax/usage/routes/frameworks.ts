// The frameworks whose routes are set up by calls. Each field but the first lists names of functions or methods.
import { words } from "../../words.ts";

export interface Framework {
  /** What a file that uses it has somewhere. */
  readonly sign: RegExp;
  /** Make a router, perhaps with an option that is its prefix. */
  readonly routers?: RegExp;
  /** Make a router below their receiver, at a prefix. It is their result, or is given to their callback. */
  readonly groups?: ReadonlySet<string>;
  /** Give their receiver back. */
  readonly chains?: ReadonlySet<string>;
  /** Put their arguments below their receiver, at a prefix. */
  readonly mounts?: ReadonlySet<string>;
  /** The same, with a prefix that replaces the router's own. */
  readonly remounts?: ReadonlySet<string>;
  /** Add a route. Its method is the name, or else in an argument, or else `usualMethod`. */
  readonly routes: ReadonlySet<string>;
  readonly usualMethod?: string;
  /** Routes are items of a list, which is their router, and have no receiver. */
  readonly listsRoutes?: boolean;
  /** A router that is passed to a function gets that function's routes. */
  readonly passesRouters?: boolean;
}

const VERBS = "get post put patch delete head options";

const EXPRESS: Framework = {
  sign: /express|[rR]outer|\bapp\.|fastify|[hH]ono|setGlobalPrefix/,
  routers: /^(?:express|(?:express\.|require\(.express.\)\.)?Router|[fF]astify|Hono)$/,
  groups: words("route"),
  mounts: words("use register"),
  routes: words(`${VERBS} all`),
};

const FASTAPI_AND_FLASK: Framework = {
  sign: /[fF]ast[aA][pP][iI]|[fF]lask|include_router|register_blueprint|@(?<=^[ \t]*@)\w[\w.]*\.(?:route|get|post|put|patch|delete)\(/m,
  routers: /^(?:\w+\.)?(?:FastAPI|Flask|\w*APIRouter|\w*Blueprint)$/,
  mounts: words("include_router mount"),
  remounts: words("register_blueprint"),
  routes: words(`${VERBS} route api_route websocket add_api_route add_url_rule add_resource`),
  usualMethod: "GET",
};

const DJANGO: Framework = {
  sign: /django\.(?:conf\.)?urls|rest_framework(?:\.| import )routers/,
  routers: /^(?:\w+\.)?\w*(?:Default|Simple)Router$/,
  routes: words("path re_path url register"),
  listsRoutes: true,
};

/** `net/http`, chi, gin and gorilla. */
const GO: Framework = {
  sign: /"net\/http"|go-chi\/chi|gin-gonic\/gin|gorilla\/mux|labstack\/echo/,
  routers: /^(?:http\.NewServeMux|chi\.New(?:Router|Mux)|mux\.NewRouter|gin\.(?:New|Default)|echo\.New)$/,
  groups: words("Group Route PathPrefix Path"),
  chains: words("With Use Subrouter Methods Name Host StrictSlash"),
  mounts: words("Mount StripPrefix"),
  routes: words(`Handle HandleFunc Handler HandlerFunc Method MethodFunc Any
    Get Post Put Patch Delete Head Options ${VERBS.toUpperCase()}`),
  passesRouters: true,
};

export const FRAMEWORKS: Readonly<Record<string, readonly Framework[]>> = {
  javascript: [EXPRESS],
  python: [DJANGO, FASTAPI_AND_FLASK],
  go: [GO],
};
