import { clickButton, pressKey, seekToStep } from "../actions.js";
import { computeCovariance, getDiagnosticNumbers, isClose } from "../lesson-checks.js";

/** The cloud's covariance, which is exact for every seed, and its eigenvalues. */
const [VARIANCE_X, VARIANCE_Y, COVARIANCE] = [2.84, 2.95, 1.914];
const EIGENVALUES = [4.8098, 0.9802];

const computeVariance = (x, y) => VARIANCE_X * x * x + 2 * COVARIANCE * x * y + VARIANCE_Y * y * y;

const getVariance = ({ getNumber }) => getNumber("line-gradient.variance");

function hasVarianceOfUnitVector({ getNumber }) {
  const [x, y] = [getNumber("line-gradient.x"), getNumber("line-gradient.y")];
  return isClose(Math.hypot(x, y), 1) && isClose(computeVariance(x, y), getVariance({ getNumber }));
}

const isStationaryAt = (eigenvalue) => (context) =>
  context.getNumber("line-gradient.tangential") < 0.03 && isClose(getVariance(context), eigenvalue, 1e-3);

const hasReachedFirstComponent = ({ getNumber }) =>
  isClose(getNumber("gradient.variance"), EIGENVALUES[0], 1e-3) && getNumber("angle.subspace") < 0.01;

const getCovariances = ({ getNumber }) =>
  ["1_1", "2_2", "1_2"].map((indices) => getNumber(`worked-covariance.C_${indices}`));

/** Checks the quoted covariances against those of the table's columns, with `editColumn` applied to the first. */
function hasSampleCovariances(context, editColumn = (values) => values) {
  const { table } = context.fitStep();
  const features = table.summary().columns.filter(({ role }) => role === "feature");
  const [first, y] = features.map(({ name }) => Array.from(table.column(name).values));
  const x = editColumn(first);
  const expected = [computeCovariance(x, x), computeCovariance(y, y), computeCovariance(x, y)];
  return getCovariances(context).every((actual, index) => isClose(actual, (expected[index] * 5) / 4));
}

function hasEigenpairs({ getNumber, fitStep }) {
  const run = fitStep();
  const { C_1_1: a, C_1_2: b, C_2_2: d } = getDiagnosticNumbers(run, "worked-covariance");
  const { V_1_1: x, V_2_1: y } = getDiagnosticNumbers(run, "worked-eigenvectors");
  const [first, second] = [1, 2].map((index) => getNumber(`worked-eigenvalues.lambda_${index}`));
  return isClose(first + second, a + d) && isClose(a * x + b * y, first * x) && isClose(b * x + d * y, first * y);
}

export const ASSERTIONS = [
  hasSampleCovariances,
  hasEigenpairs,
  hasVarianceOfUnitVector,
  ({ getNumber }) => getNumber("line-gradient.tangential") > 3,
  isStationaryAt(EIGENVALUES[0]),
  hasReachedFirstComponent,
];

export const TRIES = [
  {
    async action(page) {
      await page.locator(".cell-grid td input").first().fill("-20");
      await pressKey(page, "Enter");
    },
    check: (context) => hasSampleCovariances(context, (values) => values.with(0, -20)),
  },
  { check: hasEigenpairs },
  {
    set: { angle: 90 },
    check: (context) => hasVarianceOfUnitVector(context) && isClose(getVariance(context), VARIANCE_Y),
  },
  {
    set: { angle: 46 },
    check: (context) => isStationaryAt(EIGENVALUES[0])(context) && getVariance(context) > getVariance(context.before),
  },
  { set: { angle: 136 }, check: isStationaryAt(EIGENVALUES[1]) },
  [
    {
      async action(page) {
        await seekToStep(page, 0);
        await clickButton(page, "One step");
      },
      check({ getNumber }) {
        const radians = (getNumber("angle.subspace") * Math.PI) / 180;
        const expected = EIGENVALUES[0] * Math.cos(radians) ** 2 + EIGENVALUES[1] * Math.sin(radians) ** 2;
        return getNumber("angle.subspace") > 45 && isClose(getNumber("gradient.variance"), expected, 1e-3);
      },
    },
    { set: { rate: 1 }, check: hasReachedFirstComponent },
  ],
];
