import { getDiagnosticNumbers, isClose } from "../lesson-checks.js";

const staysRolledUp = ({ getNumber }) => getNumber("true-position.best") < 0.75;
const isUnrolled = ({ getNumber }) => getNumber("true-position.first") > 0.99;

/** True if the first component has under 5 % of the variance, and most of that on a quarter of the rows. */
function isLocalized({ getNumber, fitStep }) {
  const { values } = fitStep({ dims: 1 }).frame();
  const squares = values.map((value) => value ** 2).sort();
  const sum = (items) => items.reduce((total, item) => total + item);
  return getNumber("scree.first") < 0.05 && sum(squares.slice(0.75 * squares.length)) > 0.8 * sum(squares);
}

const getFirstShare = ({ fitStep }) => getDiagnosticNumbers(fitStep(), "scree").first;

export const ASSERTIONS = [
  staysRolledUp,
  isLocalized,
  isUnrolled,
  isUnrolled,
  ({ getNumber }) => getNumber("true-position.first") < 0.7,
];

export const TRIES = [
  [0.04, 0.5, 8, 25, 100].map((gamma) => ({ set: { gamma }, check: staysRolledUp })),
  {
    set: { "data.seed": 2 },
    check: (context) => isLocalized(context) && !isClose(getFirstShare(context), getFirstShare(context.before)),
  },
  { set: { "data.seed": 2 }, check: isUnrolled },
  {
    set: { t: 5000 },
    check: (context) => isUnrolled(context) && getFirstShare(context) > getFirstShare(context.before),
  },
  { set: { "data.noise": 0.03 }, check: isUnrolled },
];
