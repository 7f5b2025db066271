// A view with its lessons and files, as plain data. Project files and the browser's storage both hold this.
import { getLessonViews, validateLesson } from "./lesson.js";
import { parseView } from "./link-codec.js";
import { getUploadIds, isUploadId } from "./state.js";
import { isValidReading, selectUsedReadings } from "./stored-readings.js";
import { findUpload } from "./upload.js";

/**
 * @typedef {import("./lesson.js").Lesson} Lesson
 * @typedef {import("./lesson.js").LessonPosition} LessonPosition
 * @typedef {import("./upload.js").Upload} Upload
 *
 * @typedef {object} Project
 * @property {string} view In link format, including the private fields.
 * @property {Lesson[]} lessons
 * @property {{ lesson: number, step: number } | null} open The indices of the open lesson and step.
 * @property {Upload[]} files
 */

/**
 * Returns those of `uploads` that `views` use, in order of first use, each with the readings that they use.
 * @param {Upload[]} uploads
 * @param {string[]} views
 */
function selectUsedUploads(uploads, views) {
  const states = views.map((view) => parseView(view).state);
  const usedUploads = [...new Set(states.flatMap(getUploadIds))].flatMap((id) => findUpload(uploads, id) ?? []);
  return usedUploads.map((upload) => selectUsedReadings(upload, states));
}

/** @param {Upload[]} uploads @param {string} view @returns {Project} */
export const createViewProject = (uploads, view) => ({
  view,
  lessons: [],
  open: null,
  files: selectUsedUploads(uploads, [view]),
});

/**
 * Returns a project that opens at the first step of `lesson`.
 * @param {Upload[]} uploads
 * @param {Lesson} lesson
 * @returns {Project}
 */
export const createLessonProject = (uploads, lesson) => ({
  view: lesson.steps[0].view,
  lessons: [lesson],
  open: { lesson: 0, step: 0 },
  files: selectUsedUploads(uploads, getLessonViews(lesson)),
});

/**
 * Returns a project of `view`, the open lesson, and those of `userLessons` that need no further upload.
 * @param {Upload[]} uploads
 * @param {string} view
 * @param {Lesson[]} userLessons
 * @param {LessonPosition | null} position
 * @returns {Project}
 */
export function createProject(uploads, view, userLessons, position) {
  const requiredFiles = selectUsedUploads(uploads, [view, ...(position ? getLessonViews(position.lesson) : [])]);
  const lessons = userLessons.filter((lesson) => {
    const files = selectUsedUploads(uploads, getLessonViews(lesson));
    return lesson.steps.length > 0 && files.every(({ id }) => findUpload(requiredFiles, id));
  });
  if (position && !lessons.includes(position.lesson)) lessons.unshift(position.lesson);
  return {
    view,
    lessons,
    open: position && { lesson: lessons.indexOf(position.lesson), step: position.stepIndex },
    files: selectUsedUploads(uploads, [view, ...lessons.flatMap(getLessonViews)]),
  };
}

/** @param {any} file */
const isValidFile = ({ id, name, content, readings }) =>
  typeof name === "string" && isUploadId(id) && content instanceof Blob && readings.every(isValidReading);

/**
 * @param {any} input
 * @returns {Project}
 * @throws {TypeError} If a field is missing or has the wrong type.
 */
export function validateProject({ view, lessons, open, files }) {
  if (typeof view !== "string") throw new TypeError(`Project field view must be a string, but is ${view}.`);
  if (!files.every(isValidFile))
    throw new TypeError("Each project file must have an upload id, a name, content and valid readings.");
  return { view, lessons: lessons.map(validateLesson), open: open ?? null, files };
}
