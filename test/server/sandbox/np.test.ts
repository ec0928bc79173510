import { expect, test } from "vitest";
import expected from "../../fixtures/numpy/expected.json";
import { sharedSession } from "../../support/shared-session.ts";

const session = sharedSession();

const HELPERS = `
def plain(value):
    if isinstance(value, np.ndarray):
        return {str(value.dtype): " ".join(map(repr, value.tolist()))}
    return list(map(plain, value)) if isinstance(value, (tuple, list)) else repr(value)

def outcome(compute):
    try:
        return plain(compute())
    except (ArithmeticError, IndexError, TypeError, ValueError):
        return "error"
`;

/** Reals may differ in their last digits, since numpy adds in another order. Integers may not. */
const rounded = (outcome) =>
  JSON.stringify(outcome).replace(/\d+\.\d+(e[+-]\d+)?/g, (real) => `${Number(real).toPrecision(13)}f`);

test(`every recorded expression gives what numpy ${expected.numpy} gave`, async () => {
  const arrays = Object.entries(expected.arrays).map(([name, source]) => `${name} = ${source}`);
  const cases = Object.entries(expected.cases);
  const outcomes = await session.value(
    `${HELPERS}\n${arrays.join("\n")}\n[${cases.map(([source]) => `outcome(lambda: ${source})`).join(",\n")}]`,
  );
  const differing = cases.flatMap(([source, numpy], at) =>
    rounded(numpy) === rounded(outcomes[at]) ? [] : `${source}: ${JSON.stringify({ numpy, ours: outcomes[at] })}`,
  );
  expect(differing).toEqual([]);
  expect(cases.length).toBeGreaterThan(900);
});

test("slices are views, and assignment and in-place operators write through them", async () => {
  const code = `
a = np.arange(6)
view = a[1::2]
view += 10
a[a == 2] = -1
a[[0, 4]] = [7.9, 8]
b = a.copy()
b.sort()
a.tolist(), b.tolist()`;
  expect(await session.value(code)).toEqual([
    [7, 11, -1, 13, 8, 15],
    [-1, 7, 8, 11, 13, 15],
  ]);
});

test.each([
  ["np.fft", /no 'fft'.*one-dimensional subset.*bincount.*percentile/],
  ["np.arange(4).reshape(2, 2)", /no 'reshape'.*astype.*tolist/],
  ["np.array([[1, 2], [3, 4]])", /one-dimensional/],
  ["np.zeros((2, 2))", /one-dimensional/],
  ["np.array([1], dtype='complex')", /no dtype 'complex'.*uint64/],
])("%s says what exists", async (code, message) => {
  expect(await session.error(code)).toMatch(message);
});
