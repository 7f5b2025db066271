import { createOrbitAction, getTooltipText } from "../lesson-actions.js";
import { checkActionAnd, computePositionCorrelation } from "../lesson-checks.js";

const isUnrolled = ({ fitStep }) => computePositionCorrelation(fitStep()) > 0.98;

export const ASSERTIONS = [
  ({ getNumber }) => getNumber("shepard.stress") < 0.01,
  ({ getNumber, fitStep }) => getNumber("scores.kept") < 0.5 && computePositionCorrelation(fitStep(), [0, 1]) < 0.5,
  (context) => context.getNumber("scores.kept") > 0.8 && isUnrolled(context),
  (context) => context.getNumber("scores.trustworthiness") > 0.99 && isUnrolled(context),
  ({ getNumber, fitStep }) => getNumber("scores.kept") < 0.5 && computePositionCorrelation(fitStep(), [0, 1]) < 0.8,
  ({ getNumber, fitStep }) => getNumber("scores.kept") < 0.4 && computePositionCorrelation(fitStep()) < 0.5,
];

export const TRIES = [
  {
    // North is found by the cities' names.
    async action(page) {
      await page.locator("#projection .scatter").press("n");
      return getTooltipText(page);
    },
    check: ({ fitStep, actionResult }) => actionResult.startsWith(fitStep().table.summary().rowNames[0]),
  },
  { action: createOrbitAction("#input"), check: checkActionAnd(ASSERTIONS[1]) },
  {
    set: { focus: [1, 2] },
    check: (context) =>
      context.captions.some((caption) => /^Row 1 to Row 2: geodesic distance/.test(caption)) && ASSERTIONS[2](context),
  },
  [10, 20].map((neighbors) => ({ set: { neighbors }, check: ASSERTIONS[3] })),
  { set: { neighbors: 15 }, check: ASSERTIONS[2] },
  {
    set: { neighbors: 10 },
    check: (context) =>
      isUnrolled(context) && context.before.getNumber("scores.kept") < 0.8 * context.getNumber("scores.kept"),
  },
];
