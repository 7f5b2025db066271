import { computeAbsCorrelation, getRankingLabels, isClose } from "../lesson-checks.js";

const getDrawnNames = (run) => [0, 1].flatMap((listIndex) => getRankingLabels(run, "drawn", listIndex)).join();
const drawsViewers = ({ fitStep }) =>
  getRankingLabels(fitStep(), "drawn", 1).every((name) => name.startsWith("Viewer"));

export const ASSERTIONS = [
  drawsViewers,
  ({ getNumber }) =>
    getNumber("factors.zerosInC") > 0.3 && isClose(getNumber("factors.zerosInC"), getNumber("factors.zerosInX"), 0.1),
  ({ getNumber }) => getNumber("errors.svd") < getNumber("errors.error") && getNumber("errors.error") < 0.25,
  ({ getNumber }) => getNumber("errors.error") > 0.5,
];

export const TRIES = [
  {
    set: { seed: 3 },
    check: (context) =>
      drawsViewers(context) && getDrawnNames(context.fitStep()) !== getDrawnNames(context.before.fitStep()),
  },
  {
    check({ fitStep }) {
      const { terms } = fitStep().diagnostic("factors").data;
      return computeAbsCorrelation(terms[0].matrix.cells.values, terms.at(-1).matrix.cells.values) > 0.95;
    },
  },
  { set: { draws: 12 }, check: ({ getNumber }) => isClose(getNumber("errors.error"), getNumber("errors.svd")) },
  ["projection", "intersection"].map((middle) => ({
    set: { middle },
    check: ({ getNumber }) => getNumber("errors.error") < 0.25,
  })),
];
