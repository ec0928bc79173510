// How a summary holds what it knows of routes: as the entries of a shared table, so that the graph finds them by key.

export const ROUTES_SPACE = "(routes)";

/**
 * Each of these entries is a tuple of a subject, a text, the router above it, and the function around it.
 * The text of a `route` is the name by which code asks for its URL, and that of the others a prefix.
 * A `remount` replaces the router's own prefix, where a `mount` goes before it.
 */
export type RouteEntry = "route" | "router" | "mount" | "remount";

/** The entry of a file that has requests. Each is a site whose term is a space named like this, then `GET /url`. */
export const REQUEST = "(request) ";
/** The entry of a constant that holds a path is this, then its name. */
export const CONSTANT = "=";

export const ANY_METHOD = "ANY";
/** In a path, what is only known when the program runs: `${name}`, or `${}`. */
export const PLACEHOLDER: RegExp = /\$\{(\w*)\}/g;
/** A URL that is asked for by the name of its route is this, then the name. */
export const BY_NAME = "@";

export function joinPaths(...parts: readonly string[]): string {
  const path = parts.filter(Boolean).reduce((left, right) => `${left}/${right}`, "");
  return path.replace(/\/+/g, "/").replace(/\/\(\//g, "(/") || "/";
}
