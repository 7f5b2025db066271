// The lesson format. docs/teaching.md describes the fields.
import { formatFields, parseView } from "./link-codec.js";
import { getUploadIds, isUploadId } from "./state.js";

/**
 * @typedef {object} Step
 * @property {string} title
 * @property {string} view In link format.
 * @property {string} text
 * @property {string} formula In TeX.
 * @property {string} task An exercise for the reader.
 * @property {string[]} panels "input", "projection", "diagnostics" for the tabs, and the ids of single diagnostics.
 * @property {string[]} controls The parameters and overlays to offer.
 * @property {EncryptedView} [encryptedView] Only in a step from a link, until its files are open. `view` then lacks
 *   the private fields.
 *
 * @typedef {{ files: { id: string, fingerprint: string }[], ciphertext: string }} EncryptedView
 * @typedef {{ id: string, title: string, steps: Step[] }} Lesson
 * @typedef {{ lesson: Lesson, stepIndex: number }} LessonPosition
 */

export const ALL_PANELS = ["input", "projection", "diagnostics"];

/** The id of every lesson that is not built in. */
export const USER_LESSON_ID = "own";

/** A reference to a diagnostic's number: `[[scree.share]]`, or `[[scree.share%]]` for a percentage. */
export const LIVE_NUMBER_PATTERN = /\[\[([\w-]+)\.(\w+)(%?)\]\]/g;

/** @param {string} fieldName @param {unknown} value Undefined gives "". */
function validateString(fieldName, value = "") {
  if (typeof value !== "string") throw new TypeError(`Lesson field ${fieldName} must be a string, but is ${value}.`);
  return value;
}

/** @param {any} input @returns {EncryptedView} */
function validateEncryptedView({ files, ciphertext }) {
  /** @type {EncryptedView["files"]} */
  const validFiles = files.map((/** @type {any} */ { id, fingerprint }) => ({
    id: validateString("id", id),
    fingerprint: validateString("fingerprint", fingerprint),
  }));
  if (validFiles.length === 0 || !validFiles.every(({ id }) => isUploadId(id)))
    throw new TypeError("Lesson field encryptedView.files must list at least one file, each with an upload id.");
  return { files: validFiles, ciphertext: validateString("ciphertext", ciphertext) };
}

/** @param {any} input @returns {Step} */
export const validateStep = ({
  title,
  view = null,
  text,
  formula,
  task,
  panels = ALL_PANELS,
  controls = [],
  encryptedView,
}) => ({
  title: validateString("title", title),
  view: validateString("view", view),
  text: validateString("text", text),
  formula: validateString("formula", formula),
  task: validateString("task", task),
  panels: panels.map((/** @type {unknown} */ panel) => validateString("panels", panel)),
  controls: controls.map((/** @type {unknown} */ control) => validateString("controls", control)),
  ...(encryptedView && { encryptedView: validateEncryptedView(encryptedView) }),
});

/**
 * Returns `input` with defaults for its missing fields, and without unknown fields.
 * @param {any} input
 * @returns {Lesson}
 * @throws {TypeError} If a field has the wrong type, or `steps` or a step's `view` is missing.
 */
export const validateLesson = ({ id = USER_LESSON_ID, title, steps }) => ({
  id: validateString("id", id),
  title: validateString("title", title),
  steps: steps.map(validateStep),
});

/** @param {LessonPosition} position */
export const getStep = ({ lesson, stepIndex }) => lesson.steps[stepIndex];

/** Returns each step's view, in link format. @param {Lesson} lesson */
export const getLessonViews = ({ steps }) => steps.map(({ view }) => view);

/** @param {Step} step */
export const getStepUploadIds = ({ view, encryptedView }) =>
  encryptedView?.files.map(({ id }) => id) ?? getUploadIds(parseView(view).state);

/** @param {Step} step */
export const stepUsesUpload = (step) => getStepUploadIds(step).length > 0;

/** Returns `step` with upload `nextId` wherever its view has `previousId`. @param {Step} step @param {string} previousId @param {string} nextId */
export function replaceUploadId(step, previousId, nextId) {
  const fields = [...new URLSearchParams(step.view)].map(([name, value]) => [
    name,
    value === previousId ? nextId : value,
  ]);
  return { ...step, view: formatFields(new URLSearchParams(fields)) };
}

/**
 * Returns the position that follows `position`, or with `offset` -1 precedes it, or null at either end. The steps of
 * a built-in lesson continue in the adjacent one.
 * @param {LessonPosition} position
 * @param {number} offset 1 or -1.
 * @param {Lesson[]} builtInLessons
 * @returns {LessonPosition | null}
 */
export function findAdjacentPosition({ lesson, stepIndex }, offset, builtInLessons) {
  if (lesson.steps[stepIndex + offset]) return { lesson, stepIndex: stepIndex + offset };
  const adjacentLesson = builtInLessons.includes(lesson) && builtInLessons[builtInLessons.indexOf(lesson) + offset];
  return adjacentLesson
    ? { lesson: adjacentLesson, stepIndex: offset > 0 ? 0 : adjacentLesson.steps.length - 1 }
    : null;
}

/** @param {Lesson} lesson */
export const lessonUsesUpload = ({ steps }) => steps.some(stepUsesUpload);

/** Returns the ids of the single diagnostics that `step` shows. @param {Step} step */
export const getCardIds = (step) => step.panels.filter((panel) => !ALL_PANELS.includes(panel));

/** Returns the ids of the diagnostics that `step` shows or quotes. @param {Step} step */
export function getDiagnosticIds(step) {
  const references = `${step.text} ${step.formula} ${step.task}`.matchAll(LIVE_NUMBER_PATTERN);
  return [...new Set([...getCardIds(step), ...Array.from(references, ([, id]) => id)])];
}
