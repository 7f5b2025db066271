// Decides when to save the views and the lessons, and when to read other tabs' changes.
import { effect } from "@preact/signals-core";
import { formatView } from "../../model/link-codec.js";
import { getUploadIds } from "../../model/state.js";
import { KEEP_FAILED, SAVE_FAILED } from "./messages.js";

/**
 * @typedef {object} Savers
 * @property {import("./connection.js").Connection} connection
 * @property {import("./view-saver.js").ViewSaver} viewSaver
 * @property {import("./lesson-saver.js").LessonSaver} lessonSaver
 */

const VIEW_DEBOUNCE_MS = 250;

/** @param {import("../../store/index.js").Store} store @param {Savers} savers */
export function startAutosave({ currentView, lessons }, { connection, viewSaver, lessonSaver }) {
  /** The newest unsaved view of each upload. @type {Map<string, import("../../model/view-state.js").ViewState>} */
  const pendingViews = new Map();
  /** @type {number | undefined} */
  let debounceTimer;
  let previousUploadsKey = "";

  function flushViews() {
    for (const view of Array.from(pendingViews.values(), formatView)) {
      connection.enqueue(() => viewSaver.saveView(view), SAVE_FAILED);
      connection.enqueue(() => viewSaver.updateKeptView(view), KEEP_FAILED);
    }
    pendingViews.clear();
  }

  function scheduleCurrentView() {
    const view = currentView.value;
    const uploadIds = view ? getUploadIds(view.state) : [];
    if (view && uploadIds.length > 0) pendingViews.set(uploadIds[0], view);
    clearTimeout(debounceTimer);
    // A new file is saved immediately. Its view changes on every frame of a drag, so that is debounced.
    const uploadsKey = uploadIds.join();
    if (uploadsKey !== previousUploadsKey) flushViews();
    else debounceTimer = window.setTimeout(flushViews, VIEW_DEBOUNCE_MS);
    previousUploadsKey = uploadsKey;
  }

  const enqueueRefresh = () => connection.enqueue(connection.refreshEntries);

  effect(scheduleCurrentView);
  lessons.userLessons.subscribe(() => connection.enqueue(lessonSaver.saveLessons, SAVE_FAILED));
  connection.channel.onmessage = enqueueRefresh;
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) flushViews();
    else enqueueRefresh().then(scheduleCurrentView);
  });
}
