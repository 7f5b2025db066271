// This tab's connection to the storage. It runs operations in order, and reports each change to the store.
import { batch } from "@preact/signals-core";
import { copyToMemory } from "../../lib/blobs.js";
import { validateProject } from "../../model/project.js";
import { Database } from "./database.js";
import { StorageClearedError, TabStorage } from "./tab-storage.js";

/**
 * @typedef {import("../../model/storage-records.js").Entries} Entries
 * @typedef {import("../../model/storage-records.js").PlainRecord} PlainRecord
 * @typedef {ReturnType<typeof createConnection>} Connection
 */

/** @param {import("../../store/index.js").Store} store @param {import("./tab.js").Tab} tab */
export function createConnection({ storage, uploads, errors }, tab) {
  const database = new Database();
  const tabStorage = new TabStorage(database, tab);
  /** A message on it tells the other tabs to read the storage again. */
  const channel = new BroadcastChannel("eigenlens");
  let queue = Promise.resolve();
  let lastTimestamp = 0;

  const suspendAllUploads = () => storage.suspendUploads(uploads.all.peek().map(({ id }) => id));

  /** @param {Entries} entries The storage after a read or a write. */
  function publishEntries(entries) {
    batch(() => {
      if (tabStorage.acknowledgeClearing(entries)) suspendAllUploads();
      storage.updateEntries(entries);
    });
    return entries;
  }

  const refreshEntries = async () => publishEntries(await database.readEntries());

  /** @param {(entries: Entries) => void} modify */
  const updateEntries = async (modify) => publishEntries(await tabStorage.updateAndPrune(modify));

  return {
    database,
    tabStorage,
    channel,
    suspendAllUploads,
    publishEntries,
    refreshEntries,
    updateEntries,
    /** Like `updateEntries`, for a change that other tabs display. @param {(entries: Entries) => void} modify */
    async updateSharedEntries(modify) {
      await updateEntries(modify);
      channel.postMessage(null);
    },
    /**
     * Runs `task` after the earlier tasks have finished.
     * @param {() => Promise<unknown>} task
     * @param {string} [errorMessage] Shown if `task` throws.
     */
    enqueue(task, errorMessage = "") {
      queue = queue.then(async () => {
        try {
          await task();
        } catch (error) {
          if (error instanceof StorageClearedError) await refreshEntries().catch(() => {});
          else errors.append(errorMessage);
        }
      });
      return queue;
    },
    /** Strictly increasing, so that records have a total order. */
    createTimestamp() {
      lastTimestamp = Math.max(Date.now(), lastTimestamp + 1);
      return lastTimestamp;
    },
    /** Omits the files that are not in `entries`. @param {Entries} entries @param {PlainRecord} record */
    async loadPlainRecord(entries, record) {
      const files = [];
      for (const file of record.files.filter(({ id }) => entries.has(id)))
        files.push({ ...file, content: uploads.find(file.id)?.content ?? (await copyToMemory(entries.get(file.id))) });
      return validateProject({ ...record, files });
    },
    /**
     * Returns `project` without its embedded and suspended files.
     * @param {import("../../model/project.js").Project} project
     */
    selectSavableFiles: (project) => ({
      ...project,
      files: project.files.filter(({ id }) => !["embedded", "suspended"].includes(storage.getSaveStatus(id))),
    }),
  };
}
