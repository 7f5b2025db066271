// The edits of the lesson editor. Each function returns a new draft.
import { validateStep } from "./lesson.js";
import { DATA_OPTION_PREFIX, formatView } from "./link-codec.js";

/**
 * @typedef {import("./lesson.js").Step} Step
 * @typedef {import("./view-state.js").ViewState} ViewState
 * @typedef {{ lesson: import("./lesson.js").Lesson, expandedStepIndex: number | null }} LessonDraft
 */

/** @param {LessonDraft} draft @param {Step[]} steps @param {number | null} expandedStepIndex @returns {LessonDraft} */
const replaceSteps = ({ lesson }, steps, expandedStepIndex) => ({ lesson: { ...lesson, steps }, expandedStepIndex });

/**
 * Returns the fields of a step that shows `view`, and offers the controls that the user has set in it.
 * @param {ViewState | null} view
 * @returns {Pick<Step, "view" | "controls">}
 */
export function captureView(view) {
  if (!view) return { view: "", controls: [] };
  const { options, dataOptions, overlays } = view.state;
  const dataControls = Object.keys(dataOptions).map((name) => DATA_OPTION_PREFIX + name);
  return { view: formatView(view), controls: [...dataControls, ...Object.keys({ ...options, ...overlays })] };
}

/** @param {LessonDraft} draft @param {string} title @returns {LessonDraft} */
export const setTitle = (draft, title) => ({ ...draft, lesson: { ...draft.lesson, title } });

/**
 * Appends a step that shows `view`, and expands it.
 * @param {LessonDraft} draft
 * @param {ViewState | null} view
 * @param {string[]} panels
 */
export function addStep(draft, view, panels) {
  const { steps } = draft.lesson;
  const step = validateStep({ title: `Step ${steps.length + 1}`, panels, ...captureView(view) });
  return replaceSteps(draft, [...steps, step], steps.length);
}

/** @param {LessonDraft} draft @param {number} index @param {Partial<Step>} changes */
export function updateStep(draft, index, changes) {
  const { steps } = draft.lesson;
  return replaceSteps(draft, steps.with(index, { ...steps[index], ...changes }), draft.expandedStepIndex);
}

/** @param {LessonDraft} draft @param {number} index @param {string} panel */
export function toggleStepPanel(draft, index, panel) {
  const { panels } = draft.lesson.steps[index];
  const toggledPanels = panels.includes(panel) ? panels.filter((other) => other !== panel) : [...panels, panel];
  return updateStep(draft, index, { panels: toggledPanels });
}

/** @param {LessonDraft} draft @param {number} fromIndex @param {number} toIndex */
export function moveStep(draft, fromIndex, toIndex) {
  const { steps } = draft.lesson;
  return replaceSteps(draft, steps.toSpliced(fromIndex, 1).toSpliced(toIndex, 0, steps[fromIndex]), toIndex);
}

/** @param {LessonDraft} draft @param {number} index */
export const removeStep = (draft, index) => replaceSteps(draft, draft.lesson.steps.toSpliced(index, 1), null);
