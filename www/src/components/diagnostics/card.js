// A diagnostic's title, chart and caption. The chart fills the space that the text leaves.
import { html, render } from "lit-html";
import { formatStepLatex } from "../../model/printed-matrix.js";
import { renderChart } from "../../render/charts/chart.js";
import { ENLARGE_ICON_PATH, renderIconButton } from "../controls/icon-button.js";
import { renderCopyButton } from "../controls/inputs.js";
import { getChartOptions, getPlotPoints } from "../plots/plot-content.js";
import { createScatterPlot } from "../scatter/scatter-plot.js";
import { createCellGrid } from "./cell-grid.js";
import { FeaturePicker } from "./feature-picker.js";
import { createNumberTable } from "./number-table.js";
import { PairsPlot } from "./pairs-plot.js";
import { measureMatrices, renderWorkedStep } from "./worked-step.js";

/** In pixels. */
const MIN_CHART_SIDE = 40;

export class DiagnosticCard {
  element = document.createElement("figure");
  #context;
  #body = document.createElement("div");
  #resizeObserver = new ResizeObserver(() => this.drawChart());
  /** @type {import("eigenlens").Diagnostic | null} */
  #diagnostic = null;
  /** Created for the first diagnostic that is geometry. @type {import("../scatter/scatter-plot.js").ScatterPlot | null} */
  #scatterPlot = null;
  /** @type {PairsPlot | null} */
  #pairsPlot = null;
  /** @type {ReturnType<typeof createNumberTable> | null} */
  #numberTable = null;
  /** @type {ReturnType<typeof createCellGrid> | null} */
  #cellGrid = null;
  /** @type {FeaturePicker | null} */
  #featurePicker = null;
  /** Null until the current diagnostic is drawn. @type {{ width: number, height: number } | null} */
  #drawnSize = null;

  /** @param {import("../context.js").UiContext} context */
  constructor(context) {
    this.#context = context;
    this.element.className = "card";
    this.#body.className = "body";
    this.#resizeObserver.observe(this.#body);
    this.element.addEventListener("keydown", ({ key }) => {
      if (key === "Escape") this.element.classList.remove("enlarged");
    });
  }

  /**
   * Renders only the text, which is all that a worked step has. Call `drawChart` once all sibling cards have theirs, which determines the chart's size.
   * @param {import("eigenlens").Diagnostic} diagnostic
   */
  setDiagnostic(diagnostic) {
    const { id, title, caption, data } = diagnostic;
    this.#diagnostic = diagnostic;
    this.#drawnSize = null;
    Object.assign(this.element.dataset, { id, shape: data.shape });
    const enlargeButton = renderIconButton({
      label: `Enlarge ${title}`,
      hint: "Enlarge or shrink",
      path: ENLARGE_ICON_PATH,
      onClick: () => this.element.classList.toggle("enlarged"),
    });
    const copyButton = data.shape === "worked" ? renderCopyButton("Copy LaTeX", () => formatStepLatex(data)) : null;
    render(
      html`<header><h3>${title}</h3>${this.#updateFeaturePicker(data)}${copyButton}${enlargeButton}</header>${this.#body}<figcaption>${caption}</figcaption>`,
      this.element,
    );
    // A step or a grid determines the body's size, and not the reverse, so neither waits for `drawChart`.
    if (data.shape === "worked") {
      this.#resizeObserver.disconnect();
      render(renderWorkedStep(this.#context.store, title, data), this.#body);
    } else if (data.shape === "cells") {
      this.#cellGrid ??= createCellGrid(this.#context);
      this.#cellGrid.setData(data);
      render(this.#cellGrid.element, this.#body);
    }
  }

  /** Returns the picker's element, or null if `data` offers no choice. @param {import("eigenlens").Shape} data */
  #updateFeaturePicker(data) {
    if (data.shape !== "circle" || !data.choices) return null;
    this.#featurePicker ??= new FeaturePicker(this.#context.store);
    this.#featurePicker.setChoices(data.choices);
    return this.#featurePicker.element;
  }

  /** Does nothing if the diagnostic is already drawn at the current size. */
  drawChart() {
    const { store, theme } = this.#context;
    const data = this.#diagnostic?.data;
    const result = store.result.peek();
    const size = { width: this.#body.clientWidth, height: this.#body.clientHeight };
    if (data?.shape === "worked") return measureMatrices(this.#body);
    if (!data || !result || size.width < MIN_CHART_SIDE || size.height < MIN_CHART_SIDE) return;
    if (size.width === this.#drawnSize?.width && size.height === this.#drawnSize.height) return;
    this.#drawnSize = size;

    if (data.shape === "geometry") {
      const points = getPlotPoints(result, data.space);
      this.#scatterPlot ??= createScatterPlot(this.#context, { space: data.space, isCompact: true });
      render(this.#scatterPlot.element, this.#body);
      this.#scatterPlot.setContent(points && { plot: points.plot, rows: points.rows, marks: data.marks });
    } else if (data.shape === "pairs") {
      // An intermediate frame keeps the previous cards, which may be of other rows.
      if (data.points.rows !== result.snapshot.rows.length) return;
      this.#pairsPlot ??= new PairsPlot(this.#context);
      render(this.#pairsPlot.element, this.#body);
      this.#pairsPlot.draw(data, result.snapshot, size);
    } else if (data.shape === "table") {
      this.#numberTable ??= createNumberTable(this.#context, data);
      render(this.#numberTable.element, this.#body);
      this.#numberTable.draw(data);
    } else if (data.shape !== "cells") {
      const chart = renderChart(data, size, theme.peek(), {
        ...getChartOptions(result),
        onSelectComponentCount: (paramName, componentCount) => store.setOption("options", paramName, componentCount),
      });
      render(chart, this.#body);
    }
  }

  clear() {
    this.#diagnostic = null;
    render(null, this.#body);
  }

  dispose() {
    this.#resizeObserver.disconnect();
    this.#scatterPlot?.dispose();
    this.#pairsPlot?.dispose();
    this.#numberTable?.dispose();
    this.#cellGrid?.dispose();
  }
}
