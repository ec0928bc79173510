// The transform and its peaks, written as the formulas read: every tap on every line, nothing kept between calls.
// Tests take it as the oracle for server/wavelet, and the benchmarks as their baseline.
import { FAIR_SHARE, LANDMARK_FLOOR, PROMINENT, snapReach } from "../../server/wavelet/peaks.ts";

const PLAIN_SCALES = [1, 2, 4, 8, 16, 32, 64, 128];

function kernelOf(scale) {
  const taps = [];
  for (let t = -5 * scale; t <= 5 * scale; t++) {
    taps.push(((1 - (t / scale) ** 2) * Math.exp(-((t / scale) ** 2) / 2)) / Math.sqrt(scale));
  }
  const mean = taps.reduce((sum, tap) => sum + tap) / taps.length;
  return Float64Array.from(taps, (tap) => tap - mean);
}

/** One array of coefficients per scale. */
export function plainTransform(signal) {
  return PLAIN_SCALES.map((scale) => {
    const kernel = kernelOf(scale);
    const reach = 5 * scale;
    const coefficients = new Float64Array(signal.length);
    for (let centre = 0; centre < signal.length; centre++) {
      const last = Math.min(signal.length - 1, centre + reach);
      let sum = 0;
      for (let line = Math.max(0, centre - reach); line <= last; line++)
        sum += signal[line] * kernel[line - centre + reach];
      coefficients[centre] = sum;
    }
    return coefficients;
  });
}

function isMaximum(values, index) {
  return values[index] > (values[index - 1] ?? -Infinity) && values[index] >= (values[index + 1] ?? -Infinity);
}

function snapped(signal, centre, scale) {
  const inReach = [];
  for (let line = centre - snapReach(scale); line <= centre + snapReach(scale); line++) {
    if (signal[line] > LANDMARK_FLOOR && isMaximum(signal, line)) inReach.push(line);
  }
  const strongest = Math.max(...inReach.map((line) => signal[line]));
  const fair = inReach.filter((line) => signal[line] > FAIR_SHARE * strongest);
  return fair.sort((a, b) => Math.abs(a - centre) - Math.abs(b - centre))[0];
}

/** Every snapped peak, strongest first. */
export function plainPeaks(signal, transform = plainTransform(signal)) {
  const byLine = new Map();
  transform.forEach((coefficients, index) => {
    const scale = PLAIN_SCALES[index];
    coefficients.forEach((coefficient, centre) => {
      const position = coefficient > 0 && isMaximum(coefficients, centre) ? snapped(signal, centre, scale) : undefined;
      if (position !== undefined && coefficient > (byLine.get(position)?.coefficient ?? 0)) {
        byLine.set(position, { position, coefficient, scale });
      }
    });
  });
  signal.forEach((score, position) => {
    if (score >= PROMINENT && (byLine.get(position)?.coefficient ?? 0) < FAIR_SHARE * score) {
      byLine.set(position, { position, coefficient: score, scale: 1 });
    }
  });
  return [...byLine.values()].sort((a, b) => b.coefficient - a.coefficient || a.position - b.position);
}
