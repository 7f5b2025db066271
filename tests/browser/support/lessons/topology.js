import { median, range } from "../../../support/numbers.js";
import { createOrbitAction } from "../lesson-actions.js";
import { checkActionAnd, getDiagnosticNumbers } from "../lesson-checks.js";

/** Returns the plotted points of the even rows and of the odd rows, which are the two classes. */
function getClassPoints(run) {
  const { rows, values } = run.frame();
  const points = range(rows).map((row) => values.subarray(2 * row, 2 * row + 2));
  return [0, 1].map((classIndex) => points.filter((_, row) => row % 2 === classIndex));
}

const computeDistance = ([firstX, firstY], [secondX, secondY]) => Math.hypot(firstX - secondX, firstY - secondY);

/** Returns the plotted distances between consecutive points of each ring, whose rows ascend by angle. */
const listRingSteps = (run) =>
  getClassPoints(run).flatMap((ring) => ring.map((point, index) => computeDistance(point, ring.at(index - 1))));

/** Returns the number of steps along the rings that exceed `minLength` times the median step. */
function countRingGaps(run, minLength) {
  const steps = listRingSteps(run);
  const medianStep = median(steps);
  return steps.filter((step) => step > minLength * medianStep).length;
}

/** Returns the least distance between the two classes, in median steps along a ring. */
function computeRingClearance(run) {
  const [firstRing, secondRing] = getClassPoints(run);
  const distances = firstRing.map((first) => Math.min(...secondRing.map((second) => computeDistance(first, second))));
  return Math.min(...distances) / median(listRingSteps(run));
}

/** Returns Fisher's criterion of the two classes in the plot. It is near 0 if one surrounds the other. */
const getSeparation = (run) => getDiagnosticNumbers(run, "best-cut").criterion;

/** Returns the two rows of each torn link. */
const getTornRows = (run) => run.diagnostic("tears").data.marks[0].ends;

const crossesRings = ({ getNumber, fitStep }) =>
  getNumber("scores.stress") > 0.05 && computeRingClearance(fitStep()) < 1;

const separatesRings = ({ getNumber, fitStep }) =>
  getNumber("scores.trustworthiness") > 0.995 && getSeparation(fitStep()) > 5 && countRingGaps(fitStep(), 10) === 0;

const tearsBothClusters = ({ getNumber, fitStep }) =>
  getNumber("tears.count") > 100 &&
  [0, 1].every((classIndex) => getTornRows(fitStep()).some((row) => row % 2 === classIndex));

export const ASSERTIONS = [
  crossesRings,
  separatesRings,
  ({ getNumber, fitStep }) => getNumber("tears.count") > 20 && countRingGaps(fitStep(), 10) > 0,
  ({ getNumber, fitStep }) =>
    getNumber("group-sizes.dataWidths") > 5 &&
    getNumber("group-sizes.pictureWidths") < 1.5 &&
    getSeparation(fitStep()) > 5,
  tearsBothClusters,
];

export const TRIES = [
  { action: createOrbitAction("#input"), check: checkActionAnd(crossesRings) },
  [2, 3].map((seed) => ({ set: { "data.seed": seed }, check: separatesRings })),
  [
    {
      set: { perplexity: 30 },
      check: ({ getNumber, fitStep }) => getNumber("tears.count") === 0 && countRingGaps(fitStep(), 10) === 0,
    },
    { set: { perplexity: 2 }, check: ({ fitStep }) => countRingGaps(fitStep(), 4) > 20 },
  ],
  {
    set: { perplexity: 199 },
    check: ({ getNumber, fitStep }) => getNumber("group-sizes.pictureWidths") > 2 && getSeparation(fitStep()) < 1.5,
  },
  {
    set: { seed: 2 },
    check: (context) =>
      tearsBothClusters(context) && `${getTornRows(context.fitStep())}` !== `${getTornRows(context.before.fitStep())}`,
  },
];
