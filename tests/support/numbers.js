// Arithmetic and numeric assertions that the tests and the benchmarks share.
import assert from "node:assert/strict";

export const range = (length) => Array.from({ length }, (_, index) => index);

export const sum = (values) => values.reduce((total, value) => total + value, 0);

export const mean = (values) => sum(values) / values.length;

/** For an even count, returns the upper of the two middle values. */
export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/** Returns a linear congruential generator of 32-bit unsigned integers, with the constants of Numerical Recipes. */
export function createUint32Generator(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state;
  };
}

/** Asserts that `actual` differs from `expected` by less than `tolerance`. */
export function assertClose(actual, expected, tolerance, label = "the value") {
  assert.ok(Math.abs(actual - expected) < tolerance, `${label} is ${actual}, expected ${expected} ± ${tolerance}`);
}

export function assertAllClose(actual, expected, tolerance) {
  assert.equal(actual.length, expected.length);
  for (const [index, value] of expected.entries()) assertClose(actual[index], value, tolerance, `element ${index}`);
}

/** Returns the largest absolute difference between two arrays of rows, with the better sign for each column. */
export function computeMaxErrorUpToSign(actual, expected) {
  if (actual.length !== expected.length || actual[0].length !== expected[0].length) return Infinity;
  const computeColumnError = (column, sign) =>
    Math.max(...actual.map((values, row) => Math.abs(values[column] - sign * expected[row][column])));
  const columnErrors = range(actual[0].length).map((column) =>
    Math.min(computeColumnError(column, 1), computeColumnError(column, -1)),
  );
  return Math.max(...columnErrors);
}
