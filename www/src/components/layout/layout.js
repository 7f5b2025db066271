// Passes the layout to the style sheet, and disables the panels of a stale result.
import { effect } from "@preact/signals-core";
import { getElement } from "../dom.js";
import { mountSplitter } from "./splitter.js";

/** @typedef {import("../../store/index.js").Store} Store */

/** Escape restores a maximized plot, unless it has something nearer to close or clear. @param {Store} store */
function addRestoreShortcut({ layout, selection }) {
  /** @param {KeyboardEvent} event */
  function handleKeyDown({ key, target }) {
    if (key !== "Escape" || !layout.panels.peek().maximizedPlot) return;
    const clearsSelection = selection.selectedRows.peek() && target instanceof Element && target.matches(".scatter");
    if (!clearsSelection && !document.querySelector("dialog[open], :popover-open, .notes.expanded"))
      layout.setMaximizedPlot(null);
  }
  addEventListener("keydown", handleKeyDown, { capture: true });
}

/** @param {HTMLElement} main @param {Store} store */
export function mountLayout(main, store) {
  const measureWindow = () => store.layout.setWindowSize({ width: innerWidth, height: innerHeight });
  effect(() => {
    // Going full screen must not expand or move the diagnostics, which would make the plots smaller.
    if (store.presentation.isActive.value) return;
    measureWindow();
    addEventListener("resize", measureWindow);
    return () => removeEventListener("resize", measureWindow);
  });
  effect(() => {
    const { plots, maximizedPlot, diagnostics, dock, diagnosticsSize } = store.layout.panels.value;
    Object.assign(main.dataset, { plots: plots.join(" "), diagnostics, dock });
    main.style.setProperty("--diagnostics-size", `${100 * diagnosticsSize}%`);
    main.classList.toggle("maximized", maximizedPlot !== null);
    main.classList.toggle("lesson-step", store.lessons.activeStep.value !== null);
  });
  const resultPanels = main.querySelectorAll("#input, #projection, #compare, #plot-footer, #diagnostics");
  effect(() => {
    for (const panel of resultPanels) panel.toggleAttribute("inert", store.isResultStale.value);
  });
  mountSplitter(getElement("#splitter"), getElement("#workspace"), store);
  addRestoreShortcut(store);
}
