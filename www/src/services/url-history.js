// Synchronizes the address bar and the view, in both directions.
import { effect } from "@preact/signals-core";
import { getStep, lessonUsesUpload } from "../model/lesson.js";
import { createLessonFields, formatHash } from "../model/lesson-link.js";
import { formatView, parseView, takeField } from "../model/link-codec.js";
import { INITIAL_STATE } from "../model/state.js";
import { removePrivateFields } from "../model/view-state.js";
import { createHistoryWriter, readCurrentEntry } from "./history-writer.js";
import { openLink } from "./link-opener.js";

/** @typedef {import("../model/fit-result.js").FitResult} FitResult */

/**
 * @param {import("../model/view-state.js").ViewState} view
 * @param {FitResult} result
 * @returns {import("./history-writer.js").EntryFields}
 */
function createEntryFields(view, { lessonPosition, snapshot }) {
  const fullView = formatView(view);
  const publicOptionNames = snapshot.params.filter((param) => !param.private).map(({ name }) => name);
  const publicView = formatView(removePrivateFields(view, publicOptionNames));
  if (!lessonPosition) return { hash: formatHash(null, publicView), view: fullView, lessonText: null };
  const lessonFields = createLessonFields(lessonPosition);
  // The next page of the same site in this tab can read every address, through `navigation.entries()`.
  const lessonText = lessonUsesUpload(lessonPosition.lesson) ? takeField(lessonFields, "text") : null;
  const isImpliedByStep = !lessonText && fullView === formatView(parseView(getStep(lessonPosition).view));
  return { hash: formatHash(lessonFields, isImpliedByStep ? "" : publicView), view: fullView, lessonText };
}

/**
 * Back and Forward move between data sets, methods and lesson steps, and skip all other changes.
 * @param {FitResult} result
 */
const getNavigationKey = ({ state, lessonPosition }) =>
  `${state.dataId} ${state.method} ${state.compareBy} ${lessonPosition?.lesson.title} ${lessonPosition?.stepIndex}`;

/**
 * @param {import("../store/index.js").Store} store
 * @param {import("./persistence/tab.js").Tab} tab
 * @param {string} [embeddedView] The view of a saved web page. It is already open, and stays if there is no link.
 */
export function startUrlHistory(store, tab, embeddedView) {
  const writer = createHistoryWriter(store, tab);
  /** True until the view of the address bar is on screen. */
  let isNavigating = true;
  let previous = { navigationKey: "", state: INITIAL_STATE, isPlaying: false };

  /** @param {string} [fallbackView] */
  function openCurrentEntry(fallbackView) {
    isNavigating = true;
    writer.setPushPending(false);
    const entry = readCurrentEntry();
    writer.writeEntry(entry);
    openLink(store, { hash: location.hash, entry, embeddedView: fallbackView });
  }

  function recordView() {
    const view = store.currentView.value;
    const result = store.result.value;
    const isPlaying = store.playback.isPlaying.value;
    if (!view || !result) return;
    const hasNewState = view.state !== previous.state;
    if (isPlaying && previous.isPlaying && !hasNewState) return;
    const navigationKey = getNavigationKey(result);
    const needsNewEntry = !isNavigating && navigationKey !== previous.navigationKey;
    const isImmediate =
      needsNewEntry || (hasNewState && result.changeKind !== "drag") || isPlaying !== previous.isPlaying;
    isNavigating = false;
    previous = { navigationKey, state: view.state, isPlaying };
    if (needsNewEntry) writer.setPushPending(true);
    if (isImmediate) writer.writeEntry(createEntryFields(view, result));
    else writer.writeEntryDebounced(() => createEntryFields(view, result));
  }

  for (const view of [history.state?.drawing, history.state?.typedTable])
    if (view) store.rememberAuthoredState(parseView(view).state);
  addEventListener("popstate", () => openCurrentEntry());
  if (embeddedView === undefined || location.hash !== "") openCurrentEntry(embeddedView);
  effect(recordView);
  // Every entry holds the user's drawing and typed table, also while other data is open. A lesson replaces neither.
  effect(() => {
    if (!store.lessons.position.value) store.rememberAuthoredState(store.state.value);
  });
}
