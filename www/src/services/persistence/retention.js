// The user's choices about what outlasts the tab: keeping an upload, no longer keeping it, and forgetting everything.
import { batch } from "@preact/signals-core";
import { getOwnerId, getOwnerIds, isKept, listPlainRecords } from "../../model/storage-records.js";
import { DELETE_FAILED, KEEP_FAILED, SAVE_FAILED } from "./messages.js";

/** @typedef {import("../../model/storage-records.js").Entries} Entries */

/** @param {Entries} entries @param {string[]} uploadIds */
const listDependentRecords = (entries, uploadIds) =>
  listPlainRecords(entries).filter(({ files }) => files.some(({ id }) => uploadIds.includes(id)));

/** @param {import("../../store/index.js").Store} store @param {import("./autosave.js").Savers} savers */
export function createRetentionActions(store, { connection, viewSaver, lessonSaver }) {
  const { storage } = store;

  /** @param {Entries} entries @param {string[]} views */
  function addKeptRecords(entries, views) {
    const ownerIds = views.map(getOwnerId);
    for (const [index, id] of ownerIds.entries()) {
      if (id && store.uploads.find(id) && !isKept(entries, id)) viewSaver.setKeptView(entries, id, views[index]);
    }
    const lessons = [...storage.lessonsByJson.peek().values()];
    const dependentLessons = lessons.filter((lesson) => getOwnerIds(lesson).some((id) => ownerIds.includes(id)));
    lessonSaver.updateKeptLessons(entries, dependentLessons, []);
  }

  /** Opens the kept lessons that use `uploadIds`, and saves them encrypted. @param {string[]} uploadIds */
  async function moveLessonsToTab(uploadIds) {
    const entries = await connection.database.readEntries();
    for (const record of listDependentRecords(entries, uploadIds)) {
      if (record.lessons.length === 0) continue;
      const project = await connection.loadPlainRecord(entries, record);
      store.addProject(project);
      lessonSaver.invalidateUnstoredLessons(project.lessons);
    }
    await lessonSaver.saveLessons().catch(() => store.errors.append(SAVE_FAILED));
  }

  return {
    /**
     * Keeps the uploads of `views`, and the lessons on them, unencrypted after the tab closes.
     * @param {string[]} views
     */
    keepUploads(views) {
      viewSaver.resumeSaving(views);
      const writeRecords = () => connection.updateSharedEntries((entries) => addKeptRecords(entries, views));
      return connection.enqueue(writeRecords, KEEP_FAILED);
    },
    /**
     * Deletes the unencrypted copies of `uploadIds`. Kept lessons on them move to this tab.
     * @param {string[]} uploadIds
     */
    stopKeepingUploads(uploadIds) {
      return connection.enqueue(async () => {
        await moveLessonsToTab(uploadIds);
        await connection.updateSharedEntries((entries) => {
          for (const { key } of listDependentRecords(entries, uploadIds)) entries.delete(key);
        });
      }, DELETE_FAILED);
    },
    /** Deletes everything that any tab stored. No tab saves its open uploads again. */
    forgetAll() {
      batch(() => {
        storage.dismissOffer();
        connection.suspendAllUploads();
      });
      connection.enqueue(async () => {
        await connection.database.clearEntries();
        // Acknowledging first spares the uploads that were opened since the call.
        connection.tabStorage.acknowledgeClearing(new Map());
        connection.publishEntries(new Map());
        connection.channel.postMessage(null);
      }, DELETE_FAILED);
    },
  };
}
