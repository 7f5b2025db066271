// Writes the browser's history entries, and retries the writes that it refuses.
import { DRAWING_DATA_ID } from "../model/drawing.js";
import { formatView } from "../model/link-codec.js";
import { pinFirstReader } from "../model/stored-readings.js";
import { TYPED_DATA_ID } from "../model/typed-table.js";
import { DEFAULT_VIEWPORT } from "../model/viewport.js";

/**
 * @typedef {object} EntryFields These names are a stored format.
 * @property {string} [hash]
 * @property {string} [view] The view of `hash` in link format, with the private fields that `hash` omits.
 * @property {string | null} [lessonText] The link's `text` field, if `hash` omits it.
 */

/** Browsers throttle history updates, which a dragged slider or camera would make on every frame. */
const DEBOUNCE_MS = 200;
const RETRY_DELAY_MS = 1000;
/** An entry without a version is from a page that stored no readings. */
const ENTRY_VERSION = 2;

/** Returns the fields of the current history entry, upgraded. @returns {EntryFields} */
export function readCurrentEntry() {
  // An address that was typed or edited has no entry with private fields.
  if (history.state?.hash !== location.hash) return {};
  const { view, version } = history.state;
  return view && !version ? { ...history.state, view: pinFirstReader(view) } : history.state;
}

/** @param {import("../store/index.js").Store} store @param {import("./persistence/tab.js").Tab} tab */
export function createHistoryWriter(store, tab) {
  /** Of the next debounced or retried write. @type {number | undefined} */
  let timer;
  let isPushPending = false;

  /**
   * Adds the tab's key and the user's drawing and typed table, so that a reload restores them from any entry. If the
   * browser refuses, by throwing or silently, the write is retried until a newer one replaces it.
   * @param {EntryFields} fields
   */
  function writeEntry({ hash, view, lessonText }) {
    clearTimeout(timer);
    const [drawing, typedTable] = [DRAWING_DATA_ID, TYPED_DATA_ID]
      .map(store.getRememberedState)
      .map((state) => state && formatView({ state, viewport: DEFAULT_VIEWPORT }));
    const entry = { hash, view, lessonText, tab, drawing, typedTable, version: ENTRY_VERSION };
    const isWritten = () => JSON.stringify(entry) === JSON.stringify(history.state);
    try {
      if (!isWritten()) history[isPushPending ? "pushState" : "replaceState"](entry, "", hash);
    } catch {
      // `isWritten` detects the failure.
    }
    store.storage.setTabKeySaved(history.state?.tab?.id === tab.id);
    if (isWritten()) isPushPending = false;
    else timer = window.setTimeout(() => writeEntry(entry), RETRY_DELAY_MS);
  }

  return {
    writeEntry,
    /** @param {() => EntryFields} createFields */
    writeEntryDebounced(createFields) {
      clearTimeout(timer);
      timer = window.setTimeout(() => writeEntry(createFields()), DEBOUNCE_MS);
    },
    /**
     * @param {boolean} shouldPush Whether the next successful write adds an entry, instead of replacing the current
     *   one.
     */
    setPushPending(shouldPush) {
      isPushPending = shouldPush;
    },
  };
}
