// The warnings and the user's choices, on one line. If any is truncated, a button expands them over the plots.
import { effect, signal } from "@preact/signals-core";
import { html, render } from "lit-html";
import { formatCount } from "../../lib/format.js";
import { listStatusNotes } from "../../model/notes.js";
import { renderActionButtons } from "../controls/note-actions.js";

/** @typedef {import("../../store/index.js").Store} Store */

/** @param {Store} store @param {import("../../model/notes.js").StatusNote} note */
const renderNote = (store, { kind, text, actions }) =>
  html`<p class=${kind} ?inert=${kind === "doubt" && store.isResultStale.value}><span class="note" title=${text}>${text}</span> ${renderActionButtons(store, actions)}</p>`;

/** Returns the line's element, which updates itself. @param {Store} store */
export function createNoteLine(store) {
  const element = document.createElement("div");
  const isExpanded = signal(false);
  const isTruncated = signal(false);
  let measuredText = "";

  /** @param {boolean} shouldExpand */
  function setExpanded(shouldExpand) {
    isExpanded.value = shouldExpand;
  }

  function measureTruncation() {
    if (isExpanded.peek()) return;
    const parts = [...element.querySelectorAll(".note-list, .note-list > p, .note")];
    isTruncated.value = parts.some(({ scrollWidth, clientWidth }) => scrollWidth > clientWidth);
  }

  effect(() => {
    const result = store.result.value;
    const notes = result ? listStatusNotes(result.table.notes, result.snapshot) : [];
    const hasToggle = notes.length > 0 && (isTruncated.value || isExpanded.value);
    element.className = isExpanded.value && hasToggle ? "notes expanded" : "notes";
    render(
      html`<div class="note-list">${notes.map((note) => renderNote(store, note))}</div>
      <button class="link" aria-expanded=${isExpanded.value} ?hidden=${!hasToggle} @click=${() => setExpanded(!isExpanded.peek())}>${hasToggle ? formatCount(notes.length, "note") : ""}</button>`,
      element,
    );
    // Measuring forces a layout, which each frame of an animation must not pay for.
    const text = `${isExpanded.value} ${element.textContent}`;
    if (text !== measuredText) queueMicrotask(measureTruncation);
    measuredText = text;
  });
  new ResizeObserver(() => requestAnimationFrame(measureTruncation)).observe(element);

  /** @param {Event} event */
  const collapseFromOutside = ({ target }) => element.contains(/** @type {Node} */ (target)) || setExpanded(false);
  addEventListener("pointerdown", collapseFromOutside);
  addEventListener("focusin", collapseFromOutside);
  addEventListener("keydown", ({ key }) => key === "Escape" && setExpanded(false));
  // A button that is reached with the keyboard may be in the truncated part.
  element.addEventListener("focusin", () => {
    if (isTruncated.peek() && element.querySelector(".action:focus-visible")) setExpanded(true);
  });
  element.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element)) return;
    if (target.matches(".action")) setExpanded(false);
    else if (target.matches(".note") && isTruncated.peek()) setExpanded(true);
  });
  return element;
}
