// The bar under a plot: its captions, and the toggles of its overlays.
import { html } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { canCopyToDrawing } from "../../model/drawing.js";
import { withInputValue } from "../dom.js";
import { listOverlays } from "./plot-content.js";

/**
 * @typedef {import("eigenlens").Overlay} Overlay
 * @typedef {import("../../store/index.js").Store} Store
 */

/** @param {Store} store @param {Overlay} overlay */
export const renderOverlayToggle = (store, overlay) =>
  html`<button class="chip" value=${overlay.id} aria-pressed=${Boolean(overlay.figure)} @click=${() => store.toggleOverlay(overlay)}>${overlay.title}</button>`;

/** @param {Store} store */
const renderAngleSlider = (store) =>
  html`<input type="range" aria-label="Angle of the line" min="0" max="179" .value=${live(String(store.state.peek().lineAngle))} @input=${withInputValue((degrees) => store.setLineAngle(Number(degrees)))} />`;

/** @param {Store} store @param {Overlay} overlay */
function renderOverlayControls(store, overlay) {
  const isOffered = store.lessons.activeStep.value?.controls.includes(overlay.id) ?? true;
  const hasAngleSlider = overlay.figure && overlay.dragTarget === "angle";
  return [isOffered ? renderOverlayToggle(store, overlay) : null, hasAngleSlider ? renderAngleSlider(store) : null];
}

/**
 * @param {Store} store
 * @param {import("../../model/fit-result.js").FitResult} result
 * @param {import("eigenlens").Space} space
 * @param {string[]} captions
 */
export function renderOverlayBar(store, result, space, captions) {
  const overlayControls = listOverlays(result, space)
    .toSorted((a, b) => Number(Boolean(a.dragTarget)) - Number(Boolean(b.dragTarget)))
    .map((overlay) => renderOverlayControls(store, overlay));
  const canEditPoints = space === "input" && !store.lessons.activeStep.value && canCopyToDrawing(result);
  const editButton = canEditPoints
    ? html`<button class="chip" title="Copy these points to a sheet, where they can be moved and added to" @click=${() => store.drawing.copyFromResult(result)}>Edit points</button>`
    : null;
  return html`<p class="caption">${captions.join(" ")}</p><div class="chips">${overlayControls}${editButton}</div>`;
}
