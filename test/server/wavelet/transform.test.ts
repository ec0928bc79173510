import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { haarDetails, undecimatedLevel } from "../../../server/wavelet/haar.ts";
import { findPeaks } from "../../../server/wavelet/peaks.ts";
import { nearestScale, rickerKernel, SCALES } from "../../../server/wavelet/ricker.ts";
import { Transform } from "../../../server/wavelet/transform.ts";
import { plainPeaks, plainTransform } from "../../support/plain-transform.ts";

describe("the Ricker kernel", () => {
  test("has the taps of its formula and sums to zero", () => {
    expect(rickerKernel(4)[20]).toBeCloseTo(0.5, 4);
    expect(rickerKernel(4)[24]).toBeCloseTo(0, 4);
    expect(rickerKernel(1)[7]).toBeCloseTo(-3 * Math.exp(-2), 4);
    for (const scale of SCALES) {
      expect(rickerKernel(scale)).toHaveLength(10 * scale + 1);
      expect(rickerKernel(scale).reduce((sum, tap) => sum + tap)).toBeCloseTo(0, 10);
    }
  });

  test("is stored at the nearest scale, the lower on a tie", () => {
    expect([1, 3, 3.1, 6, 96, 97, 128].map(nearestScale)).toEqual([1, 2, 4, 4, 64, 128, 128]);
  });
});

test("after any edits and any questions in between, coefficients and peaks equal a plain transform's", () => {
  const value = fc.constantFrom(0, 0, 0, 0, 0, 0, 0.02, 0.12, 0.5, 0.5, 0.9, 1.7);
  const share = fc.integer({ min: 0, max: 1000 }).map((thousandths) => thousandths / 1000);
  const step = fc.record({
    at: share,
    removed: fc.nat(30),
    inserted: fc.array(value, { maxLength: 30 }),
    questions: fc.array(fc.tuple(share, fc.nat(900)), { maxLength: 3 }),
  });
  const start = fc.array(value, { maxLength: 2500, size: "max" });
  fc.assert(
    fc.property(start, fc.array(step, { minLength: 1, maxLength: 6 }), (values, steps) => {
      let transform = new Transform(Float32Array.from(values));
      findPeaks(transform, 0, values.length - 1);
      for (const { at, removed, inserted, questions } of steps) {
        values = values.toSpliced(Math.floor(at * values.length), removed, ...inserted);
        transform = new Transform(Float32Array.from(values), transform);
        if (questions.length === 0) continue;
        const plain = plainTransform(transform.signal);
        const peaks = plainPeaks(transform.signal, plain);
        for (const [from, length] of questions) {
          const first = Math.floor(from * values.length);
          const last = Math.min(values.length - 1, first + length);
          const inRange = peaks.filter(({ position }) => position >= first && position <= last);
          expect(findPeaks(transform, first, last)).toEqual(inRange);
          SCALES.forEach((scale, index) => {
            const found = transform.coefficients(scale, first, last);
            expect(found.length).toBe(last - first + 1);
            expect(found.findIndex((coefficient, offset) => coefficient !== plain[index][first + offset])).toBe(-1);
          });
        }
      }
    }),
    { seed: 1, numRuns: 40 },
  );
});

test("an edit leaves distant coefficients as the very same memory, and the earlier version whole", () => {
  const signal = Float32Array.from({ length: 5000 }, (_, line) => (line % 17 === 0 ? 1 : 0));
  const before = new Transform(signal);
  const known = before.coefficients(128, 0, 4999);
  const copy = known.slice();
  const after = new Transform(Float32Array.from([...signal].toSpliced(2500, 0, 0.7)), before);
  expect(after.coefficients(128, 0, 1800).buffer).toBe(known.buffer);
  expect(after.coefficients(128, 3200, 5000).buffer).toBe(known.buffer);
  expect(after.coefficients(128, 2400, 2600).buffer).not.toBe(known.buffer);
  expect(before.coefficients(128, 0, 4999)).toEqual(copy);
});

test("a maximum between two declarations snaps to one of them, and branches hold no peak", () => {
  const signal = new Float32Array(400);
  signal[100] = signal[110] = 1;
  signal.fill(0.08, 300, 320);
  expect(findPeaks(new Transform(signal), 0, 399, [16]).map(({ position }) => position)).toEqual([100]);
  expect(findPeaks(new Transform(signal), 200, 399)).toEqual([]);
});

describe("Haar", () => {
  test("drops no value at an odd end", () => {
    const bands = haarDetails([0, 0, 0, 0, 2], 8).map((band) => [...band].map((value) => Math.round(1000 * value)));
    expect(bands).toEqual([[0, 0, 1414], [0, 1000], [-707]]);
    expect(haarDetails([3], 8)).toHaveLength(1);
    expect(haarDetails([], 8)).toEqual([]);
  });

  test("undecimated details compare the values before a line with those from it on", () => {
    const { details, smooth } = undecimatedLevel(Uint8Array.of(0, 0, 2, 0, 0, 0), 2, 0, 5);
    expect([...details]).toEqual([0, -1, -1, 1, 1, 0]);
    expect([...smooth]).toEqual([0, 1, 1, 1, 1, 0]);
  });
});
