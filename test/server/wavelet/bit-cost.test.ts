import { expect, test } from "vitest";
import { bitCost, quantise } from "../../../server/wavelet/bit-cost.ts";
import vectors from "../../fixtures/libwce-vectors.json" with { type: "json" };

test("agrees with the libwce encoder on all 60 vectors", () => {
  expect(vectors).toHaveLength(60);
  for (const { coefficients, lossyBits, ...expected } of vectors) {
    const { bitCost: bits, riceK, predictor, sparseFlag } = bitCost(Int32Array.from(coefficients), lossyBits);
    expect({ payloadBytes: Math.ceil(bits / 8), riceK, predictor, sparseFlag }).toEqual(expected);
  }
});

test("counts widths, magnitudes and signs", () => {
  // Width 3 costs 3 bits with k = 1, the magnitudes 4 × 3, and two values have a sign.
  expect(bitCost(Int32Array.of(5, 0, -1), 0)).toEqual({
    bitCost: 17,
    riceK: 1,
    predictor: "zero",
    sparseFlag: false,
    numGroups: 1,
  });
});

test("quantises symmetrically", () => {
  expect([...quantise(Float64Array.of(0.25, -0.25, 0.2, -1), 2)]).toEqual([1, -1, 0, -2]);
});
