// Shrinks a formula that is too wide for the sidebar, and in presenter mode a step's text that is too tall for it.
import { effect } from "@preact/signals-core";

/** The factors of the font size, in the order in which they are tried. What does not fit at the last one scrolls. */
const SCALES = [1, 0.93, 0.86, 0.79, 0.72, 0.65, 0.58];

/** Sets the CSS variable `name` of `element` to the first scale that fits. @param {HTMLElement} element @param {string} name @param {() => boolean} fits */
function shrinkToFit(element, name, fits) {
  for (const scale of SCALES) {
    element.style.setProperty(name, String(scale));
    if (fits()) return;
  }
}

/** @param {HTMLElement} sidebar */
function fitFormulas(sidebar) {
  for (const formula of /** @type {NodeListOf<HTMLElement>} */ (sidebar.querySelectorAll(".formula")))
    shrinkToFit(formula, "--formula-scale", () => formula.scrollWidth <= formula.clientWidth);
}

/** @param {HTMLElement} sidebar @param {import("../../store/index.js").Store} store */
export function startTextFitting(sidebar, { lessons, presentation, result }) {
  function fitText() {
    const canShrinkText = presentation.isActive.peek() && !lessons.showsAllControls.peek();
    shrinkToFit(sidebar, "--text-scale", () => {
      fitFormulas(sidebar);
      return !canShrinkText || sidebar.scrollHeight <= sidebar.clientHeight;
    });
  }

  effect(() => {
    if (!lessons.position.value && !lessons.draft.value) return;
    result.value;
    presentation.isActive.value;
    // The microtask runs after the effect that renders the sidebar, and before the browser paints.
    queueMicrotask(fitText);
    addEventListener("resize", fitText);
    return () => removeEventListener("resize", fitText);
  });
}
