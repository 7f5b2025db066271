// The message of a failed fit, in the layouts without the projection's panel, which otherwise shows it.
import { effect } from "@preact/signals-core";
import { getElement } from "../dom.js";

/** @param {import("../../store/index.js").Store} store */
export function mountFitError({ result, layout }) {
  const element = Object.assign(document.createElement("p"), { className: "error-message fit-error", role: "alert" });
  effect(() => {
    const { plots, diagnostics } = layout.panels.value;
    const message = result.value?.snapshot.error;
    // Each tile of the compare view shows its own error.
    if (!message || plots.includes("projection") || result.value?.state.compareBy) return element.remove();
    // A failed fit has no cards, so their area is free.
    const container = getElement(diagnostics === "lesson" || plots.length === 0 ? "#diagnostics" : "#input");
    if (element.textContent !== message) element.textContent = message;
    if (element.parentElement !== container) container.prepend(element);
  });
}
