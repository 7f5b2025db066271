// Describes the plots and charts on the page as figures that can be exported.
import { DEFAULT_CAMERA } from "../../lib/camera.js";
import { formatCount } from "../../lib/format.js";
import { listPairsPanels, samplePairs } from "../../render/charts/pairs-panels.js";
import { createFigureSvg, getPrintCaption } from "../../render/figures/figure.js";
import { describeRanking, formatScores, getPanelContent, rankPanels } from "../comparison/ranking.js";
import {
  getChartOptions,
  getPlotContent,
  getPlotPoints,
  listPlotCaptions,
  SPACE_TITLES,
} from "../plots/plot-content.js";

/**
 * @typedef {import("eigenlens").Space} Space
 * @typedef {import("../../model/fit-result.js").FitResult} FitResult
 * @typedef {import("../../render/figures/figure.js").FigurePanel} FigurePanel
 * @typedef {import("../../store/index.js").Store} Store
 * @typedef {import("../../render/figures/figure.js").Figure & { id: string, title: string, space?: Space }} FigureSource
 *   Only the two main plots have a `space`.
 */

export const COMPARISON_SOURCE_ID = "comparison";
/** A pairs plot draws each row six times, and more elements than that would block the page for seconds. */
const MAX_PAIRS_ROW_COUNT = 10_000;

/** @param {import("eigenlens").Snapshot} snapshot */
const listFitNotes = ({ warnings, doubts }) => [...warnings, ...doubts.map(({ text }) => text)];

/** @param {Store} store @param {FitResult} result @param {Space} space @returns {FigureSource | null} */
function getPlotSource(store, result, space) {
  const content = getPlotContent(result, space);
  if (!content) return null;
  return {
    id: space,
    title: SPACE_TITLES[space],
    space,
    panels: [{ kind: "plot", content, camera: store.cameras[space].peek() }],
    notes: [...listPlotCaptions(result, space, content, getPrintCaption), ...listFitNotes(result.snapshot)],
  };
}

/** A table or a worked step has no panel, and so no figure. @param {Store} store @param {FitResult} result @param {import("eigenlens").Shape} data @returns {FigurePanel[]} */
function listDiagnosticPanels(store, result, data) {
  if (data.shape === "table" || data.shape === "worked" || data.shape === "cells") return [];
  if (data.shape === "pairs") {
    const { rows, data: sample } = samplePairs(data, result.snapshot.rows, MAX_PAIRS_ROW_COUNT);
    return listPairsPanels(sample).map(({ plot }) => ({
      kind: "plot",
      content: { plot, rows, marks: [] },
      camera: DEFAULT_CAMERA,
    }));
  }
  if (data.shape !== "geometry") return [{ kind: "chart", data, options: getChartOptions(result) }];
  const points = getPlotPoints(result, data.space);
  return points
    ? [{ kind: "plot", content: { ...points, marks: data.marks }, camera: store.cameras[data.space].peek() }]
    : [];
}

/** @param {Store} store @param {FitResult} result @param {import("eigenlens").Diagnostic} diagnostic @returns {FigureSource | null} */
function getDiagnosticSource(store, result, diagnostic) {
  const panels = listDiagnosticPanels(store, result, diagnostic.data);
  const rowCount = result.snapshot.rows.length;
  const isSampled = diagnostic.data.shape === "pairs" && rowCount > MAX_PAIRS_ROW_COUNT;
  const sampleNotes = isSampled
    ? [`Shows a random ${formatCount(MAX_PAIRS_ROW_COUNT, "row")} of ${rowCount.toLocaleString("en")}.`]
    : [];
  const notes = [getPrintCaption(diagnostic), ...sampleNotes, ...listFitNotes(result.snapshot)];
  return panels.length > 0 ? { id: `card:${diagnostic.id}`, title: diagnostic.title, panels, notes } : null;
}

/** Returns each diagnostic on the page once, except those drawn as overlays. @param {FitResult} result */
function listCardDiagnostics({ snapshot: { scene, inputChart } }) {
  const diagnostics = [inputChart ?? [], scene?.requestedDiagnostics ?? [], scene?.cards ?? []].flat();
  const diagnosticsById = new Map(diagnostics.map((diagnostic) => [diagnostic.id, diagnostic]));
  for (const { id } of scene?.overlays ?? []) diagnosticsById.delete(id);
  return [...diagnosticsById.values()];
}

/** @param {import("../../model/comparison.js").ComparisonPanel[]} comparisonPanels @returns {FigureSource} */
function getComparisonSource(comparisonPanels) {
  /** @type {FigurePanel[]} */
  const panels = [];
  for (const { panel, heading } of rankPanels(comparisonPanels)) {
    const content = getPanelContent(panel.snapshot);
    if (!content) continue;
    const distortion = panel.snapshot?.scene?.distortion;
    const footer = formatScores(panel);
    panels.push({ kind: "plot", content, camera: DEFAULT_CAMERA, isCompact: true, distortion, heading, footer });
  }
  const messages = comparisonPanels.flatMap(({ title, snapshot, error }) =>
    [...(snapshot ? listFitNotes(snapshot) : []), ...(error ? [error] : [])].map((text) => ({ title, text })),
  );
  const panelNotes = messages.map(({ title, text }) => {
    const appliesToAllPanels = messages.filter((other) => other.text === text).length === panels.length;
    return appliesToAllPanels ? text : `${title}: ${text}`;
  });
  const notes = [describeRanking(comparisonPanels), ...panelNotes];
  return { id: COMPARISON_SOURCE_ID, title: "Comparison", panels, notes };
}

/** The first source is the default. @param {Store} store @param {FitResult} result @returns {FigureSource[]} */
export function listFigureSources(store, result) {
  if (result.state.compareBy !== null) return [getComparisonSource(store.comparison.panels.peek())];
  const sources = [
    getPlotSource(store, result, "projection"),
    getPlotSource(store, result, "input"),
    ...listCardDiagnostics(result).map((diagnostic) => getDiagnosticSource(store, result, diagnostic)),
  ];
  return sources.filter((source) => source !== null);
}

/**
 * Returns `source` as an `<svg>`, with the colors, symbols and selection that `result` has on the page.
 * @param {import("../context.js").UiContext} context
 * @param {FitResult} result
 * @param {FigureSource} source
 * @param {import("../../render/figures/figure.js").FigureOptions} options
 */
export function drawFigureSource({ highlightedRows }, { state, snapshot, colorValues, shapeValues }, source, options) {
  const encoding = {
    plottedRows: snapshot.rows,
    colorColumn: colorValues,
    isColoredByDistortion: Boolean(snapshot.scene?.distortion),
    symbolColumn: shapeValues,
    highlightedRows: highlightedRows.peek(),
    columnStyles: state.columnStyles,
    appearance: state.appearance,
  };
  return createFigureSvg({ ...source, heading: state.titles[source.id]?.trim() }, encoding, options);
}
