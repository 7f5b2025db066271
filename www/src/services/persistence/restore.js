// Restores stored work: this tab's encrypted records after a reload, and the unencrypted records on request.
import { batch } from "@preact/signals-core";
import { isKeptRecord, isLegacyRecord, isRestorable, listPlainRecords } from "../../model/storage-records.js";
import { READ_FAILED, SAVE_FAILED } from "./messages.js";

/**
 * @typedef {import("../../model/project.js").Project} Project
 * @typedef {import("../../model/storage-records.js").Entries} Entries
 * @typedef {import("../../model/storage-records.js").PlainRecord} PlainRecord
 */

/** @param {import("../../store/index.js").Store} store @param {import("./autosave.js").Savers} savers */
export function createRestoreActions(store, { connection, viewSaver, lessonSaver }) {
  const { storage, uploads, errors } = store;

  /** Returns the keys of the entries that failed to decrypt. @param {Entries} entries */
  async function addTabRecords(entries) {
    const { records, damagedKeys } = await connection.tabStorage.readRecords(entries);
    const lessonRecords = records.filter(({ kind }) => kind === "lesson");
    batch(() => {
      for (const { project } of records) store.addProject(project);
      storage.setSavedLessonKeys(
        new Map(lessonRecords.map(({ key, project }) => [JSON.stringify(project.lessons[0]), key])),
      );
    });
    connection.publishEntries(entries);
    return damagedKeys;
  }

  /** A legacy record is always offered, and any other if this tab lacks some of it. @param {PlainRecord} record */
  function shouldOffer(record) {
    if (isLegacyRecord(record)) return true;
    const isOpen =
      record.files.every(({ id }) => uploads.find(id)) &&
      record.lessons.every((lesson) => storage.lessonsByJson.peek().has(JSON.stringify(lesson)));
    return isKeptRecord(record) && !isOpen;
  }

  /**
   * Deletes a legacy record once its content is stored under the current rules.
   * @param {PlainRecord} record
   * @param {Project} project
   */
  async function saveRestoredRecord(record, project) {
    lessonSaver.invalidateUnstoredLessons(project.lessons);
    await (project.lessons.length > 0 ? lessonSaver.saveLessons() : viewSaver.saveView(project.view));
    if (!isLegacyRecord(record) || project.files.some(({ id }) => storage.getSaveStatus(id) === "suspended")) return;
    await connection.updateSharedEntries((entries) => {
      const storedRecord = listPlainRecords(entries).find(({ key }) => key === record.key);
      if (storedRecord && isLegacyRecord(storedRecord)) entries.delete(record.key);
    });
  }

  /** Adds the records with `keys` to the menus, and opens the newest view among them. @param {string[]} keys */
  async function restorePlainRecords(keys) {
    const entries = await connection.refreshEntries();
    const records = listPlainRecords(entries).filter(({ key }) => keys.includes(key));
    /** Oldest first. @type {Map<PlainRecord, Project>} */
    const projectsByRecord = new Map();
    for (const record of records.reverse()) {
      const project = await connection.loadPlainRecord(entries, record).catch(() => null);
      if (project) projectsByRecord.set(record, project);
    }
    const projects = [...projectsByRecord.values()];
    const newestProject = projects.findLast(({ lessons }) => lessons.length === 0) ?? projects.at(-1);
    batch(() => {
      for (const project of projects) store.addProject(project);
      storage.resumeUploads(projects.flatMap(({ files }) => files.map(({ id }) => id)));
      if (newestProject) store.openProject(newestProject);
      if (projects.length < records.length) errors.append(READ_FAILED);
    });
    for (const [record, project] of projectsByRecord)
      connection.enqueue(() => saveRestoredRecord(record, project), SAVE_FAILED);
  }

  return {
    /** Adds what this tab stored before a reload to the menus. @returns {Promise<string>} An error message, or "". */
    async restoreTab() {
      // If the storage is unavailable, nothing was stored, and saving reported that.
      const entries = await connection.database.readEntries().catch(() => null);
      if (!entries) return "";
      try {
        const damagedKeys = await addTabRecords(entries);
        if (damagedKeys.length === 0) return "";
        // A damaged file would otherwise count as saved when it is opened again.
        const damagedFileKeys = damagedKeys.filter((key) => entries.get(key) instanceof Blob);
        await connection.updateEntries((currentEntries) => {
          for (const key of damagedFileKeys) currentEntries.delete(key);
        });
      } catch {
        // Reported in the same way as a damaged record.
      }
      return READ_FAILED;
    },
    /** Prunes the storage, and offers its unencrypted records. */
    offerPlainRecords() {
      const openedHash = location.hash;
      connection.enqueue(async () => {
        const entries = await connection.updateEntries(() => {}).catch(connection.refreshEntries);
        const records = listPlainRecords(entries).filter(
          (record) => isRestorable(entries, record) && shouldOffer(record),
        );
        storage.setOfferedRecords(records);
        // The offer replaces the error about a link whose file is missing.
        const offeredIds = records.flatMap(({ files }) => files.map(({ id }) => id));
        if (offeredIds.some((id) => openedHash.includes(id) && !uploads.find(id))) errors.clear();
      });
    },
    restoreOffered() {
      const keys = storage.offeredRecords.peek().map(({ key }) => key);
      storage.dismissOffer();
      connection.enqueue(() => restorePlainRecords(keys), READ_FAILED);
    },
  };
}
