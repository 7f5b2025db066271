// The available lessons, the open step, and the lesson in the editor.
import { batch, computed, effect, untracked } from "@preact/signals-core";
import { findAdjacentPosition, getStep, getStepUploadIds, USER_LESSON_ID } from "../model/lesson.js";
import { parseView } from "../model/link-codec.js";
import { INITIAL_VIEW } from "../model/view-state.js";
import { createSignal } from "./signals.js";

/**
 * @typedef {import("../model/lesson.js").Lesson} Lesson
 * @typedef {import("../model/lesson.js").LessonPosition} LessonPosition
 * @typedef {import("../model/lesson-draft.js").LessonDraft} LessonDraft
 * @typedef {ReturnType<typeof createLessonsSlice>} LessonsSlice
 */

/**
 * @param {import("./state.js").StateSlice & import("./result.js").ResultSlice & import("./view.js").ViewSlice & {
 *   uploads: import("./uploads.js").UploadsSlice,
 * }} store
 * @param {Lesson[]} builtIn
 */
export function createLessonsSlice({ result, openView, updateState, uploads }, builtIn) {
  const [userLessons, setUserLessons] = createSignal(/** @type {Lesson[]} */ ([]));
  const [position, setPosition] = createSignal(/** @type {LessonPosition | null} */ (null));
  const [showsAllControls, setShowsAllControls] = createSignal(false);
  const [draft, setDraft] = createSignal(/** @type {LessonDraft | null} */ (null));
  const [unverifiedUploadIds, setUnverifiedUploadIds] = createSignal(/** @type {string[]} */ ([]));
  /**
   * For each user lesson that was played, and that the browser's history may so refer to: what edits have made of it
   * since, or null if it was deleted. For a built-in lesson: its copy in the editor.
   * @type {Map<Lesson, Lesson | null>}
   */
  const currentVersions = new Map();

  /** The position whose view could not be opened, because its files were missing. @type {LessonPosition | null} */
  let waitingPosition = null;

  /** @param {import("../model/lesson.js").Step} step */
  const isStepReady = (step) => !step.encryptedView && getStepUploadIds(step).every(uploads.find);

  /** Does nothing if `lesson` has no such step. @param {Lesson} lesson @param {number} stepIndex */
  function goToStep(lesson, stepIndex) {
    if (!lesson.steps[stepIndex]) return;
    batch(() => {
      if (lesson !== position.peek()?.lesson) setShowsAllControls(false);
      setPosition({ lesson, stepIndex });
      if (lesson.id === USER_LESSON_ID) currentVersions.set(lesson, lesson);
      const step = lesson.steps[stepIndex];
      waitingPosition = isStepReady(step) ? null : position.peek();
      openView(waitingPosition ? INITIAL_VIEW : parseView(step.view));
    });
  }

  /** @param {Lesson} lesson */
  function findUserLesson(lesson) {
    const json = JSON.stringify(lesson);
    return userLessons.peek().find((other) => JSON.stringify(other) === json);
  }

  /** Puts `next` in the menu, in place of `previous` if that is there. @param {Lesson | undefined} previous @param {Lesson | null} next Null deletes `previous`. */
  function replaceVersion(previous, next) {
    const lessons = new Set(userLessons.peek().map((lesson) => (lesson === previous ? next : lesson))).add(next);
    setUserLessons([...lessons].filter((lesson) => lesson !== null));
    for (const [original, current] of currentVersions) if (current === previous) currentVersions.set(original, next);
  }

  // Restoring stored files, for one, can supply what the open step lacks.
  effect(() => {
    uploads.all.value;
    untracked(() => {
      const current = position.peek();
      if (current && current === waitingPosition && isStepReady(getStep(current)))
        goToStep(current.lesson, current.stepIndex);
    });
  });

  return {
    builtIn,
    userLessons,
    position,
    /** True if the user has overridden the step's choice of panels and controls. */
    showsAllControls,
    /** The user lesson in the editor. The editor is hidden while `position` is set. */
    draft,
    /** The step of the result on screen, while that step determines the panels and controls. */
    activeStep: computed(() => {
      const resultPosition = result.value?.lessonPosition;
      return resultPosition && position.value && !showsAllControls.value ? getStep(resultPosition) : null;
    }),
    /** The uploads that the open step uses, and that this tab lacks. */
    missingUploadIds: computed(() => {
      uploads.all.value;
      return position.value ? getStepUploadIds(getStep(position.value)).filter((id) => !uploads.find(id)) : [];
    }),
    /** The uploads that stand in for an author's file, and could not be compared with it. */
    unverifiedUploadIds,
    /** @type {ReadonlyMap<Lesson, Lesson | null>} */
    currentVersions,
    goToStep,
    setDraft,
    /** @param {string} uploadId */
    markUnverified: (uploadId) => setUnverifiedUploadIds([...unverifiedUploadIds.peek(), uploadId]),
    /** @param {number} offset 1 or -1 for the adjacent step, which may be in another lesson. 0 resets the open step. */
    moveBy(offset) {
      const current = position.peek();
      const target = current && findAdjacentPosition(current, offset, builtIn);
      if (target) goToStep(target.lesson, target.stepIndex);
    },
    /** For a caller that opens another view next. */
    clearPosition: () => setPosition(null),
    /** Closes the lesson, and keeps its view. */
    leave() {
      setPosition(null);
      updateState({});
    },
    toggleAllControls: () => setShowsAllControls(!showsAllControls.peek()),
    /** Returns the user lesson that equals `lesson`, which is added if there is none. @param {Lesson} lesson */
    addUserLesson(lesson) {
      const userLesson = { ...lesson, id: USER_LESSON_ID };
      const existing = findUserLesson(userLesson);
      if (!existing) setUserLessons([...userLessons.peek(), userLesson]);
      return existing ?? userLesson;
    },
    /** Replaces a lesson everywhere, and opens its step again if it is open. @param {Lesson} previous @param {Lesson} lesson */
    replaceUserLesson(previous, lesson) {
      const next = findUserLesson(lesson) ?? lesson;
      const currentDraft = draft.peek();
      const currentPosition = position.peek();
      batch(() => {
        replaceVersion(previous, next);
        if (currentDraft?.lesson === previous) setDraft({ ...currentDraft, lesson: next });
        if (currentPosition?.lesson === previous) goToStep(next, currentPosition.stepIndex);
      });
    },
    /**
     * Puts `lesson` in the editor, or a copy if it is built in. The copy enters the menu with its first edit, and is
     * resumed for as long as it stays in the editor.
     * @param {Lesson} lesson
     * @param {number | null} expandedStepIndex
     */
    startDraft(lesson, expandedStepIndex) {
      const draftLesson = draft.peek()?.lesson;
      const isBuiltIn = lesson.id !== USER_LESSON_ID;
      const resumesCopy = isBuiltIn && draftLesson && currentVersions.get(lesson) === draftLesson;
      const copy = isBuiltIn ? { ...lesson, id: USER_LESSON_ID } : lesson;
      const userLesson = resumesCopy ? draftLesson : (findUserLesson(copy) ?? copy);
      if (isBuiltIn) currentVersions.set(lesson, userLesson);
      setDraft({ lesson: userLesson, expandedStepIndex });
    },
    /**
     * Sets the draft, and replaces its lesson among the user lessons.
     * @param {LessonDraft | null} next Null deletes it.
     */
    commitDraft(next) {
      batch(() => {
        replaceVersion(draft.peek()?.lesson, next?.lesson ?? null);
        setDraft(next);
      });
    },
  };
}
