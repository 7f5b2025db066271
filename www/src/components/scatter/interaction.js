// Makes a scatter plot interactive, and draws the highlights, the keyboard cursor and the lasso above it.
import { effect } from "@preact/signals-core";
import { html, svg } from "lit-html";
import { renderHighlights } from "../../render/scatter/highlights.js";
import { mountTemplate } from "../dom.js";
import { createPlotActions } from "./actions.js";
import { createPlotHover } from "./hover.js";
import { addKeyboardInput, describeKeys } from "./keyboard.js";
import { addPointerInput } from "./pointer.js";

/** @param {number[]} position */
const renderCrosshair = ([x, y]) => svg`<path d="M${x} ${y}m-9 0h18m-9 -9v18"></path>`;

/**
 * @param {import("./scatter-plot.js").ScatterPlot} plot
 * @param {import("../context.js").UiContext} context
 * @param {object} options
 * @param {import("../../store/index.js").Store["dragTools"]["input"]} [options.dragTool] While it has a value, that
 *   replaces moving the camera.
 * @param {() => void} [options.onClick] Replaces focusing the clicked point.
 */
export function addPlotInteraction(plot, context, { dragTool, onClick }) {
  const { store, theme, isLassoActive } = context;
  const { element, frame } = plot;
  const actions = createPlotActions(plot, store, () => dragTool?.peek() ?? null);
  const hover = createPlotHover(plot, store);
  const cursorPosition = addKeyboardInput(plot, store, actions, hover);
  const lassoVertices = addPointerInput(plot, context, actions, hover, onClick);

  effect(() => {
    const activeTool = dragTool?.value ?? null;
    element.classList.toggle("crosshair", isLassoActive.value || activeTool !== null);
    element.ariaDescription = describeKeys(activeTool);
  });
  mountTemplate(element.appendChild(document.createElement("div")), () => {
    const rows = {
      selectedRows: store.selection.selectedRows.value,
      focusedRows: store.selection.focusedRows.value,
      hoveredTarget: store.selection.hover.value,
    };
    const highlights = frame.value && renderHighlights(frame.value, rows, theme.value);
    const crosshair = cursorPosition.value && renderCrosshair(cursorPosition.value);
    return html`<svg class="cursor" aria-hidden="true">${highlights}${crosshair}<polygon points=${lassoVertices.value?.join(" ") ?? ""}></polygon></svg>`;
  });
}
