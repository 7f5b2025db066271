// Presenter mode: full screen, with the arrow keys, Space or a remote moving through the lessons' steps.
import { effect } from "@preact/signals-core";

/** @type {Record<string, number>} */
const STEP_OFFSETS = { ArrowRight: 1, ArrowDown: 1, PageDown: 1, ArrowLeft: -1, ArrowUp: -1, PageUp: -1 };

/** The elements that use the arrow keys or Space themselves, by whether they were clicked or reached with Tab. */
const ARROW_KEY_TARGETS = {
  pointer: "textarea, .cell-grid input, #import *",
  keyboard: "textarea, input, select, .scatter, #splitter, [role=slider], #import *",
};
const SPACE_KEY_TARGETS = {
  pointer: "textarea, [type=text], [type=search], dialog *",
  keyboard: "textarea, input, select, button, summary, dialog *",
};

/** @param {import("../store/index.js").Store} store */
export function startPresentationMode({ presentation, lessons, state }) {
  /**
   * A control that was reached with Tab keeps its keys. One that was clicked must not intercept the remote.
   * @type {"pointer" | "keyboard"}
   */
  let focusSource = "pointer";

  /** @param {KeyboardEvent} event */
  function handleKeyDown(event) {
    const { key, target } = event;
    if (key === "Tab") focusSource = "keyboard";
    if (!presentation.isActive.peek() || event.altKey || event.ctrlKey || event.metaKey) return;
    if (key === "Escape") return presentation.setActive(false);
    const isSpace = key === " " && lessons.position.peek() !== null;
    const offset = isSpace ? (event.shiftKey ? -1 : 1) : STEP_OFFSETS[key];
    const keyTargets = isSpace ? SPACE_KEY_TARGETS : key.startsWith("Arrow") && ARROW_KEY_TARGETS;
    if (!offset || (keyTargets && target instanceof Element && target.matches(keyTargets[focusSource]))) return;
    event.preventDefault();
    event.stopPropagation();
    lessons.moveBy(offset);
  }

  effect(() => {
    // If full screen is refused, presenter mode still gives large type.
    if (presentation.isActive.value) document.documentElement.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
  });
  effect(() => {
    // The focus is on the Present button, which Space or Enter would press again.
    if (presentation.isActive.value && document.activeElement instanceof HTMLElement) document.activeElement.blur();
  });
  effect(() => {
    if (presentation.isActive.value) presentation.markPresented(state.value.dataId);
  });
  document.addEventListener("fullscreenchange", () => {
    if (!document.fullscreenElement) presentation.setActive(false);
  });
  addEventListener("pointerdown", () => {
    focusSource = "pointer";
  });
  addEventListener("keydown", handleKeyDown, { capture: true });
}
