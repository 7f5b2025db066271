import { detectRedraw, getTooltipText, hoverRow } from "../lesson-actions.js";
import { checkActionAnd, computeAbsCorrelation, getColumn, getDiagnosticNumbers, isClose } from "../lesson-checks.js";

/** Returns the absolute correlation of the scores on LDA's axis with those on PC1. */
const computeAxisCorrelation = ({ fitStep }) =>
  computeAbsCorrelation(getColumn(fitStep().frame(), 0), getColumn(fitStep({ method: "pca" }).frame(), 0));

export const ASSERTIONS = [
  ({ getNumber }) => getNumber("scree.first") > 0.75 && getNumber("best-cut.criterion") < 0.05,
  ({ getNumber, fitStep }) =>
    getNumber("line-score.criterion") < 0.5 &&
    isClose(getNumber("best-line.merit"), getDiagnosticNumbers(fitStep(), "along-lda").criterion, 1e-4),
  ({ getNumber }) => getNumber("along-lda.criterion") > 100 * getNumber("along-pca.criterion"),
  ({ getNumber }) =>
    isClose(getNumber("scree.first"), 0.9912, 1e-4) &&
    getNumber("along-lda.criterion") > 2 * getNumber("along-pca.criterion"),
  ({ getNumber }) => isClose(getNumber("pair-x.correlation"), 0.7956, 1e-4),
];

export const TRIES = [
  {
    action: detectRedraw("#input", (page) => page.locator("#legend .group").first().click()),
    check: checkActionAnd(ASSERTIONS[0]),
  },
  {
    set: { angle: 125, show: "best-line" },
    check: ({ getNumber, before }) =>
      getNumber("line-score.criterion") > 2 * before.getNumber("line-score.criterion") &&
      getNumber("line-score.criterion") <= getNumber("best-line.merit"),
  },
  {
    set: { "data.noise": 1.5 },
    check: (context) => context.getNumber("along-lda.criterion") < 0.5 && computeAxisCorrelation(context) < 0.3,
  },
  {
    async action(page) {
      await hoverRow(page, 84);
      return getTooltipText(page);
    },
    check: (context) => /versicolor/i.test(context.actionResult) && ASSERTIONS[3](context),
  },
  {
    check({ fitStep }) {
      const situpsLoading = getColumn(fitStep().diagnostic("loadings-x").data.cells, 0)[1];
      const waistLoading = getColumn(fitStep().diagnostic("loadings-y").data.cells, 0)[1];
      return situpsLoading * waistLoading < -0.7;
    },
  },
];
