// The panel of the input plot or of the projection, with its axis controls, tools and overlays.
import { effect, untracked } from "@preact/signals-core";
import { html, render } from "lit-html";
import { DiagnosticCard } from "../diagnostics/card.js";
import { addPlotInteraction } from "../scatter/interaction.js";
import { createScatterPlot } from "../scatter/scatter-plot.js";
import { renderStyleButton } from "../style/style-panel.js";
import { renderAxisControls } from "./axis-controls.js";
import { renderDrawingToolbar } from "./drawing-toolbar.js";
import { renderOverlayBar } from "./overlay-bar.js";
import { getPlotContent, listPlotCaptions, SPACE_TITLES } from "./plot-content.js";
import { renderInputToggle, renderMaximizeButton, renderViewButtons } from "./plot-tools.js";

/**
 * @typedef {import("eigenlens").Space} Space
 * @typedef {import("../../model/fit-result.js").FitResult} FitResult
 * @typedef {import("../../render/scatter/types.js").PlotContent} PlotContent
 * @typedef {import("../context.js").UiContext} UiContext
 */

/** @param {HTMLElement} panel @param {UiContext} context @param {Space} space */
export function mountPlotPanel(panel, context, space) {
  const { store } = context;
  const scatterPlot = createScatterPlot(context, { space });
  addPlotInteraction(scatterPlot, context, { dragTool: store.dragTools[space] });
  Object.assign(scatterPlot.element, { tabIndex: 0, role: "application", ariaRoleDescription: "plot" });
  /** Replaces the plot if the input is not a point cloud, such as a distance matrix. */
  const inputCard = new DiagnosticCard(context);
  /** @type {FitResult | undefined} */
  let drawnResult;

  /** @param {FitResult} result */
  const getInputChart = ({ snapshot }) => (space === "input" ? snapshot.inputChart : null);

  /** @param {FitResult} result */
  function renderPlaceholder(result) {
    if (getInputChart(result)) return inputCard.element;
    const message = space === "input" ? "The table cannot be prepared like this." : result.snapshot.error;
    return html`<p class="error-message" role="status">${message}</p>`;
  }

  /** @param {FitResult} result @param {PlotContent | null} content */
  function renderPanel(result, content) {
    const drawingArea = space === "input" ? store.drawing.area.value : null;
    const controls = content && !drawingArea ? renderAxisControls(context, result, space, content.plot) : null;
    const captions = content ? listPlotCaptions(result, space, content) : [];
    const inputToggle = space === "projection" ? renderInputToggle(context) : null;
    const plotTools = content && [renderStyleButton(context, space), renderViewButtons(context, space)];
    return html`<header>
          <h2>${SPACE_TITLES[space]}</h2>
          <div class="axes">${drawingArea ? renderDrawingToolbar(context, drawingArea.classes) : controls?.axisMenus}</div>
          <div class="dims">${controls?.dimsControl}</div>
          <div class="plot-tools">${inputToggle}${plotTools}${renderMaximizeButton(context, space)}</div>
        </header>
        ${scatterPlot.element}${content ? null : renderPlaceholder(result)}
        <footer ?hidden=${!content}>${renderOverlayBar(store, result, space, captions)}</footer>`;
  }

  /** The frames of an iterative fit change the input plot only through its marks. @param {FitResult} result @param {PlotContent | null} content */
  const isUnchangedInput = (result, content) =>
    space === "input" &&
    result.changeKind === "frame" &&
    result.state === drawnResult?.state &&
    content?.marks.length === 0 &&
    scatterPlot.frame.peek()?.content.marks.length === 0;

  /** @param {FitResult} result @param {PlotContent | null} content */
  function drawResult(result, content) {
    drawnResult = result;
    const axisTitles = content?.plot.axes.map(({ title }) => title).join(", ");
    scatterPlot.element.hidden = !content;
    scatterPlot.element.ariaLabel = `${SPACE_TITLES[space]}: ${axisTitles ?? "empty"}`;
    const inputChart = getInputChart(result);
    if (!inputChart) inputCard.clear();
    else if (result.changeKind !== "frame") {
      inputCard.setDiagnostic(inputChart);
      inputCard.drawChart();
    }
    scatterPlot.setContent(content, { animates: result.changeKind === "choice" || result.changeKind === "restore" });
  }

  effect(() => {
    const result = store.result.value;
    if (!result) return;
    const content = getPlotContent(result, space);
    render(renderPanel(result, content), panel);
    if (result !== drawnResult && !isUnchangedInput(result, content)) untracked(() => drawResult(result, content));
  });
}
