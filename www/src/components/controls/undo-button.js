// The button that reverts the most recent edit.
import { html } from "lit-html";

/** It is disabled while there is nothing to undo. @param {import("../../store/index.js").Store} store */
export const renderUndoButton = ({ undo }) =>
  html`<button class="chip" ?disabled=${!undo.canUndo.value} @click=${undo.undoLastEdit}>Undo</button>`;
