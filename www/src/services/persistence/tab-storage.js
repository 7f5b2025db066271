// This tab's encrypted records: what a reload restores, and what no other page can read.
import { validateProject } from "../../model/project.js";
import {
  getMarkerKey,
  getTabKey,
  listTabRecords,
  pruneEntries,
  toManifest,
  upgradeStoredManifest,
} from "../../model/storage-records.js";
import { decryptBlob, encryptBlob } from "./cipher.js";
import { createRandomId, listOpenTabIds } from "./tab.js";

/**
 * @typedef {import("../../model/storage-records.js").Entries} Entries
 * @typedef {import("../../model/storage-records.js").TabRecord} TabRecord
 * @typedef {import("../../model/project.js").Project} Project
 * @typedef {{ kind: TabRecord["kind"], key: string, at: number, project: Project }} DecryptedRecord
 */

/** Thrown instead of writing, if the storage was cleared while a record was being encrypted. */
export class StorageClearedError extends Error {}

export class TabStorage {
  #database;
  #tab;
  #markerKey;
  /** The `generation` of this tab's marker when it was last read or written. @type {string | undefined} */
  #generation;

  /** @param {import("./database.js").Database} database @param {import("./tab.js").Tab} tab */
  constructor(database, tab) {
    this.#database = database;
    this.#tab = tab;
    this.#markerKey = getMarkerKey(tab.id);
  }

  /** @param {"view" | "lesson" | "file"} kind @param {string} id */
  getKey(kind, id) {
    return getTabKey(this.#tab.id, kind, id);
  }

  /** Returns true once after each time that the storage was cleared, by any tab. @param {Entries} entries */
  acknowledgeClearing(entries) {
    const wasCleared = this.#wasCleared(entries);
    this.#generation = entries.get(this.#markerKey)?.generation;
    return wasCleared;
  }

  /**
   * Runs `modify` and prunes, in one transaction. If the quota is exceeded, it retries without closed tabs' uploads.
   * @param {(entries: Entries) => void} modify
   */
  async updateAndPrune(modify) {
    const openTabIds = await listOpenTabIds(this.#tab);
    /** @param {number} [maxClosedViewCount] */
    const commit = (maxClosedViewCount) =>
      this.#database.updateEntries((entries) => {
        modify(entries);
        pruneEntries(entries, { openTabIds, now: Date.now(), maxClosedViewCount });
      });
    return commit().catch((error) => (error?.name === "QuotaExceededError" ? commit(0) : Promise.reject(error)));
  }

  /**
   * Encrypts `records` and those of their files that are not stored yet, and writes them in one transaction.
   * @param {DecryptedRecord[]} records
   * @param {(entries: Entries) => void} [modify] Further changes for the same transaction.
   * @throws {StorageClearedError}
   */
  async writeRecords(records, modify) {
    // The marker is written first, so that a clearing during a long encryption is detected.
    const storedEntries = await (this.#generation === undefined
      ? this.#database.updateEntries((entries) => this.#updateMarker(entries))
      : this.#database.readEntries());
    this.#generation ??= storedEntries.get(this.#markerKey).generation;
    if (this.#wasCleared(storedEntries)) throw new StorageClearedError();
    /** @type {Map<string, Blob>} */
    const encryptedFiles = new Map();
    /** @type {TabRecord[]} */
    const encryptedRecords = [];
    for (const record of records) {
      for (const { id, content } of record.project.files) {
        const key = this.getKey("file", id);
        if (encryptedFiles.has(key)) continue;
        encryptedFiles.set(key, storedEntries.get(key) ?? (await encryptBlob(content, this.#tab.key, key)));
      }
      encryptedRecords.push(await this.#encryptRecord(record));
    }
    return this.updateAndPrune((entries) => {
      if (this.#wasCleared(entries)) throw new StorageClearedError();
      this.#updateMarker(entries);
      for (const record of encryptedRecords) entries.set(record.key, record);
      for (const [key, ciphertext] of encryptedFiles) if (!entries.has(key)) entries.set(key, ciphertext);
      modify?.(entries);
    });
  }

  /**
   * Decrypts this tab's records, oldest first. A file that is missing or damaged is omitted from its record.
   * @param {Entries} entries
   * @returns {Promise<{ records: DecryptedRecord[], damagedKeys: string[] }>}
   */
  async readRecords(entries) {
    /** Null for a key whose value failed to decrypt. @type {Map<string, Blob | null>} */
    const plaintexts = new Map();
    /** @param {string} key @param {Blob | undefined} ciphertext */
    const decryptOnce = async (key, ciphertext) => {
      if (ciphertext && !plaintexts.has(key))
        plaintexts.set(key, await decryptBlob(ciphertext, this.#tab.key, key).catch(() => null));
      return plaintexts.get(key);
    };
    const records = [];
    for (const { kind, key, tabId, at, ciphertext } of listTabRecords(entries).reverse()) {
      const plaintext = tabId === this.#tab.id && (await decryptOnce(key, ciphertext));
      if (!plaintext) continue;
      const manifest = upgradeStoredManifest(JSON.parse(await plaintext.text()));
      const files = [];
      for (const file of manifest.files) {
        const fileKey = this.getKey("file", file.id);
        const content = await decryptOnce(fileKey, entries.get(fileKey));
        if (content) files.push({ ...file, content });
      }
      records.push({ kind, key, at, project: validateProject({ ...manifest, files }) });
    }
    return { records, damagedKeys: [...plaintexts.keys()].filter((key) => !plaintexts.get(key)) };
  }

  /** @param {DecryptedRecord} record @returns {Promise<TabRecord>} */
  async #encryptRecord({ project, ...fields }) {
    const manifest = new Blob([JSON.stringify(toManifest(project))]);
    return {
      ...fields,
      tabId: this.#tab.id,
      fileKeys: project.files.map(({ id }) => this.getKey("file", id)),
      ciphertext: await encryptBlob(manifest, this.#tab.key, fields.key),
    };
  }

  /** @param {Entries} entries */
  #wasCleared(entries) {
    return this.#generation !== undefined && entries.get(this.#markerKey)?.generation !== this.#generation;
  }

  /** @param {Entries} entries */
  #updateMarker(entries) {
    const newMarker = { tabId: this.#tab.id, generation: createRandomId() };
    entries.set(this.#markerKey, { ...newMarker, ...entries.get(this.#markerKey), at: Date.now() });
  }
}
