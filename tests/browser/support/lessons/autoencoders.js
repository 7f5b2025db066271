import { dragPointer } from "../actions.js";
import { detectRedraw } from "../lesson-actions.js";
import { checkActionAnd, computePositionCorrelation } from "../lesson-checks.js";

/** Returns the network's error over PCA's. */
const getErrorRatio = ({ getNumber }) => getNumber("error.error") / getNumber("error.pca");
const matchesPca = (context) => getErrorRatio(context) >= 1 - 1e-9 && getErrorRatio(context) < 1.01;
const followsCurve = (context) => getErrorRatio(context) < 0.1;

export const ASSERTIONS = [
  matchesPca,
  ({ getNumber }) => getNumber("angle.subspace") < 1 && getNumber("angle.axes") > 10,
  followsCurve,
  ({ getNumber, fitStep }) => getNumber("reconstruction.share") < 0.02 && computePositionCorrelation(fitStep()) > 0.95,
];

export const TRIES = [
  {
    set: { dims: 1 },
    check: (context) => matchesPca(context) && context.getNumber("error.pca") > context.before.getNumber("error.pca"),
  },
  {
    set: { sequential: true },
    check: ({ getNumber }) => getNumber("angle.subspace") < 1 && getNumber("angle.axes") < 2,
  },
  [
    { set: { hidden: 1 }, check: (context) => getErrorRatio(context) > 0.9 },
    { set: { hidden: 2 }, check: followsCurve },
  ],
  {
    action: detectRedraw("#input", (page) => dragPointer(page, "#projection .scatter", [0.5, 0.5], [0.02, 0.5])),
    check: checkActionAnd(({ getNumber }) => getNumber("reconstruction.share") < 0.02),
  },
];
