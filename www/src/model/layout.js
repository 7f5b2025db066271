// Decides which panels are visible, and where the diagnostics are docked.
import { getDrawingArea } from "./drawing.js";
import { ALL_PANELS, getCardIds, getStep } from "./lesson.js";
import { DATA_TABLE_SECTION, SPACES } from "./state.js";

/**
 * @typedef {import("eigenlens").Space} Space
 * @typedef {import("./fit-result.js").FitResult} FitResult
 * @typedef {import("./lesson.js").Step} Step
 * @typedef {{ width: number, height: number }} WindowSize In pixels.
 *
 * @typedef {object} Layout
 * @property {Space[]} plots
 * @property {Space | null} maximizedPlot If set, it is the only panel, and the sidebar is hidden.
 * @property {"tabs" | "collapsed" | "lesson" | "none"} diagnostics "collapsed" shows only the tabs, and "lesson" only
 *   the cards that the step lists.
 * @property {"side" | "bottom"} dock Where the diagnostics are.
 * @property {number} diagnosticsSize Their fraction of the width or the height.
 */

/** The input plot of a table with more features shows only a part of it. */
const MAX_PLOTTED_FEATURE_COUNT = 3;

/** By the number of plots side by side: the window's width over its height, from which the diagnostics are beside them. */
const MIN_SIDE_DOCK_ASPECT_RATIOS = [Infinity, 1.2, 1.85];
/** In pixels. */
const MIN_THREE_PANEL_HEIGHT = 760;

/** The default values of `Layout.diagnosticsSize`. */
const SIDE_DOCK_SIZE = 0.33;
const SIDE_DOCK_LESSON_SIZE = 0.42;
const SIDE_DOCK_WIDE_SIZE = 0.5;
const BOTTOM_DOCK_SIZE = 0.36;

/** Like the data table, the cards of these shapes get a wider dock. */
const WIDE_SHAPES = ["table", "pairs", "equation"];

/** @type {Layout} */
const INITIAL_LAYOUT = {
  plots: ["projection"],
  maximizedPlot: null,
  diagnostics: "tabs",
  dock: "side",
  diagnosticsSize: SIDE_DOCK_SIZE,
};

export const MIN_DIAGNOSTICS_SIZE = 0.2;
export const MAX_DIAGNOSTICS_SIZE = 0.75;

/** Rounds to a whole percentage, as a link does. @param {number} size */
export const clampDiagnosticsSize = (size) =>
  Math.round(100 * Math.max(MIN_DIAGNOSTICS_SIZE, Math.min(MAX_DIAGNOSTICS_SIZE, size))) / 100;

/**
 * True if the input plot shows all features, or if the view refers to that plot.
 * @param {FitResult} result
 */
export function isInputShownByDefault(result) {
  const { state, snapshot, lessonPosition } = result;
  return (
    (snapshot.input?.choices.length ?? Infinity) <= MAX_PLOTTED_FEATURE_COUNT ||
    state.inputAxes.length > 0 ||
    getDrawingArea(result) !== null ||
    Boolean(snapshot.scene?.overlays.some(({ id, space }) => space === "input" && id in state.overlays)) ||
    Boolean(lessonPosition && getStep(lessonPosition).panels.includes("input"))
  );
}

/** @param {FitResult} result @param {Step | null} step */
function listPlots(result, step) {
  if (step) return SPACES.filter((space) => step.panels.includes(space));
  const { visiblePlots } = result.state;
  const showsInput = visiblePlots ? visiblePlots === "both" : isInputShownByDefault(result);
  return SPACES.filter((space) => showsInput || space === "projection");
}

/**
 * A short window has no room for two large plots and the diagnostics, so those are collapsed unless the view refers to them.
 * @param {FitResult} result
 * @param {number} plotCount
 * @param {WindowSize} windowSize
 */
function isCollapsedByDefault(result, plotCount, { width, height }) {
  const { state, snapshot } = result;
  const hasActiveTool = snapshot.scene?.overlays.some(({ dragTarget, figure }) => dragTarget && figure);
  const isShort = height < MIN_THREE_PANEL_HEIGHT && width > height;
  return plotCount === 2 && isShort && state.section === null && !hasActiveTool && !hasWorkedStep(result, null);
}

/**
 * @param {FitResult} result
 * @param {Step | null} step
 * @param {number} plotCount
 * @param {WindowSize} windowSize
 * @returns {Layout["diagnostics"]}
 */
function getDiagnosticsMode(result, step, plotCount, windowSize) {
  if (step && getCardIds(step).length > 0) return "lesson";
  if (step && !step.panels.includes("diagnostics")) return "none";
  const { diagnosticsSize } = result.state;
  if (diagnosticsSize !== null) return diagnosticsSize === 0 ? "collapsed" : "tabs";
  return !step && isCollapsedByDefault(result, plotCount, windowSize) ? "collapsed" : "tabs";
}

/** Whether a card on show is a step of a worked example, or its grid of cells. @param {FitResult} result @param {Step | null} step */
function hasWorkedStep({ state, snapshot: { scene, fallbackCard } }, step) {
  if (fallbackCard) return true;
  const cardIds = step ? getCardIds(step) : [];
  const tabCards = state.section === DATA_TABLE_SECTION ? [] : scene?.cards;
  const cards = cardIds.length > 0 ? scene?.requestedDiagnostics.filter(({ id }) => cardIds.includes(id)) : tabCards;
  return Boolean(cards?.some(({ data }) => data.shape === "worked" || data.shape === "cells"));
}

/** @param {number} columnCount Of the plots. @param {Layout["diagnostics"]} mode @param {WindowSize} windowSize */
function getDock(columnCount, mode, { width, height }) {
  const hasCards = mode === "tabs" || mode === "lesson";
  return hasCards && width / height >= MIN_SIDE_DOCK_ASPECT_RATIOS[columnCount] ? "side" : "bottom";
}

/** @param {FitResult} result @param {Step | null} step @param {number} plotCount @param {Layout["dock"]} dock */
function getDiagnosticsSize(result, step, plotCount, dock) {
  const { state, snapshot } = result;
  if (state.diagnosticsSize) return clampDiagnosticsSize(state.diagnosticsSize);
  if (dock === "bottom") return BOTTOM_DOCK_SIZE;
  const hasWideCard = !step && snapshot.scene?.cards.some(({ data }) => WIDE_SHAPES.includes(data.shape));
  if (hasWideCard || hasWorkedStep(result, step) || state.section === DATA_TABLE_SECTION) return SIDE_DOCK_WIDE_SIZE;
  return step && plotCount === 1 ? SIDE_DOCK_LESSON_SIZE : SIDE_DOCK_SIZE;
}

/**
 * @param {FitResult | null} result
 * @param {Step | null} step The lesson step that determines the panels, if there is one.
 * @param {WindowSize} windowSize
 * @returns {Layout}
 */
export function resolveLayout(result, step, windowSize) {
  if (!result) return INITIAL_LAYOUT;
  const { compareBy, maximizedPlot } = result.state;
  /** @type {Layout} */
  const layoutWithoutDiagnostics = { ...INITIAL_LAYOUT, diagnostics: "none", dock: "bottom" };
  if (compareBy !== null) return { ...layoutWithoutDiagnostics, plots: [] };
  if (maximizedPlot) return { ...layoutWithoutDiagnostics, plots: [maximizedPlot], maximizedPlot };
  const plots = listPlots(result, step);
  const diagnostics = getDiagnosticsMode(result, step, plots.length, windowSize);
  // Beside a worked example, the style sheet stacks the plots in one column.
  const columnCount = hasWorkedStep(result, step) ? Math.min(plots.length, 1) : plots.length;
  const dock = getDock(columnCount, diagnostics, windowSize);
  const diagnosticsSize = getDiagnosticsSize(result, step, plots.length, dock);
  return { plots, maximizedPlot, diagnostics, dock, diagnosticsSize };
}

/** Returns the `panels` of a lesson step that shows `layout`. @param {Layout} layout */
export function listStepPanels({ plots, diagnostics }) {
  if (plots.length === 0) return ALL_PANELS;
  return diagnostics === "none" ? plots : [...plots, "diagnostics"];
}
