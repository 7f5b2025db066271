import { createOrbitAction } from "../lesson-actions.js";
import {
  checkActionAnd,
  computeAbsCorrelation,
  computeMaxCorrelation,
  getColumn,
  getDiagnosticNumbers,
  isClose,
} from "../lesson-checks.js";

/** One of the sources of the "signals" data set. */
const SQUARE_WAVE = Array.from({ length: 1000 }, (_, time) => Math.sign(Math.sin((2 * Math.PI * time) / 113.3)) || 1);
const AXES = [0, 1, 2];
const PCA_FIELDS = { method: "pca", dims: 3 };

export const ASSERTIONS = [
  ({ getNumber, fitStep }) => getNumber("mixed.kurtosis") < 0.6 * getDiagnosticNumbers(fitStep(), "sources").kurtosis,
  ({ getNumber, fitStep }) =>
    getNumber("components.kurtosis") < 1 && computeMaxCorrelation(fitStep(PCA_FIELDS), AXES, SQUARE_WAVE) < 0.9,
  ({ getNumber, fitStep }) =>
    getNumber("sources.kurtosis") > 2 * getNumber("components.kurtosis") &&
    computeMaxCorrelation(fitStep(), AXES, SQUARE_WAVE) > 0.99,
  ({ fitStep }) => {
    const mixingMatrix = fitStep().diagnostic("mixing").data.cells;
    const expectedWeights = [0.6, 1, 0.5];
    const isExpectedWeight = (weight, feature) => isClose(Math.abs(weight), expectedWeights[feature], 0.05);
    return AXES.some((component) => getColumn(mixingMatrix, component).every(isExpectedWeight));
  },
];

export const TRIES = [
  {
    // No recording gives the answer away.
    check({ fitStep }) {
      const { table } = fitStep();
      const recordings = table.summary().columns.filter(({ role }) => role === "feature");
      return recordings.every(({ name }) => computeAbsCorrelation(table.column(name).values, SQUARE_WAVE) < 0.95);
    },
  },
  {
    check: ({ fitStep }) =>
      AXES.filter((axis) => computeMaxCorrelation(fitStep(PCA_FIELDS), [axis], SQUARE_WAVE) > 0.3).length > 1,
  },
  {
    set: { seed: 2 },
    check: (context) =>
      ASSERTIONS[2](context) &&
      AXES.every(
        (axis) =>
          computeMaxCorrelation(context.fitStep(), AXES, getColumn(context.before.fitStep().frame(), axis)) > 0.999,
      ),
  },
  { action: createOrbitAction("#input"), check: checkActionAnd(ASSERTIONS[3]) },
];
