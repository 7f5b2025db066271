// The pairs plot: a triangle of small scatter plots, each a button that puts its pair of axes on the projection.
import { effect } from "@preact/signals-core";
import { html, render } from "lit-html";
import { listPairsPanels } from "../../render/charts/pairs-panels.js";
import { renderHighlights } from "../../render/scatter/highlights.js";
import { findNearestTarget } from "../../render/scatter/picking.js";
import { createPlotHover } from "../scatter/hover.js";
import { createScatterPlot } from "../scatter/scatter-plot.js";

/** @typedef {import("../context.js").UiContext} UiContext */

/** In pixels: how far outside its radius a point is still hovered. */
const HIT_MARGIN = 4;
/** In multiples of the font size: the height of an axis title. */
const TITLE_HEIGHT = 1.5;

/** Returns a scatter plot that shares the hovered row with the other plots. @param {UiContext} context */
function createPanelPlot(context) {
  const { selection } = context.store;
  const plot = createScatterPlot(context, { isCompact: true });
  const { element, frame } = plot;
  const hover = createPlotHover(plot, context.store);
  const overlay = element.appendChild(document.createElement("div"));
  element.addEventListener("pointermove", ({ clientX, clientY, pointerType }) => {
    const currentFrame = frame.peek();
    if (!currentFrame || pointerType === "touch") return;
    const { left, top } = element.getBoundingClientRect();
    hover.show(findNearestTarget(currentFrame, [clientX - left, clientY - top], HIT_MARGIN));
  });
  element.addEventListener("pointerleave", hover.hide);
  const stopHighlights = effect(() => {
    const rows = {
      selectedRows: selection.selectedRows.value,
      focusedRows: selection.focusedRows.value,
      hoveredTarget: selection.hover.value,
    };
    const highlights = frame.value && renderHighlights(frame.value, rows, context.theme.value);
    render(html`<svg class="cursor" aria-hidden="true">${highlights}</svg>`, overlay);
  });
  return {
    ...plot,
    dispose() {
      stopHighlights();
      plot.dispose();
    },
  };
}

export class PairsPlot {
  element = document.createElement("div");
  #context;
  /** @type {ReturnType<typeof createPanelPlot>[]} */
  #plots = [];

  /** @param {UiContext} context */
  constructor(context) {
    this.#context = context;
  }

  /**
   * `element` must be in the document.
   * @param {import("../../render/charts/pairs-panels.js").PairsData} data
   * @param {import("eigenlens").Snapshot} snapshot
   * @param {import("../../render/charts/common.js").Size} size
   */
  draw(data, { rows, scene }, size) {
    const { store, theme } = this.#context;
    const { titles } = data;
    const panels = listPairsPanels(data);
    for (const plot of this.#plots.splice(panels.length)) plot.dispose();
    while (this.#plots.length < panels.length) this.#plots.push(createPanelPlot(this.#context));
    if (panels.length === 0) {
      render(html`<p>The data has only one axis.</p>`, this.element);
      return;
    }

    const sideCount = titles.length - 1;
    const titleHeight = TITLE_HEIGHT * theme.peek().fontSize;
    const side = Math.floor((Math.min(size.width, size.height) - titleHeight) / sideCount);
    const plottedAxes = scene?.projection.axes.map(({ index }) => index) ?? [];
    const buttons = panels.map(({ axisIndices }, index) => {
      const [x, y] = axisIndices;
      const isPlotted = plottedAxes.length === 2 && axisIndices.every((axis) => plottedAxes.includes(axis));
      return html`<button style="grid-area: ${y} / ${x + 2}" aria-label="Plot ${titles[y]} against ${titles[x]}" aria-pressed=${isPlotted} @click=${() => store.selectAxisPair(axisIndices)}>${this.#plots[index].element}</button>`;
    });
    const xTitles = titles
      .slice(0, -1)
      .map(
        (title, index) =>
          html`<span class="title" title=${title} style="grid-area: ${sideCount + 1} / ${index + 2}">${title}</span>`,
      );
    const yTitles = titles
      .slice(1)
      .map(
        (title, index) =>
          html`<span class="title vertical" title=${title} style="grid-area: ${index + 1} / 1">${title}</span>`,
      );
    const tracks = `repeat(${sideCount}, ${side}px)`;
    render(
      html`<div class="pairs" style="grid-template: ${tracks} ${titleHeight}px / ${titleHeight}px ${tracks}">${buttons}${xTitles}${yTitles}</div>`,
      this.element,
    );
    for (const [index, { plot }] of panels.entries()) this.#plots[index].setContent({ plot, rows, marks: [] });
  }

  dispose() {
    for (const plot of this.#plots.splice(0)) plot.dispose();
  }
}
