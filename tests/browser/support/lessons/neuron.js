import { clickButton, seekToStep } from "../actions.js";
import { isClose } from "../lesson-checks.js";
import { getStepLabel } from "../queries.js";

export const ASSERTIONS = [
  ({ getNumber }) => getNumber("angle.subspace") < 1,
  ({ getNumber }) => getNumber("angle.axes") < 1,
  ({ getNumber }) => getNumber("angle.subspace") < 1 && getNumber("angle.axes") > 10,
];

export const TRIES = [
  [
    {
      async action(page) {
        await seekToStep(page, 0);
        await clickButton(page, "One step");
        return getStepLabel(page);
      },
      check: ({ getNumber, actionResult }) => actionResult === "Step 1" && getNumber("angle.subspace") > 1,
    },
    { set: { rate: 2 }, check: ASSERTIONS[0] },
    {
      set: { rate: 10 },
      error: /too high: the weights diverged/,
      check: ({ page }) => page.locator("#input .scatter").isVisible(),
    },
  ],
  { set: { seed: 2 }, check: ASSERTIONS[1] },
  {
    set: { seed: 2 },
    check: (context) =>
      ASSERTIONS[2](context) && !isClose(context.getNumber("angle.axes"), context.before.getNumber("angle.axes"), 10),
  },
];
