import { hoverPoint } from "../actions.js";
import { getTooltipText } from "../lesson-actions.js";
import { waitForHash } from "../queries.js";

const COMPARED_PERPLEXITIES = [2, 4, 10, 21, 45, 99];

export const ASSERTIONS = [
  ({ getNumber }) => getNumber("group-sizes.dataWidths") > 7 && getNumber("group-sizes.pictureWidths") < 1.5,
  ({ getNumber }) => getNumber("group-sizes.dataGaps") > 4 && getNumber("group-sizes.pictureGaps") < 2.5,
  ({ getNumber }) => getNumber("scores.stress") > 0.1,
  ({ fitStep, captions }) => {
    const stresses = COMPARED_PERPLEXITIES.map((perplexity) => fitStep({ perplexity }).quality().stress);
    const matchesCaptions =
      captions.length === 6 && stresses.every((stress, index) => captions[index].endsWith(stress.toFixed(2)));
    return matchesCaptions && new Set(stresses).size === 6 && stresses[0] > 2 * stresses[5];
  },
  ({ getNumber }) => getNumber("scores.trustworthiness") >= 0.99,
];

export const TRIES = [
  { set: { perplexity: 100 }, check: ASSERTIONS[0] },
  {
    set: { seed: 2 },
    check: (context) =>
      ASSERTIONS[1](context) &&
      context.getNumber("group-sizes.pictureGaps") !== context.before.getNumber("group-sizes.pictureGaps"),
  },
  {
    set: { perplexity: 100 },
    check: ({ getNumber, before }) => before.getNumber("scores.stress") > 1.5 * getNumber("scores.stress"),
  },
  {
    action: (page) => page.locator(".tile").first().getByRole("button").first().click(),
    check: ({ getNumber, isComparing, page }) =>
      !isComparing && getNumber("data.size") === 300 && waitForHash(page, /&perplexity=2&/),
  },
  {
    async action(page) {
      await hoverPoint(page, "#projection .scatter");
      return getTooltipText(page);
    },
    check: (context) => /digit\s+\d/.test(context.actionResult) && ASSERTIONS[4](context),
  },
];
