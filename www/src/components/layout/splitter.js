// The handle between the plots and the diagnostics, which resizes them.
import { effect } from "@preact/signals-core";
import { clampDiagnosticsSize, MAX_DIAGNOSTICS_SIZE, MIN_DIAGNOSTICS_SIZE } from "../../model/layout.js";

/** @type {Record<string, number | undefined>} */
const SIZE_OFFSET_BY_KEY = { ArrowLeft: 0.03, ArrowUp: 0.03, ArrowRight: -0.03, ArrowDown: -0.03 };

/**
 * @param {HTMLElement} element
 * @param {HTMLElement} container Holds the plots and the diagnostics.
 * @param {import("../../store/index.js").Store} store
 */
export function mountSplitter(element, container, { layout }) {
  effect(() => {
    const { dock, diagnosticsSize } = layout.panels.value;
    element.ariaOrientation = dock === "side" ? "vertical" : "horizontal";
    element.ariaValueMin = String(100 * MIN_DIAGNOSTICS_SIZE);
    element.ariaValueMax = String(100 * MAX_DIAGNOSTICS_SIZE);
    element.ariaValueNow = String(Math.round(100 * diagnosticsSize));
  });
  element.addEventListener("pointerdown", ({ pointerId }) => element.setPointerCapture(pointerId));
  element.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
    if (!element.hasPointerCapture(pointerId)) return;
    const { right, bottom, width, height } = container.getBoundingClientRect();
    const size = layout.panels.peek().dock === "side" ? (right - clientX) / width : (bottom - clientY) / height;
    if (clampDiagnosticsSize(size) !== layout.panels.peek().diagnosticsSize) layout.resizeDiagnostics(size);
  });
  element.addEventListener("dblclick", () => layout.resizeDiagnostics(null));
  element.addEventListener("keydown", (event) => {
    const offset = SIZE_OFFSET_BY_KEY[event.key];
    if (offset === undefined) return;
    event.preventDefault();
    layout.resizeDiagnostics(layout.panels.peek().diagnosticsSize + offset);
  });
}
