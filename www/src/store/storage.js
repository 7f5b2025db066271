// What this tab knows about the browser's storage. services/persistence/ reads and writes the storage itself.
import { batch, computed } from "@preact/signals-core";
import { findKeptLesson, getTabKey, isKept, listPlainRecords } from "../model/storage-records.js";
import { createSignal } from "./signals.js";

/**
 * @typedef {import("../model/storage-records.js").Entries} Entries
 * @typedef {import("../model/storage-records.js").PlainRecord} PlainRecord
 */

/**
 * - "embedded": part of this saved web page, so that a reload restores it without storage.
 * - "saved", "pending": its encrypted copy is written, or is not yet.
 * - "evicted": its encrypted copy was pruned.
 * - "suspended": it was forgotten or failed to save, and is not saved again until the user asks.
 * @typedef {"embedded" | "saved" | "pending" | "evicted" | "suspended"} SaveStatus
 */

/**
 * @param {{ lessons: import("./lessons.js").LessonsSlice, uploads: import("./uploads.js").UploadsSlice }} store
 * @param {string} tabId
 */
export function createStorageSlice({ lessons, uploads }, tabId) {
  const [entries, setEntries] = createSignal(/** @type {Entries} */ (new Map()));
  const [offeredRecords, setOfferedRecords] = createSignal(/** @type {PlainRecord[]} */ ([]));
  const [suspendedIds, setSuspendedIds] = createSignal(/** @type {Set<string>} */ (new Set()));
  const [embeddedIds, setEmbeddedIds] = createSignal(/** @type {string[]} */ ([]));
  const [savedLessonKeys, setSavedLessonKeys] = createSignal(/** @type {ReadonlyMap<string, string>} */ (new Map()));
  const [isTabKeySaved, setTabKeySaved] = createSignal(true);
  /** The uploads that this tab has stored at any time. @type {Set<string>} */
  const everSavedIds = new Set();

  const lessonsByJson = computed(() => {
    const nonEmptyLessons = lessons.userLessons.value.filter(({ steps }) => steps.length > 0);
    return new Map(nonEmptyLessons.map((lesson) => [JSON.stringify(lesson), lesson]));
  });

  /** @param {Entries} storedEntries @param {string} uploadId */
  const hasEncryptedFile = (storedEntries, uploadId) => storedEntries.has(getTabKey(tabId, "file", uploadId));

  return {
    /** The storage as this tab last read or wrote it. */
    entries,
    /** The unencrypted records that this tab has not opened, newest first. */
    offeredRecords,
    /** The user's lessons that have a step, by their JSON. */
    lessonsByJson,
    /** By each lesson's JSON when it was last saved: its record's key, or "" if it has no record. */
    savedLessonKeys,
    /** False while the browser refuses to write the tab's encryption key to the current history entry. */
    isTabKeySaved,
    setOfferedRecords,
    setEmbeddedIds,
    setSavedLessonKeys,
    setTabKeySaved,
    dismissOffer: () => setOfferedRecords([]),
    /** @param {Entries} next The storage after a read or a write. */
    updateEntries(next) {
      for (const { id } of uploads.all.peek()) if (hasEncryptedFile(next, id)) everSavedIds.add(id);
      batch(() => {
        setEntries(next);
        const offered = offeredRecords.peek();
        if (offered.length > 0) setOfferedRecords(offered.flatMap(({ key }) => next.get(key) ?? []));
      });
    },
    /** @param {string[]} uploadIds */
    suspendUploads: (uploadIds) => setSuspendedIds(new Set([...suspendedIds.peek(), ...uploadIds])),
    /** @param {string[]} uploadIds */
    resumeUploads: (uploadIds) =>
      setSuspendedIds(new Set([...suspendedIds.peek()].filter((id) => !uploadIds.includes(id)))),
    /** @param {string} uploadId @returns {SaveStatus} */
    getSaveStatus(uploadId) {
      if (embeddedIds.value.includes(uploadId)) return "embedded";
      if (suspendedIds.value.has(uploadId)) return "suspended";
      if (hasEncryptedFile(entries.value, uploadId)) return "saved";
      return everSavedIds.has(uploadId) ? "evicted" : "pending";
    },
    /** @param {string} uploadId */
    isUploadKept: (uploadId) => isKept(entries.value, uploadId),
    /**
     * True if `lesson` was saved in its current form, and Forget has since deleted it.
     * @param {import("../model/lesson.js").Lesson} lesson
     */
    isLessonForgotten(lesson) {
      const json = JSON.stringify(lesson);
      const key = savedLessonKeys.value.get(json);
      return Boolean(key && !entries.value.has(key) && !findKeptLesson(entries.value, json));
    },
    /** Returns the titles of the stored lessons that this tab has not opened, which may have no other copy. */
    listUnopenedLessonTitles() {
      const storedLessons = listPlainRecords(entries.value).flatMap((record) => record.lessons);
      return storedLessons
        .filter((lesson) => !lessonsByJson.value.has(JSON.stringify(lesson)))
        .map(({ title }) => title);
    },
  };
}
