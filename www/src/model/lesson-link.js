// A lesson's fields in a link. A built-in lesson is referenced by its id, and a user's lesson is included in full.
import { lessonUsesUpload, USER_LESSON_ID, validateLesson } from "./lesson.js";
import { formatFields, formatView, LINK_VERSION, parseView, takeField } from "./link-codec.js";
import { removePrivateFields } from "./view-state.js";

/**
 * @typedef {import("./lesson.js").Lesson} Lesson
 * @typedef {import("./lesson.js").LessonPosition} LessonPosition
 * @typedef {{ builtInLessons: Lesson[], userLessons: Lesson[], openLesson: Lesson | undefined }} KnownLessons
 */

/** Returns `lesson` as JSON, without the private fields of its views. @param {Lesson} lesson */
function serializeLesson({ title, steps }) {
  const publicSteps = steps.map((step) => ({
    ...step,
    view: formatView(removePrivateFields(parseView(step.view), ["dims"])),
  }));
  return JSON.stringify({ title, steps: publicSteps });
}

/** @param {LessonPosition} position */
export function createLessonFields({ lesson, stepIndex }) {
  const fields = new URLSearchParams({ lesson: lesson.id });
  if (stepIndex > 0) fields.set("step", String(stepIndex + 1));
  if (lesson.id === USER_LESSON_ID) fields.set("text", serializeLesson(lesson));
  return fields;
}

/** @param {URLSearchParams | null} lessonFields @param {string} viewText In link format, or "". */
export function formatHash(lessonFields, viewText) {
  const parts = [lessonFields && formatFields(lessonFields), viewText || `v=${LINK_VERSION}`];
  return `#${parts.filter(Boolean).join("&")}`;
}

/** @param {LessonPosition} position */
export const formatLessonLink = (position) => formatHash(createLessonFields(position), "");

/**
 * Prefers a match among `userLessons`, which also has the private fields.
 * @param {string} text
 * @param {Lesson[]} userLessons
 */
function parseUserLesson(text, userLessons) {
  try {
    const linkedLesson = { ...validateLesson(JSON.parse(text)), id: USER_LESSON_ID };
    // `text` may be of an earlier link version.
    const currentText = serializeLesson(linkedLesson);
    return userLessons.find((lesson) => serializeLesson(lesson) === currentText) ?? linkedLesson;
  } catch {
    throw new Error("The lesson in this link is damaged, most likely because the link was cut short.");
  }
}

/**
 * Returns the lesson of a link without `text`: the only one that uses an upload, or else the open one.
 * @param {KnownLessons} knownLessons
 */
function findPrivateLesson({ userLessons, openLesson }) {
  const candidates = userLessons.filter(lessonUsesUpload);
  return candidates.length === 1 ? candidates[0] : candidates.find((lesson) => lesson === openLesson);
}

/**
 * Removes the lesson's fields from `fields`, and returns the position that they refer to. Its lesson may be a new one.
 * @param {URLSearchParams} fields
 * @param {KnownLessons} knownLessons
 * @returns {LessonPosition | null}
 * @throws {Error} If the lesson is unknown or damaged, or has no such step.
 */
export function takeLessonPosition(fields, knownLessons) {
  const id = takeField(fields, "lesson");
  const stepNumber = takeField(fields, "step") ?? "1";
  const text = takeField(fields, "text");
  if (id === null) return null;
  const stepIndex = Number(stepNumber) - 1;
  if (id === USER_LESSON_ID && text === null && fields.has("data")) {
    // If this tab does not have the lesson, the view opens without it.
    const lesson = findPrivateLesson(knownLessons);
    return lesson?.steps[stepIndex] ? { lesson, stepIndex } : null;
  }
  const lesson =
    id === USER_LESSON_ID
      ? parseUserLesson(text ?? "", knownLessons.userLessons)
      : knownLessons.builtInLessons.find((candidate) => candidate.id === id);
  if (!lesson) throw new Error(`There is no lesson “${id}”. The Lessons menu lists them.`);
  if (!lesson.steps[stepIndex]) throw new Error(`“${lesson.title}” has no step ${stepNumber}.`);
  return { lesson, stepIndex };
}
