// The form in which the user composes a lesson from views and notes.
import { html } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { live } from "lit-html/directives/live.js";
import { formatCount } from "../../lib/format.js";
import { stepUsesUpload } from "../../model/lesson.js";
import { renderCheckbox, renderCopyButton } from "../controls/inputs.js";
import { renderUndoButton } from "../controls/undo-button.js";
import { withInputValue } from "../dom.js";
import { renderLessonStorage } from "../storage-controls.js";
import { createFormulaElement } from "./lesson-template.js";

/**
 * @typedef {import("../../model/lesson.js").Lesson} Lesson
 * @typedef {import("../../store/index.js").Store} Store
 */

const TEXT_FIELDS = /** @type {const} */ ([
  { field: "title", label: "Heading", lineCount: 1 },
  { field: "text", label: "Notes", lineCount: 3 },
  { field: "formula", label: "Formula, in TeX", lineCount: 1 },
  { field: "task", label: "Something to try", lineCount: 1 },
]);

const PANEL_CHOICES = [
  { id: "input", label: "Input" },
  { id: "projection", label: "Projection" },
  { id: "diagnostics", label: "Diagnostics" },
];

/** A live number is an ellipsis here, since only a played step requests its diagnostics. @param {string} tex */
const renderFormulaPreview = (tex) => tex.trim() && guard([tex], () => createFormulaElement(tex, () => undefined));

/** @param {Store} store @param {Lesson} lesson @param {number} stepIndex */
function renderStepForm({ lessonEditor }, { steps }, stepIndex) {
  const step = steps[stepIndex];
  const textInputs = TEXT_FIELDS.map(
    ({ field, label, lineCount }) =>
      html`<label>${label}<textarea rows=${lineCount} .value=${live(step[field])} @input=${withInputValue((text) => lessonEditor.setStepText(stepIndex, field, text))}></textarea></label>${field === "formula" ? renderFormulaPreview(step.formula) : null}`,
  );
  const panelCheckboxes = PANEL_CHOICES.map(({ id, label }) => {
    const isChecked = step.panels.includes(id);
    const isDisabled = isChecked && step.panels.length === 1;
    return renderCheckbox(label, isChecked, () => lessonEditor.toggleStepPanel(stepIndex, id), { isDisabled });
  });
  /** @param {string} label @param {number} targetIndex */
  const renderMoveButton = (label, targetIndex) =>
    html`<button class="chip" ?disabled=${!steps[targetIndex]} @click=${() => lessonEditor.moveStep(stepIndex, targetIndex)}>${label}</button>`;
  return html`${textInputs}
    <div class="columns" role="group" aria-label="Panels">${panelCheckboxes}</div>
    <div class="chips">
      <button class="chip" title="Replace this step's view with the one on screen" @click=${() => lessonEditor.captureStepView(stepIndex)}>Use this view</button>
      ${renderMoveButton("Earlier", stepIndex - 1)}${renderMoveButton("Later", stepIndex + 1)}
      <button class="chip" @click=${() => lessonEditor.removeStep(stepIndex)}>Remove</button>
    </div>`;
}

/** @param {Store} store @param {Lesson} lesson @param {number} stepIndex */
function renderStepItem(store, lesson, stepIndex) {
  const { expandedStepIndex, toggleStep } = store.lessonEditor;
  const isExpanded = stepIndex === expandedStepIndex.value;
  return html`<li><button aria-expanded=${isExpanded} @click=${() => toggleStep(stepIndex)}>${lesson.steps[stepIndex].title || "Untitled"}</button>${isExpanded ? renderStepForm(store, lesson, stepIndex) : null}</li>`;
}

/** @param {import("../context.js").UiContext} context @param {Lesson} lesson */
function renderLessonActions({ store, services }, lesson) {
  const confirmAndDelete = () => {
    if (confirm(`Delete “${lesson.title}”?`)) store.lessonEditor.deleteLesson();
  };
  return html`<button class="chip" @click=${() => store.lessons.goToStep(lesson, 0)}>Play</button>
      ${renderCopyButton("Copy link", () => services.lessonFiles.createLink(lesson))}
      <button class="chip" @click=${() => services.projects.downloadLesson(lesson)}>Save as file</button>
      <button class="chip" @click=${confirmAndDelete}>Delete</button>`;
}

/** @param {import("../context.js").UiContext} context @param {Lesson} lesson */
export function renderLessonEditor(context, lesson) {
  const { store } = context;
  const { lessonEditor } = store;
  const hasSteps = lesson.steps.length > 0;
  const canUndo = store.undo.canUndo.value;
  const uploadStepCount = lesson.steps.filter(stepUsesUpload).length;
  return html`<section class="editor" aria-label="Your lesson">
    <header><h2>Your lesson</h2><button class="tool" aria-label="Close the editor" title="Close; it stays in the Lessons menu" @click=${lessonEditor.close}>×</button></header>
    <input aria-label="Lesson title" .value=${live(lesson.title)} @input=${withInputValue(lessonEditor.setTitle)} />
    <ol ?hidden=${!hasSteps}>${lesson.steps.map((_, stepIndex) => renderStepItem(store, lesson, stepIndex))}</ol>
    <button class="button" @click=${lessonEditor.addStep}>Add this view as a step</button>
    <div class="chips" ?hidden=${!hasSteps && !canUndo}>
      ${hasSteps ? renderLessonActions(context, lesson) : null}${canUndo ? renderUndoButton(store) : null}
    </div>
    <p ?hidden=${uploadStepCount === 0}>Your own data is in ${formatCount(uploadStepCount, "step")}. A link never holds it, and asks its reader for the same file. “Save as file” includes it.</p>
    ${renderLessonStorage(context, lesson)}
  </section>`;
}
