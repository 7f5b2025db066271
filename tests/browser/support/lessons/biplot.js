import { getTooltipText } from "../lesson-actions.js";
import { computeAbsCorrelation, getColumn, isClose } from "../lesson-checks.js";

/** Returns each named arrow of a correlation circle or a biplot's mark, as [x, y]. */
const getArrows = ({ labels, tips }) =>
  new Map(labels.map((label, index) => [label, tips.values.subarray(2 * index, 2 * index + 2)]));
const getCircleArrows = (run) => getArrows(run.diagnostic("correlations").data);
const getBiplotArrows = (run) => getArrows(run.diagnostic("biplot").data.marks[0]);
const getValues = (run, name) => run.table.column(name).values;

const computeCosine = ([firstX, firstY], [secondX, secondY]) =>
  Math.cos(Math.atan2(firstY, firstX) - Math.atan2(secondY, secondX));

/** Returns the fraction of the variance of the column `name` that the two plotted components explain. */
const computeShare = (run, name) =>
  Math.hypot(...[0, 1].map((axis) => computeAbsCorrelation(getValues(run, name), getColumn(run.frame(), axis)))) ** 2;

function growsAlongArrows({ getNumber, fitStep }) {
  const run = fitStep();
  const [xScores, yScores] = [0, 1].map((axis) => getColumn(run.frame(), axis));
  const isCorrelated = ([name, [x, y]]) => {
    const positions = xScores.map((xScore, row) => xScore * x + yScores[row] * y);
    return computeAbsCorrelation(getValues(run, name), positions) > 0.9;
  };
  return isClose(getNumber("scree.share"), 0.9777, 1e-4) && getBiplotArrows(run).entries().every(isCorrelated);
}

const readsPetalLength =
  (expected) =>
  ({ getNumber }) =>
    isClose(getNumber("reading.actual"), expected) && isClose(getNumber("reading.estimate"), expected, 0.15);

function quotesShareRange({ getNumber, fitStep }) {
  const shares = Array.from(getCircleArrows(fitStep()).keys(), (name) => computeShare(fitStep(), name));
  return (
    isClose(getNumber("correlations.minShare"), Math.min(...shares)) &&
    isClose(getNumber("correlations.maxShare"), Math.max(...shares))
  );
}

const favorsLongArrows = ({ getNumber }) =>
  getNumber("arrow-angles.shortError") > 2 * getNumber("arrow-angles.longError");

export const ASSERTIONS = [
  growsAlongArrows,
  readsPetalLength(6.1),
  quotesShareRange,
  favorsLongArrows,
  ({ getNumber, fitStep }) => {
    const [prolineWeight] = getBiplotArrows(fitStep()).get("proline");
    const [alcoholWeight] = getBiplotArrows(fitStep()).get("alcohol") ?? [0];
    const [alcoholCorrelation] = getCircleArrows(fitStep()).get("alcohol");
    return getNumber("biplot.maxShare") > 0.999 && alcoholWeight < 0.01 * prolineWeight && alcoholCorrelation > 0.6;
  },
];

export const TRIES = [
  {
    set: { focus: 119 },
    action: getTooltipText,
    check: (context) =>
      growsAlongArrows(context) &&
      getColumn(context.fitStep().frame(), 0)[118] > 3.5 &&
      context.actionResult.includes("virginica"),
  },
  { set: { focus: 1 }, check: readsPetalLength(1.4) },
  {
    set: { scaling: "standard" },
    check: (context) =>
      quotesShareRange(context) &&
      computeShare(context.before.fitStep(), "sepal width") < 0.85 &&
      computeShare(context.fitStep(), "sepal width") > 0.99,
  },
  {
    check(context) {
      const run = context.fitStep();
      const names = ["alcalinity of ash", "nonflavanoid phenols"];
      return (
        favorsLongArrows(context) &&
        computeCosine(...names.map((name) => getCircleArrows(run).get(name))) > 0.99 &&
        isClose(computeAbsCorrelation(...names.map((name) => getValues(run, name))), 0.36, 0.005)
      );
    },
  },
  {
    set: { scaling: "standard" },
    check({ getNumber, fitStep }) {
      const circleArrows = getCircleArrows(fitStep());
      const isNearlyParallel = ([name, tip]) => computeCosine(tip, circleArrows.get(name)) > 0.98;
      return getNumber("biplot.maxShare") < 0.2 && getBiplotArrows(fitStep()).entries().every(isNearlyParallel);
    },
  },
];
