// Typed access to the DOM, and reactive rendering.
import { effect } from "@preact/signals-core";
import { render } from "lit-html";

/** Returns an element of index.html. @param {string} selector */
export const getElement = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** Also serves `<select>` and `<textarea>`, for their `value`. @param {Event} event */
export const getEventInput = (event) => /** @type {HTMLInputElement} */ (event.target);

/** Returns an event listener that passes the control's text to `handler`. @param {(value: string) => void} handler */
export const withInputValue = (handler) => (/** @type {Event} */ event) => handler(getEventInput(event).value);

/**
 * Renders into `container` now, and again whenever a signal that `getTemplate` read changes.
 * @param {HTMLElement} container
 * @param {() => unknown} getTemplate
 */
export function mountTemplate(container, getTemplate) {
  effect(() => {
    render(getTemplate(), container);
  });
}
