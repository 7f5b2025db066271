import { getTooltipText } from "../lesson-actions.js";
import { getColumn, getRankingLabels } from "../lesson-checks.js";

const COMMON_WORDS = "day time week year place report new good first old small late".split(" ");
const FILM_NAMES = ["Metropolis", "A Trip to the Moon", "Aelita", "The Kid", "The General", "Safety Last"];

const countCommonTerms = (run, component) =>
  getRankingLabels(run, "top-terms", component).filter((term) => COMMON_WORDS.includes(term)).length;

/** Returns each film's highest rating in the product of rank `rank`. */
const getMaxRatings = (run, rank) => FILM_NAMES.map((_, film) => Math.max(...getColumn(run.reconstruct(rank), film)));

async function namesFilmsInOrder({ page, fitStep }) {
  const { columnLabels } = fitStep().diagnostic("factors").data.terms[0].matrix;
  const text = await page.locator(".lesson .words").innerText();
  return columnLabels.join() === FILM_NAMES.join() && new RegExp(FILM_NAMES.join(".*")).test(text);
}

export const ASSERTIONS = [
  (context) =>
    context.getNumber("factors.share") < 0.15 &&
    getMaxRatings(context.fitStep(), 2).every((rating) => rating > 4) &&
    namesFilmsInOrder(context),
  ({ getNumber }) => getNumber("terms.filled") < 0.25,
  ({ fitStep }) => countCommonTerms(fitStep(), 0) > 5,
  ({ getNumber, fitStep }) =>
    getNumber("scores.separation") > 0.8 && [1, 2].every((component) => countCommonTerms(fitStep(), component) === 0),
];

export const TRIES = [
  {
    set: { rank: 1 },
    check: ({ getNumber, fitStep }) =>
      getNumber("factors.share") > 0.5 &&
      getMaxRatings(fitStep(), 1).every((rating, film) => (film < 3 ? rating > 4 : rating < 2)),
  },
  {
    check({ fitStep }) {
      const { table } = fitStep();
      const topics = table.column("topic");
      const texts = table.summary().rowNames;
      const isInEveryTopic = (word) =>
        new Set(topics.values.filter((_, row) => texts[row].includes(word))).size === topics.levels.length;
      return COMMON_WORDS.every(isInEveryTopic);
    },
  },
  {
    async action(page) {
      await page.locator("#projection .scatter").press("n");
      return getTooltipText(page);
    },
    check: (context) => context.actionResult.includes(context.fitStep().table.summary().rowNames[0]),
  },
  { set: { "data.size": 30 }, check: ({ getNumber }) => getNumber("scores.separation") > 0.8 },
];
