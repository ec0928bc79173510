const UNITS = ["zs", "as", "fs", "ps", "ns", "us", "ms", "s"];

/** How many ticks of `to` a tick of `from` lasts, as a fraction in lowest powers of ten. Undefined if either is unknown. */
export function tickRatio(from: string | undefined, to: string | undefined): [number, number] | undefined {
  const [a, b] = [from, to].map((text) => /^([\d.]+)([a-z]?s)/i.exec(text ?? ""));
  if (!a || !b) return undefined;
  const power = 3 * (UNITS.indexOf(a[2]!.toLowerCase()) - UNITS.indexOf(b[2]!.toLowerCase()));
  return [Number(a[1]) * 10 ** Math.max(power, 0), Number(b[1]) * 10 ** Math.max(-power, 0)];
}
