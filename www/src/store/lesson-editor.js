// The actions of the lesson editor. Every change of a lesson's content is undoable.
import { batch, computed } from "@preact/signals-core";
import { listStepPanels } from "../model/layout.js";
import { USER_LESSON_ID } from "../model/lesson.js";
import * as reducers from "../model/lesson-draft.js";
import { parseView } from "../model/link-codec.js";

/** @typedef {import("../model/lesson-draft.js").LessonDraft} LessonDraft */

/** @type {import("../model/lesson.js").Lesson} */
const EMPTY_LESSON = { id: USER_LESSON_ID, title: "My lesson", steps: [] };

/**
 * @param {import("./view.js").ViewSlice & {
 *   lessons: import("./lessons.js").LessonsSlice,
 *   layout: import("./layout.js").LayoutSlice,
 *   undo: import("./undo.js").UndoSlice,
 * }} store
 */
export function createLessonEditorSlice({ currentView, openView, lessons, layout, undo }) {
  /**
   * @param {(draft: LessonDraft) => LessonDraft} reducer
   * @param {string} [textFieldId] Merges the keystrokes in one field.
   */
  function editDraft(reducer, textFieldId) {
    const draft = lessons.draft.peek();
    if (draft) undo.applyEdit({ draft: reducer(draft) }, textFieldId);
  }

  return {
    lesson: computed(() => lessons.draft.value?.lesson ?? null),
    expandedStepIndex: computed(() => lessons.draft.value?.expandedStepIndex ?? null),
    open(lesson = EMPTY_LESSON) {
      const position = lessons.position.peek();
      const expandedStepIndex = position?.lesson === lesson ? position.stepIndex : null;
      batch(() => {
        lessons.startDraft(lesson, expandedStepIndex);
        lessons.leave();
      });
    },
    /** A lesson without steps is deleted. */
    close() {
      if (lessons.draft.peek()?.lesson.steps.length === 0) lessons.commitDraft(null);
      else lessons.setDraft(null);
    },
    deleteLesson: () => lessons.commitDraft(null),
    /** Collapses the step, or expands it and opens its view. @param {number} index */
    toggleStep(index) {
      const draft = lessons.draft.peek();
      if (!draft) return;
      const isExpanded = draft.expandedStepIndex === index;
      lessons.setDraft({ ...draft, expandedStepIndex: isExpanded ? null : index });
      if (!isExpanded) openView(parseView(draft.lesson.steps[index].view));
    },
    /** @param {string} title */
    setTitle: (title) => editDraft((draft) => reducers.setTitle(draft, title), "title"),
    /** @param {number} index @param {"title" | "text" | "formula" | "task"} field @param {string} text */
    setStepText: (index, field, text) =>
      editDraft((draft) => reducers.updateStep(draft, index, { [field]: text }), `${index} ${field}`),
    /** @param {number} index @param {string} panel */
    toggleStepPanel: (index, panel) => editDraft((draft) => reducers.toggleStepPanel(draft, index, panel)),
    /** Replaces the step's view with the one on screen. @param {number} index */
    captureStepView: (index) =>
      editDraft((draft) =>
        reducers.updateStep(draft, index, { ...reducers.captureView(currentView.peek()), encryptedView: undefined }),
      ),
    addStep: () =>
      editDraft((draft) => reducers.addStep(draft, currentView.peek(), listStepPanels(layout.panels.peek()))),
    /** @param {number} fromIndex @param {number} toIndex */
    moveStep: (fromIndex, toIndex) => editDraft((draft) => reducers.moveStep(draft, fromIndex, toIndex)),
    /** @param {number} index */
    removeStep: (index) => editDraft((draft) => reducers.removeStep(draft, index)),
  };
}
