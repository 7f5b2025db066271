import { mean } from "../../../support/numbers.js";
import { getColumn } from "../lesson-checks.js";

/** Returns the mean squared residual from the parabola y = x². */
const computeParabolaError = (x, y) => mean(Array.from(x, (value, row) => (y[row] - value ** 2) ** 2));

/** Returns the pre-images' residual from the parabola, over the input's. */
function computeRemainingNoise({ getNumber, fitStep }) {
  const run = fitStep();
  const denoised = run.reconstruct(getNumber("param.rank"));
  const inputError = computeParabolaError(run.table.column("x").values, run.table.column("y").values);
  return computeParabolaError(getColumn(denoised, 0), getColumn(denoised, 1)) / inputError;
}

const takesSeveralSteps = ({ captions }) => Number(captions[0].match(/in (\d+) steps/)[1]) > 1;

export const ASSERTIONS = [
  ({ getNumber }) => getNumber("reconstruction.share") > 0.15,
  (context) => context.getNumber("reconstruction.share") < 0.05 && computeRemainingNoise(context) < 1 / 3,
  takesSeveralSteps,
  ({ getNumber }) =>
    getNumber("denoising.cleaned") < 0.015 &&
    getNumber("denoising.cleaned") < getNumber("denoising.linear") &&
    getNumber("denoising.linear") < getNumber("denoising.noisy"),
];

export const TRIES = [
  { set: { "data.noise": 0.01 }, check: ASSERTIONS[0] },
  { set: { rank: 30 }, check: (context) => computeRemainingNoise(context) > 0.9 },
  { set: { focus: 12 }, check: (context) => context.captions[0].startsWith("Row 12 ") && takesSeveralSteps(context) },
  {
    set: { noise: 0.6 },
    check: ({ getNumber, before }) =>
      getNumber("denoising.cleaned") > 3 * before.getNumber("denoising.cleaned") &&
      Math.max(getNumber("denoising.cleaned"), getNumber("denoising.linear")) < getNumber("denoising.noisy"),
  },
];
