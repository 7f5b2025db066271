// Finds the lesson that a link or a history entry refers to, so that moving through the history duplicates none.
import { USER_LESSON_ID } from "../model/lesson.js";
import { takeLessonPosition } from "../model/lesson-link.js";

/**
 * Removes the lesson's fields, and adds a lesson that a link holds to the user's. A history entry of a lesson that has
 * since been edited gives the edited lesson, and loses its `data` field, so that the step's own view opens.
 * @param {import("../store/index.js").Store} store
 * @param {URLSearchParams} fields
 * @param {boolean} isHistoryEntry False for an address that was typed, pasted or followed.
 * @returns {import("../model/lesson.js").LessonPosition | null}
 */
export function resolveLessonPosition({ lessons }, fields, isHistoryEntry) {
  const userLessons = lessons.userLessons.peek();
  const playedLessons = [...lessons.currentVersions.keys()].filter(({ id }) => id === USER_LESSON_ID);
  const position = takeLessonPosition(fields, {
    builtInLessons: lessons.builtIn,
    userLessons: isHistoryEntry ? [...new Set([...userLessons, ...playedLessons])] : userLessons,
    openLesson: lessons.position.peek()?.lesson,
  });
  if (position?.lesson.id !== USER_LESSON_ID) return position;
  const currentVersion = lessons.currentVersions.get(position.lesson);
  // Without storage, the entry has the only copy after a reload.
  if (!isHistoryEntry || (currentVersion === undefined && userLessons.length === 0))
    return { ...position, lesson: lessons.addUserLesson(position.lesson) };
  // A lesson that was deleted, or edited before a reload, plays as it was, and stays out of the menu.
  if (!currentVersion?.steps.length || currentVersion === position.lesson) return position;
  fields.delete("data");
  return { lesson: currentVersion, stepIndex: Math.min(position.stepIndex, currentVersion.steps.length - 1) };
}
