// The IndexedDB store as a Map. Blobs are read as handles, so reading every entry is cheap.
import { createStore, promisifyRequest } from "idb-keyval";

/** @typedef {import("../../model/storage-records.js").Entries} Entries */

/** @param {IDBObjectStore} objectStore @returns {Promise<Entries>} */
async function getEntries(objectStore) {
  const keysRequest = promisifyRequest(objectStore.getAllKeys());
  const valuesRequest = promisifyRequest(objectStore.getAll());
  const [keys, values] = await Promise.all([keysRequest, valuesRequest]);
  return new Map(keys.map((key, index) => [String(key), values[index]]));
}

export class Database {
  /** It opens the database on first use. */
  #withObjectStore = createStore("eigenlens", "work");

  async readEntries() {
    return this.#withObjectStore("readonly", getEntries);
  }

  /**
   * Commits the changes that `modify` makes to the entries, in one transaction.
   * @param {(entries: Entries) => void} modify Sets and deletes entries. It must not mutate a value.
   * @returns {Promise<Entries>} The entries after the commit.
   */
  async updateEntries(modify) {
    return this.#withObjectStore("readwrite", async (objectStore) => {
      const previous = await getEntries(objectStore);
      const entries = new Map(previous);
      modify(entries);
      try {
        for (const key of previous.keys()) if (!entries.has(key)) objectStore.delete(key);
        for (const [key, value] of entries) if (previous.get(key) !== value) objectStore.put(value, key);
      } catch (error) {
        objectStore.transaction.abort();
        throw error;
      }
      await promisifyRequest(objectStore.transaction);
      return entries;
    });
  }

  /** Deletes every entry without reading any, so that it also works on a store with an unreadable value. */
  async clearEntries() {
    return this.#withObjectStore("readwrite", (objectStore) => {
      objectStore.clear();
      return promisifyRequest(objectStore.transaction);
    });
  }
}
