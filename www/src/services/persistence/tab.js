// This tab's id and encryption key. They are stored only in `history.state`, which survives a reload and which,
// unlike sessionStorage, the next page of the same origin in this tab cannot read.
import { KEY_LENGTH } from "./cipher.js";

/** @typedef {{ id: string, key: number[] }} Tab */

const LOCK_PREFIX = "eigenlens tab ";

export const createRandomId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** @returns {Tab} */
export const createTab = () => ({ id: createRandomId(), key: [...crypto.getRandomValues(new Uint8Array(KEY_LENGTH))] });

/** Returns null unless this document was reloaded, duplicated or returned to. @returns {Tab | null} */
export function findResumedTab() {
  const tab = history.state?.tab;
  return typeof tab?.id === "string" && tab.key?.length === KEY_LENGTH ? tab : null;
}

/**
 * Holds a Web Lock until this document is unloaded. It is shared, because a duplicated tab has the same id.
 * @param {Tab} tab
 */
export function markTabOpen({ id }) {
  navigator.locks?.request(LOCK_PREFIX + id, { mode: "shared" }, () => new Promise(() => {})).catch(() => {});
}

/** Without Web Locks, which need a secure context, only `tab` is known to be open. @param {Tab} tab */
export async function listOpenTabIds(tab) {
  const snapshot = await navigator.locks?.query().catch(() => undefined);
  const names = (snapshot?.held ?? []).map(({ name = "" }) => name).filter((name) => name.startsWith(LOCK_PREFIX));
  return new Set([tab.id, ...names.map((name) => name.slice(LOCK_PREFIX.length))]);
}
