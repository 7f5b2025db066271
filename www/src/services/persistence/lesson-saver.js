// Saves the user's lessons: each as an encrypted record, and also unencrypted if all of its data is built in or kept.
import { batch } from "@preact/signals-core";
import { createLessonProject } from "../../model/project.js";
import { canKeepLesson, findKeptLesson, getPlainKey, setPlainRecord } from "../../model/storage-records.js";
import { createRandomId } from "./tab.js";
import { StorageClearedError } from "./tab-storage.js";

/**
 * @typedef {import("../../model/lesson.js").Lesson} Lesson
 * @typedef {import("../../model/storage-records.js").Entries} Entries
 * @typedef {ReturnType<typeof createLessonSaver>} LessonSaver
 */

/** @param {import("../../store/index.js").Store} store @param {import("./connection.js").Connection} connection */
export function createLessonSaver({ storage, uploads }, connection) {
  const { tabStorage } = connection;
  /** Kept lessons that stay stored because their newer version uses an upload that is not kept. @type {Set<string>} */
  const supersededJsons = new Set();

  /** @param {Lesson} lesson */
  const createSavableProject = (lesson) =>
    connection.selectSavableFiles(createLessonProject(uploads.all.peek(), lesson));

  /**
   * Writes an unencrypted record for each of `addedLessons` that may have one, and deletes those of `removedJsons`.
   * @param {Entries} entries
   * @param {Lesson[]} addedLessons
   * @param {string[]} removedJsons
   */
  function updateKeptLessons(entries, addedLessons, removedJsons) {
    const keepableLessons = addedLessons.filter((lesson) => canKeepLesson(entries, lesson));
    for (const lesson of keepableLessons) {
      if (findKeptLesson(entries, JSON.stringify(lesson))) continue;
      const project = createLessonProject(uploads.all.peek(), lesson);
      setPlainRecord(entries, getPlainKey(`lessons ${createRandomId()}`), project, connection.createTimestamp());
    }
    if (keepableLessons.length < addedLessons.length) {
      for (const json of removedJsons) if (findKeptLesson(entries, json)) supersededJsons.add(json);
      return;
    }
    const lessonsByJson = storage.lessonsByJson.peek();
    const areAllKeepable = [...lessonsByJson.values()].every((lesson) => canKeepLesson(entries, lesson));
    for (const json of areAllKeepable ? [...removedJsons, ...supersededJsons] : removedJsons) {
      const record = findKeptLesson(entries, json);
      if (record && !lessonsByJson.has(json)) entries.delete(record.key);
    }
  }

  /** @param {Lesson[]} addedLessons @param {string[]} removedJsons */
  async function writeChanges(addedLessons, removedJsons) {
    const keysByJson = new Map(storage.savedLessonKeys.peek());
    const removedKeys = removedJsons.flatMap((json) => keysByJson.get(json) ?? []);
    for (const json of removedJsons) keysByJson.delete(json);
    /** @type {import("./tab-storage.js").DecryptedRecord[]} */
    const records = [];
    for (const lesson of addedLessons) {
      const key = tabStorage.getKey("lesson", createRandomId());
      keysByJson.set(JSON.stringify(lesson), key);
      records.push({ kind: "lesson", key, at: connection.createTimestamp(), project: createSavableProject(lesson) });
    }
    const storedEntries = await tabStorage.writeRecords(records, (entries) => {
      for (const key of removedKeys) entries.delete(key);
      updateKeptLessons(entries, addedLessons, removedJsons);
    });
    batch(() => {
      storage.setSavedLessonKeys(keysByJson);
      connection.publishEntries(storedEntries);
    });
  }

  return {
    updateKeptLessons,
    /** Writes the lessons that are new or edited, and deletes the records of those that were edited or deleted. */
    async saveLessons() {
      const lessonsByJson = storage.lessonsByJson.peek();
      const savedKeys = storage.savedLessonKeys.peek();
      const addedLessons = [...lessonsByJson].filter(([json]) => !savedKeys.has(json)).map(([, lesson]) => lesson);
      const removedJsons = [...savedKeys.keys()].filter((json) => !lessonsByJson.has(json));
      if (addedLessons.length === 0 && removedJsons.length === 0) return;
      try {
        await writeChanges(addedLessons, removedJsons);
      } catch (error) {
        // A file that exceeds the quota must not prevent saving the lesson's text.
        const ids = addedLessons.flatMap((lesson) => createSavableProject(lesson).files.map(({ id }) => id));
        const unsavedIds = ids.filter((id) => storage.getSaveStatus(id) !== "saved");
        if (error instanceof StorageClearedError || unsavedIds.length === 0) throw error;
        storage.suspendUploads(unsavedIds);
        await writeChanges(addedLessons, removedJsons);
        throw error;
      }
    },
    /** Makes `saveLessons` write those of `lessons` that have no encrypted record. @param {Lesson[]} lessons */
    invalidateUnstoredLessons(lessons) {
      const keysByJson = new Map(storage.savedLessonKeys.peek());
      for (const json of lessons.map((lesson) => JSON.stringify(lesson))) {
        if (!storage.entries.peek().has(keysByJson.get(json) ?? "")) keysByJson.delete(json);
      }
      storage.setSavedLessonKeys(keysByJson);
    },
    /** Makes `saveLessons` skip the current lessons until they are edited. */
    markLessonsSaved() {
      const keysByJson = new Map(storage.savedLessonKeys.peek());
      for (const json of storage.lessonsByJson.peek().keys()) if (!keysByJson.has(json)) keysByJson.set(json, "");
      storage.setSavedLessonKeys(keysByJson);
    },
  };
}
