import type { Header, Variable } from "./header.ts";

interface Lineage {
  /** Each with the names of its signals and scopes, which tell what module it is. */
  scopes: { name: string; members: string[] }[];
  /** Each with its scopes from the top, as indices into the above. */
  signals: { name: string; scopes: number[] }[];
}

/** Some variables, and the scopes that they lie in. */
export function withScopes({ scopes }: Header, variables: Variable[]): Lineage {
  const places = new Map<number, number>();
  const signals = variables.map(({ name, scope }) => {
    const chain: number[] = [];
    for (let at = scope; at !== 0; at = scopes[at]!.parent) {
      if (!places.has(at)) places.set(at, places.size);
      chain.unshift(places.get(at)!);
    }
    return { name, scopes: chain };
  });
  const described = Array.from(places.keys(), (at) => {
    const { name, variables: own, children } = scopes[at]!;
    return { name, members: [...new Set([...children.keys(), ...own.map((each) => each.name)])] };
  });
  return { scopes: described, signals };
}
