// What the lessons' checks share. Each file in lessons/ exports two arrays, with one element per step.
//
// `ASSERTIONS` holds a predicate that is true if the step's text is, at its start. It may be async, and gets:
// - `getNumber(name)`: a number that the step quotes on the page;
// - `fitStep(overrides)`: the step's fit through the package, with `overrides` replacing its link fields;
// - `captions`: the captions of the visible plots;
// - `isComparing`: whether the compare view is open;
// - `page`.
//
// `TRIES` holds an entry, or a list of entries, for each step that has a `task`. Each starts from the step's start:
// - `set`: link fields to apply through the step's controls. See `setLinkField`;
// - `action(page)`: any further input, after `set`;
// - `error`: a pattern of the one error that the page must then show. Without it, the page must show none;
// - `check`: a predicate that is true if the text still holds and the task's promise is kept. Its `fitStep` includes
//   `set`. It also gets `before`, the context at the step's start, and `actionResult`, which `action` returned.
import { mean } from "../../support/numbers.js";

export const isClose = (actual, expected, tolerance = 1e-6) => Math.abs(actual - expected) <= tolerance;
export const getDiagnosticNumbers = (run, id) => run.diagnostic(id).numbers;
export const getRankingLabels = (run, id, listIndex) =>
  run.diagnostic(id).data.lists[listIndex].items.map(({ label }) => label);
export const getColumn = (matrix, column) => matrix.values.filter((_, index) => index % matrix.columns === column);

export function computeCovariance(x, y) {
  const meanX = mean(x);
  const meanY = mean(y);
  return mean(Array.from(x, (value, row) => (value - meanX) * (y[row] - meanY)));
}

export const computeAbsCorrelation = (x, y) =>
  Math.abs(computeCovariance(x, y)) / Math.sqrt(computeCovariance(x, x) * computeCovariance(y, y));

/** Returns the largest absolute correlation of `signal` with one of the embedding's `axes`. */
export const computeMaxCorrelation = (run, axes, signal) =>
  Math.max(...axes.map((axis) => computeAbsCorrelation(getColumn(run.frame(), axis), signal)));

/** Correlates `axes` with the latent position along the curve or surface that generated the data. */
export const computePositionCorrelation = (run, axes = [0]) =>
  computeMaxCorrelation(run, axes, run.table.column("position").values);

/** Returns a `check` for an `action` that returns true if it had its effect, and that must leave `assertion` true. */
export const checkActionAnd = (assertion) => (context) => context.actionResult === true && assertion(context);
