// Saves uploads, their views and the user's lessons to the browser's storage. Everything is encrypted for this tab.
// An unencrypted copy, which outlasts the tab, is written only for uploads that the user chooses to keep, and for
// lessons that use no other upload.
import { startAutosave } from "./autosave.js";
import { createConnection } from "./connection.js";
import { createLessonSaver } from "./lesson-saver.js";
import { createRestoreActions } from "./restore.js";
import { createRetentionActions } from "./retention.js";
import { createViewSaver } from "./view-saver.js";

/** @param {import("../../store/index.js").Store} store @param {import("./tab.js").Tab} tab */
export function createPersistence(store, tab) {
  const connection = createConnection(store, tab);
  const viewSaver = createViewSaver(store, connection);
  const lessonSaver = createLessonSaver(store, connection);
  const savers = { connection, viewSaver, lessonSaver };
  const { restoreTab, offerPlainRecords, restoreOffered } = createRestoreActions(store, savers);
  return {
    ...createRetentionActions(store, savers),
    restoreTab,
    restoreOffered,
    resumeSaving: viewSaver.resumeSaving,
    /** Call it once the first view is open. @param {import("../../model/project.js").Project | null} embeddedProject */
    start(embeddedProject) {
      store.storage.setEmbeddedIds(embeddedProject?.files.map(({ id }) => id) ?? []);
      // A reload restores the lessons that came with the link or the page.
      lessonSaver.markLessonsSaved();
      offerPlainRecords();
      startAutosave(store, savers);
    },
  };
}
