// The open lesson step in the sidebar: its text, its controls, and the navigation between steps.
import { html } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { findAdjacentPosition, getStep } from "../../model/lesson.js";
import { parseView } from "../../model/link-codec.js";
import { renderParamControls } from "../controls/params.js";
import { renderUnverifiedFileNote } from "./file-request.js";
import { createFormulaElement, createNumberLookup, renderLessonText } from "./lesson-template.js";

/**
 * @typedef {import("../../model/lesson.js").LessonPosition} LessonPosition
 * @typedef {import("../../store/index.js").Store} Store
 */

/** @param {Store} store @param {LessonPosition} position */
function renderNavigation({ lessons }, position) {
  const { lesson, stepIndex } = position;
  const next = findAdjacentPosition(position, 1, lessons.builtIn);
  return html`<nav class="steps" aria-label="Steps">
    <button class="button" ?disabled=${stepIndex === 0} @click=${() => lessons.moveBy(-1)}>Back</button>
    <span>${stepIndex + 1} of ${lesson.steps.length}</span>
    <button class="button primary" ?disabled=${!next} @click=${() => lessons.moveBy(1)}>${next && next.lesson !== lesson ? "Next lesson" : "Next"}</button>
  </nav>`;
}

/** @param {Store} store @param {import("../../model/lesson.js").Step} step @param {import("../../model/fit-result.js").FitResult} result */
function renderStepControls(store, { controls }, { table, snapshot }) {
  const dataParams = table.params.filter(({ name }) => controls.includes(`data.${name}`));
  const methodParams = snapshot.params.filter(({ name }) => controls.includes(name));
  return [renderParamControls(store, dataParams, "dataOptions"), renderParamControls(store, methodParams, "options")];
}

/** @param {import("../../services/context.js").Context} context @param {LessonPosition} position */
export function renderLessonPanel(context, position) {
  const { store } = context;
  const { lessons, lessonEditor } = store;
  const step = getStep(position);
  const isWaitingForFiles = lessons.missingUploadIds.value.length > 0 || step.encryptedView !== undefined;
  // The result on screen is the previous step's until this step's fit finishes.
  const latestResult =
    store.result.value?.lessonPosition === position && !isWaitingForFiles ? store.result.value : null;
  const showsOtherData = latestResult !== null && latestResult.state.dataId !== parseView(step.view).state.dataId;
  const result = showsOtherData ? null : latestResult;
  const needsReset = showsOtherData || Boolean(result?.snapshot.error);
  const lookUpNumber = result ? createNumberLookup(result) : () => undefined;
  const showsAllControls = lessons.showsAllControls.value;
  const formulaInputs = [step, result?.snapshot.scene?.requestedDiagnostics];
  return html`<section class="lesson" aria-label="Lesson">
    <header><h2>${position.lesson.title}</h2><button class="tool" aria-label="Leave the lesson" title="Leave the lesson" @click=${lessons.leave}>×</button></header>
    <h3 aria-live="polite">${step.title}</h3>
    <p class="words">${renderLessonText(step.text, lookUpNumber)}</p>
    ${step.formula && guard(formulaInputs, () => createFormulaElement(step.formula, lookUpNumber))}
    ${step.task && html`<p class="task"><strong>Try</strong> ${renderLessonText(step.task, lookUpNumber)}</p>`}
    ${result && !showsAllControls ? renderStepControls(store, step, result) : null}
    ${showsOtherData ? html`<p class="step-note"><span class="note">This step is about other data, so its numbers are left out. Reset returns to it.</span></p>` : null}
    ${result && renderUnverifiedFileNote(context, result)}
    <div class="chips">
      <button class="chip ${needsReset ? "recovery" : ""}" @click=${() => lessons.moveBy(0)}>Reset</button>
      <button class="chip" aria-pressed=${showsAllControls} @click=${lessons.toggleAllControls}>All controls</button>
      <button class="chip" title="Change it, or a copy of a built-in one" @click=${() => lessonEditor.open(position.lesson)}>Edit</button>
    </div>
    ${renderNavigation(store, position)}
  </section>`;
}
