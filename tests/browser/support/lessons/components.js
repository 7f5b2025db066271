import { dragPointer } from "../actions.js";
import { checkActionAnd, getColumn, isClose } from "../lesson-checks.js";

const hasComplementaryShares = ({ getNumber }) =>
  isClose(getNumber("reconstruction.share") + getNumber("scree.share"), 1);
const getFirstLoadings = (run) => getColumn(run.report().loadings, 0);
const PROLINE_INDEX = 12;

export const ASSERTIONS = [
  ({ getNumber }) => isClose(getNumber("scree.first"), 0.925, 1e-3) && isClose(getNumber("scree.share"), 0.978, 1e-3),
  ({ getNumber }) =>
    getNumber("scree.reached") === 2 && getNumber("scree.aboveMean") === 1 && getNumber("scree.gap") === 1,
  hasComplementaryShares,
  ({ getNumber, fitStep }) => getNumber("scree.first") > 0.99 && getFirstLoadings(fitStep())[PROLINE_INDEX] > 0.99,
  ({ getNumber, fitStep }) => getNumber("scree.first") < 0.4 && fitStep().quality().separation > 0.5,
  ({ getNumber }) => getNumber("scree.share") < 0.3,
];

export const TRIES = [
  {
    action: (page) => dragPointer(page, '.card[data-id="scree"] .body', [0.65, 0.6]),
    check: ({ getNumber }) => getNumber("param.rank") === 3 && isClose(getNumber("scree.share"), 0.995, 1e-3),
  },
  {
    set: { threshold: 0.99 },
    check: ({ getNumber }) => getNumber("param.threshold") === 0.99 && getNumber("scree.reached") === 3,
  },
  {
    set: { rank: 4 },
    check: (context) => hasComplementaryShares(context) && isClose(context.getNumber("reconstruction.share"), 0),
  },
  {
    set: { scaling: "standard" },
    check: ({ getNumber, fitStep }) =>
      isClose(getNumber("scree.first"), 0.362, 1e-3) &&
      getFirstLoadings(fitStep()).every((loading) => Math.abs(loading) < 0.5),
  },
  {
    set: { scaling: "none" },
    check: ({ getNumber, fitStep, before }) =>
      getNumber("scree.reached") === 1 && fitStep().quality().separation < before.fitStep().quality().separation / 2,
  },
  {
    async action(page) {
      const captureDecodedDigit = () => page.locator('.card[data-id="decoded-row"] .body').screenshot();
      const screenshot = await captureDecodedDigit();
      await dragPointer(page, "#projection .scatter", [0.5, 0.3], [0.3, 0.6]);
      return !screenshot.equals(await captureDecodedDigit());
    },
    check: checkActionAnd(ASSERTIONS[5]),
  },
];
