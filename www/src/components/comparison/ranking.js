// Ranks and describes the panels of a comparison, for the page and for exported figures.
import { formatCount } from "../../lib/format.js";

/**
 * @typedef {import("../../model/comparison.js").ComparisonPanel} ComparisonPanel
 * @typedef {(scores: import("eigenlens").Scores) => number | null} Criterion Higher is better.
 */

/** @type {Criterion} */
const getRecall = ({ kept }) => kept;
/** @type {Criterion} */
const getPositionCorrelation = ({ positionCorrelation }) => positionCorrelation;

/** @type {{ label: string, getScore: Criterion, minScore: number }[]} */
const GROUND_TRUTH_CRITERIA = [
  { label: "unrolls best", getScore: getPositionCorrelation, minScore: 0.9 },
  // The score is the fraction of the distance from the shape that the reconstruction removes.
  {
    label: "de-noises best",
    getScore: ({ shapeDistanceRatio: ratio }) => (ratio === null ? null : 1 - ratio),
    minScore: 0.1,
  },
];

/** Returns 0 for a panel that is pending or has failed. @param {ComparisonPanel} panel */
const getDims = ({ snapshot }) => snapshot?.scene?.projection.axes.length ?? 0;

/** @param {ComparisonPanel[]} panels */
const getMaxDims = (panels) => Math.max(...panels.map(getDims));

/** False for a parameter sweep. @param {ComparisonPanel[]} panels */
const isMethodComparison = (panels) => panels.some(({ usesDefaults }) => usesDefaults);

/** @param {ComparisonPanel} panel */
const getScores = ({ snapshot }) => snapshot?.scene?.scores;

/** @param {ComparisonPanel[]} panels @param {"positionCorrelation" | "shapeDistanceRatio"} name */
const hasScore = (panels, name) => panels.some((panel) => typeof getScores(panel)?.[name] === "number");

/** A panel with fewer dimensions than the others is last. @param {ComparisonPanel[]} panels @param {Criterion} getScore */
function sortPanels(panels, getScore) {
  const maxDims = getMaxDims(panels);
  /** @param {ComparisonPanel} panel */
  const getKey = (panel) => {
    const scores = getScores(panel);
    return (scores && getDims(panel) === maxDims ? getScore(scores) : null) ?? -Number.MAX_VALUE;
  };
  return panels.toSorted((a, b) => getKey(b) - getKey(a));
}

/**
 * Returns the labels of the best panels of a sweep. With a ground truth, a panel is best only at what it achieves.
 * @param {ComparisonPanel[]} panels
 */
function labelBestPanels(panels) {
  if (!hasScore(panels, "positionCorrelation") && !hasScore(panels, "shapeDistanceRatio"))
    return [{ label: "best", panel: sortPanels(panels, getRecall)[0] }];
  const labeledPanels = GROUND_TRUTH_CRITERIA.flatMap(({ label, getScore, minScore }) => {
    const [panel] = sortPanels(panels, getScore);
    const scores = getScores(panel);
    return ((scores && getScore(scores)) ?? -Infinity) >= minScore ? [{ label, panel }] : [];
  });
  return labeledPanels.length > 0
    ? labeledPanels
    : [{ label: "highest recall", panel: sortPanels(panels, getRecall)[0] }];
}

/**
 * Returns `panels` in display order, with headings. Different methods are sorted by their correlation with the true
 * position, or else by neighbor recall. A parameter's values keep their order.
 * @param {ComparisonPanel[]} panels
 */
export function rankPanels(panels) {
  const maxDims = getMaxDims(panels);
  const comparesMethods = isMethodComparison(panels);
  const criterion = hasScore(panels, "positionCorrelation") ? getPositionCorrelation : getRecall;
  const displayedPanels = comparesMethods ? sortPanels(panels, criterion) : panels;
  const labeledPanels = comparesMethods ? [] : labelBestPanels(panels);
  /** @param {ComparisonPanel} panel @param {number} index */
  const formatHeading = (panel, index) => {
    if (getDims(panel) === 0) return panel.title;
    if (getDims(panel) < maxDims) return `${panel.title} (${getDims(panel)}D, not ranked)`;
    if (comparesMethods) return `${index + 1}. ${panel.title}`;
    const labels = labeledPanels.filter((labeled) => labeled.panel === panel).map(({ label }) => label);
    return labels.length > 0 ? `${panel.title} (${labels.join(", ")})` : panel.title;
  };
  return displayedPanels.map((panel, index) => ({ panel, heading: formatHeading(panel, index) }));
}

/** States the settings of the fits, and the criterion of `rankPanels`. @param {ComparisonPanel[]} panels */
export function describeRanking(panels) {
  const snapshot = panels.find(getScores)?.snapshot;
  const { rows: scoredRowCount = 0, neighbors: neighborCount = 10 } = snapshot?.scene?.scores ?? {};
  const dimsText = snapshot ? ` in ${getMaxDims(panels)}D` : "";
  const isSampled = snapshot && scoredRowCount < snapshot.rows.length;
  const sampleText = isSampled ? `, measured for ${formatCount(scoredRowCount, "random row")}` : "";
  const hasPosition = hasScore(panels, "positionCorrelation");
  const hasShape = hasScore(panels, "shapeDistanceRatio");
  const comparesMethods = isMethodComparison(panels);
  const isRankedByRecall = !hasPosition && (comparesMethods || !hasShape);
  const sentences = [
    comparesMethods && "Each method runs on its default settings.",
    isRankedByRecall &&
      `Ranked by how many of each row's ${neighborCount} nearest neighbours are kept${dimsText}${sampleText}.`,
    hasPosition &&
      `${comparesMethods ? `Ranked by position${dimsText}` : "Position"}: rank correlation with the truth.`,
    hasShape && "Shape: the noise left after reconstruction.",
    !isRankedByRecall && isSampled && `Recall and shape are measured on a random sample of the rows.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

/** Returns "" for a panel without scores. @param {ComparisonPanel} panel */
export function formatScores(panel) {
  const scores = getScores(panel);
  if (!scores) return "";
  const { kept, trustworthiness, stress, positionCorrelation, shapeDistanceRatio } = scores;
  const texts = [
    `Recall ${Math.round(100 * kept)} % · trust ${trustworthiness.toFixed(3)} · stress ${stress.toFixed(2)}`,
    positionCorrelation !== null && `position ${positionCorrelation.toFixed(3)}`,
    shapeDistanceRatio !== null && `shape ${shapeDistanceRatio.toFixed(2)}`,
  ];
  return texts.filter(Boolean).join(" · ");
}

/** @param {import("eigenlens").Snapshot | undefined} snapshot @returns {import("../../render/scatter/types.js").PlotContent | null} */
export const getPanelContent = (snapshot) =>
  snapshot?.scene ? { plot: snapshot.scene.projection, rows: snapshot.rows, marks: [] } : null;
