// The layout of the browser's storage and its pruning policy, as functions of its entries. See docs/projects.md.
import { getLessonViews } from "./lesson.js";
import { parseView } from "./link-codec.js";
import { getUploadIds, UPLOAD_ID_PREFIX } from "./state.js";
import { upgradeManifest } from "./stored-readings.js";

/**
 * @typedef {Map<string, any>} Entries
 * @typedef {import("./lesson.js").Lesson} Lesson
 * @typedef {import("./project.js").Project} Project
 * @typedef {Omit<Project, "files"> & { files: Omit<import("./upload.js").Upload, "content">[], version?: number }} Manifest
 *
 * @typedef {Manifest & { key: string, at: number }} PlainRecord Unencrypted. Its files are stored
 *   under their ids. A legacy record, which was written without the user's consent, has no `version`.
 *
 * @typedef {object} TabRecord An encrypted manifest: of one upload's last view, or of one lesson.
 * @property {"view" | "lesson"} kind
 * @property {string} key
 * @property {string} tabId
 * @property {number} at When it was written, in milliseconds since the epoch.
 * @property {string[]} fileKeys
 * @property {Blob} ciphertext
 *
 * @typedef {{ tabId: string, at: number, generation: string }} TabMarker Written with every record of a tab. A tab
 *   whose marker is missing, or has another `generation`, knows that the storage was cleared.
 */

/** Version 2 has no readings. Its encrypted manifests have no `version`. */
const STORAGE_VERSION = 3;
/** The limit on view records: for each open tab, and for all closed tabs together. */
export const MAX_VIEW_COUNT = 8;
const DAY_MS = 24 * 60 * 60 * 1000;
/** A tab that is not open may still be resumed: through Back, session restore or Reopen closed tab. */
const CLOSED_TAB_VIEW_TTL_MS = 7 * DAY_MS;
const CLOSED_TAB_LESSON_FILE_TTL_MS = 30 * DAY_MS;

const PLAIN_PREFIX = "record ";
const TAB_PREFIX = "tab ";

/** @param {string} name An upload's id, or "lessons" and a random id. */
export const getPlainKey = (name) => PLAIN_PREFIX + name;
/** @param {string} tabId */
export const getMarkerKey = (tabId) => TAB_PREFIX + tabId;
/** @param {string} tabId @param {"view" | "lesson" | "file"} kind @param {string} id */
export const getTabKey = (tabId, kind, id) => `${getMarkerKey(tabId)} ${kind} ${id}`;

/**
 * Returns the id under which `view` is stored: that of its first upload.
 * @param {string} view
 * @returns {string | undefined}
 */
export const getOwnerId = (view) => getUploadIds(parseView(view).state)[0];

/** @param {Lesson} lesson */
export const getOwnerIds = (lesson) => [...new Set(getLessonViews(lesson).flatMap((view) => getOwnerId(view) ?? []))];

/** @param {Project} project @returns {Manifest} */
export const toManifest = ({ files, ...fields }) => ({
  ...fields,
  files: files.map(({ content, ...file }) => file),
  version: STORAGE_VERSION,
});

/** Gives a manifest of any earlier version the current fields, and keeps its `version`. @param {any} manifest */
export const upgradeStoredManifest = (manifest) =>
  manifest.version >= STORAGE_VERSION ? manifest : upgradeManifest(manifest);

/** @param {{ at: number }} a @param {{ at: number }} b */
const compareNewestFirst = (a, b) => b.at - a.at;

/** Newest first, and upgraded. @param {Entries} entries @returns {PlainRecord[]} */
export const listPlainRecords = (entries) =>
  [...entries]
    .filter(([key, value]) => key.startsWith(PLAIN_PREFIX) && [value?.files, value?.lessons].every(Array.isArray))
    .map(([, record]) => upgradeStoredManifest(record))
    .sort(compareNewestFirst);

/** Newest first. @param {Entries} entries @returns {TabRecord[]} */
export const listTabRecords = (entries) =>
  [...entries]
    .filter(([key, value]) => key.startsWith(TAB_PREFIX) && Array.isArray(value?.fileKeys))
    .map(([, record]) => record)
    .sort(compareNewestFirst);

/** @param {PlainRecord} record */
export const isLegacyRecord = (record) => record.version === undefined;

/** True if the user chose to keep `record`, and this page can read it. @param {PlainRecord | undefined} record */
export const isKeptRecord = (record) => record?.version === 2 || record?.version === STORAGE_VERSION;

/** True if the user chose to keep upload `id` after the tab closes. @param {Entries} entries @param {string} id */
export const isKept = (entries, id) => isKeptRecord(entries.get(getPlainKey(id)));

/** True if all data of `lesson` is built in or kept. @param {Entries} entries @param {Lesson} lesson */
export const canKeepLesson = (entries, lesson) => getOwnerIds(lesson).every((id) => isKept(entries, id));

/** @param {Entries} entries @param {string} lessonJson */
export const findKeptLesson = (entries, lessonJson) =>
  listPlainRecords(entries).find((record) => isKeptRecord(record) && JSON.stringify(record.lessons[0]) === lessonJson);

/** False for a legacy record whose file failed to save. @param {Entries} entries @param {PlainRecord} record */
export const isRestorable = (entries, { lessons, files }) => lessons.length > 0 || entries.has(files[0]?.id);

/** @param {Entries} entries @param {string} key @param {Project} project @param {number} at */
export function setPlainRecord(entries, key, project, at) {
  entries.set(key, { ...toManifest(project), key, at });
  for (const { id, content } of project.files) if (!entries.has(id)) entries.set(id, content);
}

/**
 * Deletes expired view records, and the files that no record refers to. It never deletes a lesson or a kept upload.
 * @param {Entries} entries
 * @param {object} options
 * @param {Set<string>} options.openTabIds
 * @param {number} options.now
 * @param {number} [options.maxClosedViewCount] The limit on view records for all closed tabs together.
 */
export function pruneEntries(entries, { openTabIds, now, maxClosedViewCount = MAX_VIEW_COUNT }) {
  /** @type {Set<string>} */
  const retainedKeys = new Set();
  /** By tab id, and under "" for all closed tabs. @type {Map<string, number>} */
  const viewCounts = new Map();
  for (const { kind, key, tabId, at, fileKeys } of listTabRecords(entries)) {
    const isOpen = openTabIds.has(tabId);
    const idleMs = isOpen ? 0 : now - (entries.get(getMarkerKey(tabId))?.at ?? at);
    if (kind === "view") {
      const group = isOpen ? tabId : "";
      const viewCount = viewCounts.get(group) ?? 0;
      if (idleMs > CLOSED_TAB_VIEW_TTL_MS || viewCount >= (isOpen ? MAX_VIEW_COUNT : maxClosedViewCount)) continue;
      viewCounts.set(group, viewCount + 1);
    }
    retainedKeys.add(key).add(getMarkerKey(tabId));
    if (idleMs <= CLOSED_TAB_LESSON_FILE_TTL_MS) for (const fileKey of fileKeys) retainedKeys.add(fileKey);
  }
  for (const tabId of openTabIds) retainedKeys.add(getMarkerKey(tabId));
  for (const record of listPlainRecords(entries)) {
    if (isLegacyRecord(record) && !isRestorable(entries, record)) entries.delete(record.key);
    else for (const { id } of record.files) retainedKeys.add(id);
  }
  for (const key of entries.keys()) {
    if ((key.startsWith(TAB_PREFIX) || key.startsWith(UPLOAD_ID_PREFIX)) && !retainedKeys.has(key)) entries.delete(key);
  }
}
