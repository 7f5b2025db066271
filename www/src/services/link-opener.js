// Opens the link in the address bar.
import { batch } from "@preact/signals-core";
import { getStep } from "../model/lesson.js";
import { LINK_VERSION, parseView } from "../model/link-codec.js";
import { isUploadId } from "../model/state.js";
import { INITIAL_VIEW, inheritPrivateFields } from "../model/view-state.js";
import { DEFAULT_VIEWPORT } from "../model/viewport.js";
import { resolveLessonPosition } from "./lesson-resolver.js";

/**
 * @typedef {import("../store/index.js").Store} Store
 * @typedef {import("../model/lesson.js").LessonPosition} LessonPosition
 *
 * @typedef {object} LinkSource
 * @property {string} hash
 * @property {import("./history-writer.js").EntryFields} entry What the history holds for `hash`.
 * @property {string} [embeddedView] Given while a saved web page loads.
 */

/**
 * Returns the view whose private fields a link to `dataId` inherits, if there is one.
 * @param {Store} store
 * @param {string} dataId
 * @param {LessonPosition | null} position
 * @param {string | undefined} embeddedView
 */
function findSourceView(store, dataId, position, embeddedView) {
  store.rememberUploadState(store.state.peek());
  const rememberedState = isUploadId(dataId) ? store.getRememberedState(dataId) : undefined;
  const stepView = position && parseView(getStep(position).view);
  const openPosition = store.lessons.position.peek();
  const isStepOpen = position?.lesson === openPosition?.lesson && position?.stepIndex === openPosition?.stepIndex;
  const candidates = [
    isStepOpen ? null : stepView,
    embeddedView === undefined ? null : parseView(embeddedView),
    rememberedState && { state: rememberedState, viewport: DEFAULT_VIEWPORT },
    stepView,
  ];
  return candidates.find((view) => view?.state.dataId === dataId);
}

/** @param {Store} store @param {LinkSource} link @throws {Error} If its version is newer or its lesson is invalid. */
function applyLink(store, { hash, entry, embeddedView }) {
  const fields = new URLSearchParams(hash.slice(1));
  if (entry.lessonText) fields.set("text", entry.lessonText);
  // The page always writes `v`, so a link without it was typed.
  if (!fields.has("v")) fields.set("v", String(LINK_VERSION));
  if (Number(fields.get("v")) > LINK_VERSION) throw new Error("This link is from a newer Eigenlens than this one.");
  const position = resolveLessonPosition(store, fields, entry.view !== undefined);
  const { invalidFields, ...view } = parseView(entry.view ?? fields);
  const sourceView = entry.view ? undefined : findSourceView(store, view.state.dataId, position, embeddedView);
  store.lessons.clearPosition();
  if (position) store.lessons.goToStep(position.lesson, position.stepIndex);
  if (!position || fields.has("data")) store.openView(sourceView ? inheritPrivateFields(view, sourceView) : view);
  if (invalidFields.length > 0)
    store.errors.append(`This link is damaged, so it was opened without: ${invalidFields.join(", ")}.`);
}

/** Opens `link`, or the initial view with an error message. @param {Store} store @param {LinkSource} link */
export function openLink(store, link) {
  batch(() => {
    try {
      applyLink(store, link);
    } catch (error) {
      store.lessons.clearPosition();
      store.openView(INITIAL_VIEW);
      store.errors.show(/** @type {Error} */ (error).message);
    }
  });
}
