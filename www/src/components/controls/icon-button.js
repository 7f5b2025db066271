// A button that shows only an icon.
import { html, nothing } from "lit-html";

export const ENLARGE_ICON_PATH = "M11 4h5v5M9 16H4v-5M16 4l-4.5 4.5M4 16l4.5-4.5";

/**
 * @param {object} button
 * @param {string} button.label
 * @param {string} button.path SVG path data, in a box of 20 by 20.
 * @param {() => void} button.onClick
 * @param {string} [button.hint] The tooltip, if it says more than `label`.
 * @param {string} [button.className]
 * @param {boolean} [button.isPressed] Given only for a toggle.
 * @param {boolean} [button.isDisabled]
 */
export const renderIconButton = ({ label, path, onClick, hint = label, className = "", isPressed, isDisabled }) =>
  html`<button class="tool ${className}" title=${hint} aria-label=${label} aria-pressed=${isPressed ?? nothing} ?disabled=${isDisabled} @click=${() => onClick()}>
    <svg viewBox="0 0 20 20" aria-hidden="true"><path d=${path}></path></svg>
  </button>`;
