import { createOrbitAction } from "../lesson-actions.js";
import { checkActionAnd, computeAbsCorrelation, getColumn, isClose } from "../lesson-checks.js";

const countComponents = (run) => run.diagnostic("scree").data.values.length;

/** Returns the share of the first component's variance that a linear function of x and y explains. */
function computeLinearShare(run) {
  const scores = getColumn(run.frame(), 0);
  // On the rings, x and y are nearly uncorrelated.
  return ["x", "y"].reduce((sum, name) => sum + computeAbsCorrelation(scores, run.table.column(name).values) ** 2, 0);
}

export const ASSERTIONS = [
  ({ getNumber }) => getNumber("best-line.merit") < 0.01,
  ({ getNumber }) => getNumber("best-cut.criterion") > 10,
  ({ getNumber, fitStep }) => getNumber("kernel-matrix.mean") > 0 && countComponents(fitStep()) === 3,
  ({ getNumber }) => getNumber("kernel-matrix.mean") > 0.1 && isClose(getNumber("centred-kernel.mean"), 0),
  ({ getNumber, fitStep }) => getNumber("best-cut.criterion") > 10 && computeLinearShare(fitStep()) < 0.05,
];

export const TRIES = [
  [90, 150].map((angle) => ({ set: { angle }, check: ASSERTIONS[0] })),
  { action: createOrbitAction("#projection"), check: checkActionAnd(ASSERTIONS[1]) },
  {
    set: { kernel: "rbf" },
    check: ({ getNumber, fitStep, before }) =>
      getNumber("kernel-matrix.mean") !== before.getNumber("kernel-matrix.mean") && countComponents(fitStep()) > 3,
  },
  {
    set: { gamma: 0.04 },
    check: ({ getNumber, fitStep }) =>
      getNumber("kernel-matrix.mean") > 0.95 &&
      isClose(getNumber("centred-kernel.mean"), 0) &&
      fitStep()
        .diagnostic("centred-kernel")
        .data.cells.values.every((value) => Math.abs(value) < 0.15),
  },
  {
    set: { gamma: 0.04 },
    check: ({ getNumber, fitStep }) => getNumber("best-cut.criterion") < 0.1 && computeLinearShare(fitStep()) > 0.9,
  },
];
