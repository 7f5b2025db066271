// The buttons in a plot's header: lasso, reset and maximize, and the toggle of the input plot.
import { html } from "lit-html";
import { DEFAULT_CAMERA } from "../../lib/camera.js";
import { ENLARGE_ICON_PATH, renderIconButton } from "../controls/icon-button.js";
import { SPACE_TITLES } from "./plot-content.js";

/**
 * @typedef {import("eigenlens").Space} Space
 * @typedef {import("../context.js").UiContext} UiContext
 */

const ICON_PATHS = {
  lasso: "M7 12.7C4.4 12 2.5 10.2 2.5 8c0-2.8 3.4-5 7.5-5s7.5 2.2 7.5 5-3.4 5-7.5 5M6 12c-2 2 1 3-1 6",
  home: "M2.5 10 10 3l7.5 7M4.5 8.5V17h4v-5h3v5h4V8.5",
  restore: "M16.5 8.5h-5v-5M3.5 11.5h5v5M11.5 8.5l5-5M8.5 11.5l-5 5",
};

/** @param {UiContext} context @param {Space} space */
export const renderViewButtons = ({ store, isLassoActive }, space) => [
  renderIconButton({
    label: "Lasso",
    hint: "Select points by drawing around them (or hold Shift)",
    path: ICON_PATHS.lasso,
    isPressed: isLassoActive.value,
    onClick() {
      isLassoActive.value = !isLassoActive.peek();
    },
  }),
  renderIconButton({
    label: "Reset the view",
    hint: "Reset the view (or double-click)",
    path: ICON_PATHS.home,
    onClick: () => store.setCamera(space, DEFAULT_CAMERA),
  }),
];

/** @param {UiContext} context @param {Space} space */
export function renderMaximizeButton({ store: { layout } }, space) {
  const isMaximized = layout.panels.value.maximizedPlot === space;
  return renderIconButton({
    label: isMaximized ? "Restore the layout" : `Maximise ${SPACE_TITLES[space]}`,
    hint: isMaximized ? "Restore the layout (Escape)" : "Fill the window",
    path: isMaximized ? ICON_PATHS.restore : ENLARGE_ICON_PATH,
    className: "maximize",
    onClick: () => layout.setMaximizedPlot(isMaximized ? null : space),
  });
}

/** @param {UiContext} context */
export function renderInputToggle({ store: { layout } }) {
  const { plots, maximizedPlot } = layout.panels.value;
  return html`<button class="chip" title="Show the table itself beside the projection" aria-pressed=${plots.includes("input")} ?hidden=${maximizedPlot !== null} @click=${layout.toggleInput}>Input</button>`;
}
