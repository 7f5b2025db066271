import { sum } from "../../../support/numbers.js";
import { seekToStep } from "../actions.js";
import { getDiagnosticNumbers, isClose } from "../lesson-checks.js";

/** Rows of the cloud, counted from 1. */
const CENTRAL_ROW = 16;
const OUTERMOST_ROW = 106;

/** Returns the perplexity of the Gaussian of `bandwidth` around row `rowNumber`, over its `neighborCount` nearest rows. */
function computePerplexity({ table }, rowNumber, bandwidth, neighborCount) {
  const [x, y] = ["x", "y"].map((name) => table.column(name).values);
  const distances = x.map((value, row) => Math.hypot(value - x[rowNumber - 1], y[row] - y[rowNumber - 1])).sort();
  const weights = distances.slice(1, neighborCount + 1).map((distance) => Math.exp(-((distance / bandwidth) ** 2) / 2));
  const weightSum = sum(weights);
  return Math.exp(-sum(weights.map((weight) => (weight / weightSum) * Math.log(weight / weightSum))));
}

const reachesPerplexity = ({ getNumber, fitStep }, rowNumber, perplexity) =>
  isClose(computePerplexity(fitStep(), rowNumber, getNumber("bandwidth.sigma"), 3 * perplexity), perplexity, 0.01);

const getBandwidthRatio = (context) =>
  context.getNumber("bandwidth.sigma") / context.before.getNumber("bandwidth.sigma");

const hasHeavyTail = ({ getNumber }) =>
  isClose(getNumber("tails.student"), 1 / (1 + getNumber("tails.distance") ** 2)) &&
  getNumber("tails.student") > 1000 * getNumber("tails.gaussian");

const isBalanced = ({ getNumber }) => getNumber("mean-forces.imbalance") < 0.05;

export const ASSERTIONS = [
  (context) => reachesPerplexity(context, CENTRAL_ROW, context.getNumber("param.perplexity")),
  (context) =>
    reachesPerplexity(context, CENTRAL_ROW, 20) &&
    context.getNumber("bandwidth.sigma") < 1.3 * context.getNumber("bandwidth.minSigma") &&
    context.getNumber("bandwidth.maxSigma") > 3 * context.getNumber("bandwidth.minSigma"),
  hasHeavyTail,
  isBalanced,
  ({ getNumber }) => getNumber("likeness.spacing") < 0.3,
];

export const TRIES = [
  [
    {
      set: { perplexity: 5 },
      check: (context) => reachesPerplexity(context, CENTRAL_ROW, 5) && getBandwidthRatio(context) < 0.6,
    },
    {
      set: { perplexity: 39 },
      check: (context) => reachesPerplexity(context, CENTRAL_ROW, 39) && getBandwidthRatio(context) > 1.3,
    },
  ],
  {
    set: { focus: OUTERMOST_ROW },
    check: (context) => reachesPerplexity(context, OUTERMOST_ROW, 20) && getBandwidthRatio(context) > 2,
  },
  { set: { perplexity: 10 }, check: hasHeavyTail },
  [
    {
      set: { focus: 100 },
      check: (context) => isBalanced(context) && context.captions.some((caption) => caption.startsWith("Row 100:")),
    },
    {
      action: (page) => seekToStep(page, 50),
      // The repulsion still equals the exaggerated attraction, so the net force is 12 - 1 times the attraction.
      check: ({ getNumber }) => isClose(getNumber("mean-forces.imbalance"), 11, 0.5),
    },
  ],
  {
    set: { minDistance: 1 },
    check: ({ getNumber, fitStep, before }) =>
      getNumber("likeness.spacing") > 3 * before.getNumber("likeness.spacing") &&
      getDiagnosticNumbers(fitStep(), "likeness").a < 0.2,
  },
];
