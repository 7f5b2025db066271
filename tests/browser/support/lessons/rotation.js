import { clickButton, dragPointer } from "../actions.js";
import { createLinkedHoverAction } from "../lesson-actions.js";
import { checkActionAnd, getColumn, isClose } from "../lesson-checks.js";
import { getCaption, waitForHash } from "../queries.js";

const TOTAL_VARIANCE = 5.79;
/** As fractions of the input plot's width and height. */
const OUTLIER_POSITION = [0.33, 0.24];

const addsUpToTotal = ({ getNumber }) =>
  isClose(getNumber("line-score.kept") + getNumber("line-score.error"), TOTAL_VARIANCE);

const isBestLineFirstComponent = ({ getNumber }) =>
  isClose(getNumber("best-line.merit"), 4.81, 0.005) && isClose(getNumber("best-line.angle"), 45.82, 0.02);

const keepsDistances = ({ getNumber, fitStep }) =>
  isClose(getNumber("scree.first"), 4.81 / TOTAL_VARIANCE, 1e-3) && fitStep().quality().stress < 1e-6;

/** Returns the slope of PC1. */
function getFirstAxisSlope(run) {
  const [x, y] = getColumn(run.report().loadings, 0);
  return y / x;
}

/** Drags from the outlier with the drawing tool `toolName`, and returns the drawing's points afterwards. */
async function editOutlier(page, toolName, end) {
  await clickButton(page, toolName, "#input");
  await dragPointer(page, "#input .scatter", OUTLIER_POSITION, end);
  return new URLSearchParams(await waitForHash(page, /data\.points=/)).get("data.points");
}

export const ASSERTIONS = [
  (context) => addsUpToTotal(context) && context.getNumber("line-score.kept") < 2,
  isBestLineFirstComponent,
  keepsDistances,
  ({ getNumber }) =>
    isClose(getNumber("covariance-before.total"), TOTAL_VARIANCE) &&
    isClose(getNumber("covariance-after.total"), TOTAL_VARIANCE),
  ({ getNumber, fitStep }) =>
    getNumber("scree.first") < 0.75 &&
    getFirstAxisSlope(fitStep()) < -0.2 &&
    getFirstAxisSlope(fitStep({ exclude: "15" })) > 0,
];

export const TRIES = [
  {
    action: (page) => dragPointer(page, "#input .scatter", [0.6, 0.45], [0.8, 0.3]),
    check: (context) => addsUpToTotal(context) && context.getNumber("line-score.kept") > 4.5,
  },
  {
    set: { angle: 46 },
    action: (page) => getCaption(page, "line-score"),
    check: (context) => isBestLineFirstComponent(context) && context.actionResult.includes("keeps 83.1 %"),
  },
  { action: createLinkedHoverAction(1), check: checkActionAnd(keepsDistances) },
  {
    set: { "data.noise": 1 },
    check: ({ getNumber }) =>
      getNumber("covariance-before.total") > TOTAL_VARIANCE + 1 &&
      isClose(getNumber("covariance-before.total"), getNumber("covariance-after.total")),
  },
  [
    {
      action: (page) => editOutlier(page, "Move", [0.85, OUTLIER_POSITION[1]]),
      check: ({ fitStep, actionResult }) => getFirstAxisSlope(fitStep({ "data.points": actionResult })) > 0.5,
    },
    {
      action: (page) => editOutlier(page, "Erase", OUTLIER_POSITION),
      check: ({ getNumber }) => getNumber("scree.first") > 0.95,
    },
  ],
];
