// Collects the store's content into a project, and loads a project into the store.
import { batch } from "@preact/signals-core";
import { formatView, parseView } from "../model/link-codec.js";
import { createProject } from "../model/project.js";
import { getUploadIds } from "../model/state.js";

/** @typedef {import("../model/project.js").Project} Project */

/**
 * @param {import("./state.js").StateSlice & import("./view.js").ViewSlice & {
 *   errors: import("./errors.js").ErrorsSlice,
 *   lessons: import("./lessons.js").LessonsSlice,
 *   uploads: import("./uploads.js").UploadsSlice,
 * }} store
 */
export function createProjectActions({ currentView, openView, rememberUploadState, errors, lessons, uploads }) {
  return {
    /** Subscribes the calling effect to the view and the lessons. */
    getCurrentProject() {
      const view = currentView.value ? formatView(currentView.value) : "";
      return createProject(uploads.all.peek(), view, lessons.userLessons.value, lessons.position.value);
    },
    /** Adds the files and lessons of `project` to the menus, without opening its view. @param {Project} project */
    addProject(project) {
      uploads.add(project.files);
      for (const lesson of project.lessons) lessons.addUserLesson(lesson);
      const { state, invalidFields } = parseView(project.view);
      if (project.lessons.length === 0 && invalidFields.length === 0 && getUploadIds(state).every(uploads.find))
        rememberUploadState(state);
    },
    /** Adds the files and lessons of `project`, and opens its view. @param {Project} project */
    openProject(project) {
      batch(() => {
        uploads.add(project.files);
        const userLessons = project.lessons.map(lessons.addUserLesson);
        const { open } = project;
        lessons.clearPosition();
        if (open && userLessons[open.lesson]) lessons.goToStep(userLessons[open.lesson], open.step);
        const { invalidFields, ...view } = parseView(project.view);
        openView(view);
        if (invalidFields.length > 0)
          errors.show(`The saved view is damaged, so it was opened without: ${invalidFields.join(", ")}.`);
      });
    },
  };
}
