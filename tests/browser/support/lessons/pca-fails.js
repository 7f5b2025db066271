import { createLinkedHoverAction, createOrbitAction } from "../lesson-actions.js";
import { checkActionAnd, computeAbsCorrelation, computePositionCorrelation, getColumn } from "../lesson-checks.js";

export const ASSERTIONS = [
  ({ getNumber }) => getNumber("reconstruction.share") > 0.15,
  ({ getNumber, fitStep }) => getNumber("scree.first") < 0.6 && computePositionCorrelation(fitStep()) < 0.4,
  ({ getNumber, fitStep }) =>
    getNumber("scree.share") < 0.75 &&
    computePositionCorrelation(fitStep(), [0, 2]) < 0.5 &&
    computeAbsCorrelation(getColumn(fitStep().frame(), 2), fitStep().table.column("y").values) > 0.9,
  ({ getNumber }) => getNumber("error.error") < getNumber("error.pca") / 10,
  ({ getNumber, fitStep }) =>
    getNumber("error.error") < getNumber("error.pca") / 100 && computePositionCorrelation(fitStep()) > 0.97,
];

export const TRIES = [
  { set: { "data.noise": 0 }, check: ASSERTIONS[0] },
  { action: createLinkedHoverAction(1), check: checkActionAnd(ASSERTIONS[1]) },
  { action: createOrbitAction("#input"), check: checkActionAnd(ASSERTIONS[2]) },
  {
    set: { smoothing: 10 },
    check: ({ getNumber }) =>
      getNumber("error.error") > 0.9 * getNumber("error.pca") && getNumber("error.error") <= getNumber("error.pca"),
  },
  {
    set: { start: "pca" },
    check: ({ getNumber, fitStep, before }) =>
      getNumber("error.error") > 10 * before.getNumber("error.error") && computePositionCorrelation(fitStep()) < 0.5,
  },
];
