// How each upload was read. Stored work records this, so that a later reader cannot change its tables.
import { haveEqualEntries } from "../lib/objects.js";
import { DATA_OPTION_PREFIX, parseView } from "./link-codec.js";
import { isUploadId } from "./state.js";

/**
 * @typedef {import("./upload.js").Upload} Upload
 * @typedef {import("./upload.js").StoredReading} StoredReading
 */

/** The read option that selects the rows, the columns and the names of the reader before readings were stored. */
const FIRST_READER_FIELD = `${DATA_OPTION_PREFIX}reader=1`;

/** @param {Upload | undefined} upload @param {StoredReading["dataOptions"]} dataOptions */
export const findReading = (upload, dataOptions) =>
  upload?.readings.find((stored) => haveEqualEntries(stored.dataOptions, dataOptions))?.reading;

/**
 * The first reading under each set of options is kept. Returns `upload` itself if none of `readings` is new.
 * @param {Upload} upload
 * @param {StoredReading[]} readings
 */
export function addReadings(upload, readings) {
  const newReadings = readings.filter(({ dataOptions }) => !findReading(upload, dataOptions));
  return newReadings.length > 0 ? { ...upload, readings: [...upload.readings, ...newReadings] } : upload;
}

/** Returns `upload` with only the readings that `states` use. @param {Upload} upload @param {import("./state.js").State[]} states */
export function selectUsedReadings(upload, states) {
  /** @param {StoredReading} stored */
  const isUsed = (stored) =>
    states.some(({ dataId, dataOptions }) => dataId === upload.id && haveEqualEntries(dataOptions, stored.dataOptions));
  return { ...upload, readings: upload.readings.filter(isUsed) };
}

/** @param {any} value */
const isObject = (value) => typeof value === "object" && value !== null;

/** @param {any} stored */
export const isValidReading = ({ dataOptions, reading }) =>
  [dataOptions, reading?.options, reading?.roles].every(isObject) && typeof reading.checksum === "string";

/** Upgrades a view that was stored without a reading. @param {string} view In link format. */
export const pinFirstReader = (view) =>
  isUploadId(parseView(view).state.dataId) ? `${view}&${FIRST_READER_FIELD}` : view;

/**
 * Upgrades a manifest that was written without readings. A malformed view is left for `validateProject` to reject.
 * @param {any} manifest
 */
export function upgradeManifest(manifest) {
  /** @param {any} holder A manifest or a step. */
  const upgradeView = (holder) =>
    typeof holder?.view === "string" ? { ...holder, view: pinFirstReader(holder.view) } : holder;
  /** @param {any} lesson */
  const upgradeLesson = (lesson) =>
    Array.isArray(lesson?.steps) ? { ...lesson, steps: lesson.steps.map(upgradeView) } : lesson;
  return {
    ...upgradeView(manifest),
    lessons: manifest.lessons.map(upgradeLesson),
    files: manifest.files.map((/** @type {any} */ file) => ({ ...file, readings: [] })),
  };
}
