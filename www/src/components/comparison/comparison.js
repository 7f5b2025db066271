// The compare view: a grid of linked plots, which are ranked as their fits finish.
import { computed, effect, signal, untracked } from "@preact/signals-core";
import { html, render } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { describeOmittedMethods, listSweepableParams, MAX_PANEL_COUNT } from "../../model/comparison.js";
import { COMPARE_METHODS } from "../../model/state.js";
import { withDistortion } from "../../render/plot-style.js";
import { renderCheckbox, renderOptions } from "../controls/inputs.js";
import { withInputValue } from "../dom.js";
import { COMPARISON_SOURCE_ID } from "../export/figure-sources.js";
import { addPlotInteraction } from "../scatter/interaction.js";
import { createScatterPlot } from "../scatter/scatter-plot.js";
import { renderStyleButton } from "../style/style-panel.js";
import { describeRanking, formatScores, getPanelContent, rankPanels } from "./ranking.js";

/**
 * @typedef {import("eigenlens").Snapshot} Snapshot
 * @typedef {import("../../model/fit-result.js").FitResult} FitResult
 * @typedef {import("../../store/index.js").Store} Store
 * @typedef {import("../context.js").UiContext} UiContext
 */

/** @param {number} seconds */
const formatDuration = (seconds) => (seconds < 1 ? `${Math.ceil(1000 * seconds)} ms` : `${seconds.toFixed(1)} s`);

/** @param {UiContext} context @param {FitResult} result */
function renderToolbar(context, result) {
  const { comparison, updateState } = context.store;
  const compareBy = comparison.compareBy.value;
  const params = listSweepableParams(result);
  const choices = [
    { id: COMPARE_METHODS, label: "Different methods" },
    ...params.map(({ name, label }) => ({ id: name, label: `This method, by ${label.toLowerCase()}` })),
  ];
  const methodIds = comparison.methodIds.value;
  const methodCheckboxes = result.methods
    .filter(({ unavailable }) => !unavailable)
    .map(({ id, name }) => {
      const isChecked = methodIds.includes(id);
      const isDisabled = isChecked ? methodIds.length === 1 : methodIds.length >= MAX_PANEL_COUNT;
      return renderCheckbox(name, isChecked, () => comparison.toggleMethod(id), { isDisabled });
    });
  const isSweep = params.some(({ name }) => name === compareBy);
  const omissionText = isSweep ? "" : describeOmittedMethods(result.methods, result.state.comparedMethods);
  return html`<div class="tools">
    <select aria-label="Compare" @change=${withInputValue((id) => updateState({ compareBy: id }))}>
      ${renderOptions(choices, compareBy)}
    </select>
    <span>${describeRanking(comparison.panels.value)}</span>
    ${omissionText ? html`<span class="note">${omissionText}</span>` : null}
    ${renderStyleButton(context, COMPARISON_SOURCE_ID)}
    <details ?hidden=${isSweep}><summary>Choose methods</summary><div class="columns">${methodCheckboxes}</div></details>
  </div>`;
}

/**
 * @param {Store} store
 * @param {import("../../model/comparison.js").ComparisonPanel} panel
 * @param {object} options
 * @param {HTMLElement} options.plotElement
 * @param {string} options.heading
 * @param {string[]} options.statusWarnings Those that the status bar shows already.
 */
function renderPanel(store, panel, { plotElement, heading, statusWarnings }) {
  const { snapshot, error, seconds = 0 } = panel;
  const warnings = snapshot?.warnings.filter((warning) => !statusWarnings.includes(warning)) ?? [];
  return html`<figure class="card tile">
    <header><button title="Open" @click=${() => store.comparison.openPanel(panel)}><h3>${heading}</h3></button><span>${snapshot?.scene && formatDuration(seconds)}</span></header>
    ${snapshot?.scene ? plotElement : html`<p class="error-message">${error ?? "Waiting…"}</p>`}
    <figcaption>${formatScores(panel)} ${warnings.length > 0 ? html`<details class="note"><summary>${warnings.join(" ")}</summary></details>` : null}</figcaption>
  </figure>`;
}

/** Creates the plot of whichever panel has the index `panelIndex`. @param {UiContext} context @param {number} panelIndex */
function createPanelPlot(context, panelIndex) {
  const { panels, openPanel } = context.store.comparison;
  const snapshot = signal(/** @type {Snapshot | undefined} */ (undefined));
  const style = computed(() => withDistortion(context.plotStyle.value, snapshot.value?.scene?.distortion));
  const plot = createScatterPlot(context, { isCompact: true, style });
  addPlotInteraction(plot, context, { onClick: () => openPanel(panels.peek()[panelIndex]) });
  return {
    element: plot.element,
    /** @param {Snapshot | undefined} nextSnapshot Undefined releases the previous one. */
    setSnapshot(nextSnapshot) {
      if (nextSnapshot === snapshot.peek()) return;
      // An unused plot would otherwise retain the grid that it was last in.
      if (!nextSnapshot?.scene) plot.element.remove();
      snapshot.value = nextSnapshot;
      plot.setContent(getPanelContent(nextSnapshot));
    },
  };
}

/**
 * Returns the grid's column counts: for about as many rows as columns, and for at most two rows in a low window.
 * @param {number} panelCount
 */
function getGridStyle(panelCount) {
  const columnCount = panelCount <= 3 ? panelCount : Math.ceil(Math.sqrt(panelCount));
  return `--column-count: ${columnCount}; --two-row-column-count: ${Math.max(columnCount, Math.ceil(panelCount / 2))}`;
}

/** Restores the focus, which an element loses when it is moved. @param {unknown} template @param {HTMLElement} container */
function renderKeepingFocus(template, container) {
  const focusedElement = document.activeElement;
  render(template, container);
  if (focusedElement instanceof HTMLElement && focusedElement !== document.activeElement)
    focusedElement.focus({ preventScroll: true });
}

/** @param {HTMLElement} element @param {UiContext} context */
export function mountComparison(element, context) {
  const { store } = context;
  /** They are kept for later comparisons. @type {ReturnType<typeof createPanelPlot>[]} */
  const plots = [];
  effect(() => {
    const isActive = store.comparison.isActive.value;
    const result = store.result.value;
    const panels = store.comparison.panels.value;
    element.hidden = !isActive;
    if (!result) return;
    while (plots.length < panels.length) plots.push(untracked(() => createPanelPlot(context, plots.length)));

    // The key moves a panel's elements with it, so that its plot needs no redraw and the tab order follows the ranks.
    const renderedPanels = repeat(
      rankPanels(panels),
      ({ panel }) => panels.indexOf(panel),
      ({ panel, heading }) =>
        renderPanel(store, panel, {
          plotElement: plots[panels.indexOf(panel)].element,
          heading,
          statusWarnings: result.snapshot.warnings,
        }),
    );
    const grid = html`<div class="comparison-grid" style=${getGridStyle(panels.length)}>${renderedPanels}</div>`;
    renderKeepingFocus(isActive ? html`${renderToolbar(context, result)}${grid}` : null, element);
    for (const [index, plot] of plots.entries()) plot.setSnapshot(panels[index]?.snapshot);
  });
}
