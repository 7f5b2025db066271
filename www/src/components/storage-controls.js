// What the browser stores: the offer to restore it, each upload's status, and the choice to keep it.
import { html } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { formatList, truncateText } from "../lib/format.js";
import { getLessonViews } from "../model/lesson.js";
import { formatView } from "../model/link-codec.js";
import { getUploadIds } from "../model/state.js";
import { getOwnerIds, isLegacyRecord, MAX_VIEW_COUNT } from "../model/storage-records.js";
import { getEventInput } from "./dom.js";

/** @typedef {import("../services/context.js").Context} Context */

const FORGET_HELP = "Delete every file and lesson that this browser stores, for all tabs";
const KEEP_HELP = "Stores an unencrypted copy, which other pages from the same disk or site can read";
const LEGACY_FILES_WARNING =
  "Other pages can read these copies until you restore or forget them. Restored files last until this tab closes, unless you keep them.";

/**
 * The checkbox follows the storage, so it reverts if the change fails.
 * @param {string} label
 * @param {() => boolean} isChecked
 * @param {(isChecked: boolean) => Promise<void>} onChange
 */
function renderKeepCheckbox(label, isChecked, onChange) {
  /** @param {Event} event */
  const applyChange = async (event) => {
    const checkbox = getEventInput(event);
    await onChange(checkbox.checked);
    checkbox.checked = isChecked();
  };
  return html`<label class="keep" title=${KEEP_HELP}><input type="checkbox" .checked=${live(isChecked())} @change=${applyChange} /> ${label}</label>`;
}

/** @param {Context} context */
function confirmAndForget({ store, services }) {
  const titles = store.storage.listUnopenedLessonTitles().map((title) => `“${title}”`);
  if (titles.length === 0 || confirm(`This also deletes these stored lessons: ${titles.join(", ")}.`))
    services.persistence.forgetAll();
}

/** Returns the view on screen in link format, if there is one. @param {Context["store"]} store */
function listCurrentViews(store) {
  const view = store.currentView.peek();
  return view ? [formatView(view)] : [];
}

/** @param {Context} context @param {string[]} uploadIds Those of the current view, with the table first. */
function renderSaveStatus(context, uploadIds) {
  const { store, services } = context;
  const { getSaveStatus, isUploadKept, isTabKeySaved } = store.storage;
  const statuses = uploadIds.map(getSaveStatus);
  const forgetButton = html`<button class="link" title=${FORGET_HELP} @click=${() => confirmAndForget(context)}>Forget all</button>`;
  if (isUploadKept(uploadIds[0]))
    return html`This browser keeps an unencrypted copy, which other pages from this disk or site can read. ${forgetButton}`;
  if (statuses.every((status) => status === "embedded")) return null;
  if (statuses.includes("suspended"))
    return html`A reload would lose it. <button class="link" @click=${() => services.persistence.resumeSaving(listCurrentViews(store))}>Save a copy for this tab</button>`;
  if (!isTabKeySaved.value) return "A reload would lose it.";
  if (statuses.includes("pending") || statuses.includes("evicted")) return "Saving an encrypted copy for this tab…";
  const hasEvictedUpload = store.uploads.all.value.some(
    ({ id, companion }) => !companion && getSaveStatus(id) === "evicted",
  );
  const limitText = hasEvictedUpload ? `, but only your ${MAX_VIEW_COUNT} most recent files` : "";
  return html`A reload restores it from an encrypted copy${limitText}. ${forgetButton}`;
}

/** Renders `description`, followed by how the view's uploads are stored if it has any. @param {Context} context @param {string} description */
export function renderUploadStorage(context, description) {
  const { store, services } = context;
  const uploadIds = getUploadIds(store.state.value);
  const [ownerId] = uploadIds;
  const result = store.result.value;
  const isOnScreen = uploadIds.length > 0 && result !== null && getUploadIds(result.state)[0] === ownerId;
  const isKept = () => store.storage.isUploadKept(ownerId);
  /** @param {boolean} shouldKeep */
  const setKept = (shouldKeep) =>
    shouldKeep
      ? services.persistence.keepUploads(listCurrentViews(store))
      : services.persistence.stopKeepingUploads([ownerId]);
  return html`<p>${description} ${isOnScreen ? renderSaveStatus(context, uploadIds) : null}</p>
    ${isOnScreen ? renderKeepCheckbox("Keep after this tab closes", isKept, setKept) : null}`;
}

/** Renders nothing for a saved lesson without uploads. @param {Context} context @param {import("../model/lesson.js").Lesson} lesson */
export function renderLessonStorage({ store, services: { persistence } }, lesson) {
  const ownerIds = getOwnerIds(lesson);
  const isKept = () => ownerIds.every(store.storage.isUploadKept);
  /** @param {boolean} shouldKeep */
  const setKept = (shouldKeep) =>
    shouldKeep ? persistence.keepUploads(getLessonViews(lesson)) : persistence.stopKeepingUploads(ownerIds);
  const canKeep = ownerIds.length > 0 && ownerIds.every(store.uploads.find);
  let warning = "";
  if (store.storage.isLessonForgotten(lesson))
    warning = "Its stored copy was forgotten, so a reload loses this lesson.";
  else if (!isKept()) warning = `Closing this tab loses this lesson, unless you save ${canKeep ? "or keep " : ""}it.`;
  return html`${warning && html`<p><span class="note">${warning}</span></p>`}
    ${canKeep ? renderKeepCheckbox("Keep the lesson and its data, unencrypted", isKept, setKept) : null}`;
}

/** @param {Context} context */
export function renderRestoreOffer({ store, services: { persistence } }) {
  const records = store.storage.offeredRecords.value;
  const names = records.flatMap(({ lessons, files }) =>
    lessons.length > 0 ? lessons.map(({ title }) => `“${title}”`) : files.slice(0, 1).map(({ name }) => name),
  );
  if (names.length === 0 || store.presentation.isActive.value) return null;
  const nameList = formatList([...new Set(names)].map((name) => truncateText(name, 40)));
  const hasLegacyFiles = records.some((record) => isLegacyRecord(record) && record.files.length > 0);
  return html`<div class="offer" role="status"><span>This browser kept ${nameList} from before. ${hasLegacyFiles ? LEGACY_FILES_WARNING : ""}</span>
    <button class="button" @click=${persistence.restoreOffered}>Restore</button><button class="button quiet" title=${FORGET_HELP} @click=${persistence.forgetAll}>Forget</button><button aria-label="Not now" @click=${store.storage.dismissOffer}>×</button></div>`;
}
