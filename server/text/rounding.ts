/** A real as replies give it. */
export function toFourDigits(value: number): number {
  return Number(value.toPrecision(4));
}
