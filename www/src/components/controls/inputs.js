// Generic form controls.
import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { getEventInput } from "../dom.js";

/** @typedef {{ id: string | number, label: string }} Choice */

/** @type {{ id: import("eigenlens").Role, label: string }[]} */
export const ROLE_CHOICES = [
  { id: "feature", label: "Feature" },
  { id: "label", label: "Label" },
  { id: "name", label: "Name" },
  { id: "ignored", label: "Ignored" },
];

const MAX_EAGER_OPTION_COUNT = 70;
const COPY_FEEDBACK_MS = 1500;

/**
 * Renders a group of buttons, of which the one for `selectedId` is pressed.
 * @template Id
 * @param {string} groupLabel
 * @param {readonly { id: Id, label: string, isDisabled?: boolean }[]} choices
 * @param {Id | null} selectedId
 * @param {(id: Id) => void} onSelect
 */
export function renderSegmentedControl(groupLabel, choices, selectedId, onSelect) {
  return html`<div class="segments" role="group" aria-label=${groupLabel}>
    ${choices.map(({ id, label, isDisabled }) => html`<button value=${id} aria-pressed=${id === selectedId} ?disabled=${isDisabled} @click=${() => onSelect(id)}>${label}</button>`)}
  </div>`;
}

/** Renders the `<option>` elements of a menu. @param {readonly Choice[]} choices @param {unknown} selectedId */
export const renderOptions = (choices, selectedId) =>
  choices.map(({ id, label }) => html`<option value=${id} .selected=${live(id === selectedId)}>${label}</option>`);

/**
 * Like `renderOptions`, for a menu that may have thousands of choices. Unless `showsAll`, which the menu sets when it
 * gets the focus, only the first choices and the selected one are rendered.
 * @param {Choice[]} choices
 * @param {unknown} selectedId
 * @param {boolean} showsAll
 */
export function renderLazyOptions(choices, selectedId, showsAll) {
  const renderedChoices = choices.filter(
    ({ id }, index) => showsAll || index < MAX_EAGER_OPTION_COUNT || id === selectedId,
  );
  return renderOptions(renderedChoices, selectedId);
}

/**
 * @param {string} label
 * @param {boolean} isChecked
 * @param {(isChecked: boolean) => void} onChange
 * @param {{ isDisabled?: boolean, className?: string }} [options]
 */
export const renderCheckbox = (label, isChecked, onChange, { isDisabled = false, className } = {}) =>
  html`<label class=${className ?? nothing}><input type="checkbox" .checked=${live(isChecked)} ?disabled=${isDisabled} @change=${(/** @type {Event} */ event) => onChange(getEventInput(event).checked)} /> ${label}</label>`;

/** Returns a `change` listener for a file input. @param {(files: File[]) => void} handler */
export const withSelectedFiles = (handler) => (/** @type {Event} */ event) => {
  const input = getEventInput(event);
  if (input.files?.length) handler([...input.files]);
  // Otherwise selecting the same file again, after editing it, would fire no event.
  input.value = "";
};

/** @param {string} label @param {(files: File[]) => void} onSelect */
export const renderFileButton = (label, onSelect) =>
  html`<label class="button">${label}…<input type="file" multiple aria-label=${label} @change=${withSelectedFiles(onSelect)} /></label>`;

/** @param {string} label @param {() => string | Promise<string>} getText */
export function renderCopyButton(label, getText) {
  /** @param {Event} event */
  const copyText = async ({ target }) => {
    const { classList } = /** @type {Element} */ (target);
    const text = await getText();
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      // The permission was denied, or the page is served without HTTPS and has no `navigator.clipboard`.
      prompt("Copy this:", text);
      return;
    }
    classList.add("copied");
    setTimeout(() => classList.remove("copied"), COPY_FEEDBACK_MS);
  };
  return html`<button class="chip" @click=${copyText}>${label}</button>`;
}
