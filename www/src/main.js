// The page's entry point: creates the store, starts the services and mounts the components.
import { effect } from "@preact/signals-core";
import { mountApp, mountStatusBar } from "./components/app.js";
import { validateLesson } from "./model/lesson.js";
import { startComparison } from "./services/comparison.js";
import { startFileInput } from "./services/file-input.js";
import { startFitController } from "./services/fit-controller.js";
import { createImportService } from "./services/import-view.js";
import { startLessonFiles } from "./services/lesson-files.js";
import { createPersistence } from "./services/persistence/index.js";
import { createTab, findResumedTab, markTabOpen } from "./services/persistence/tab.js";
import { startPlayback } from "./services/playback.js";
import { startPresentationMode } from "./services/presentation-mode.js";
import { createProjectFiles } from "./services/project-files.js";
import { startUndoShortcut } from "./services/undo-shortcut.js";
import { createUploadTracker } from "./services/upload-tracker.js";
import { startUrlHistory } from "./services/url-history.js";
import { createStore } from "./store/index.js";
import { WorkerClient } from "./worker/client.js";
import { decompressCore, supportsSimd } from "./worker/wasm-loader.js";

/** @param {string} selector */
const getElement = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** @param {boolean} isBusy */
const setAriaBusy = (isBusy) => getElement("main").setAttribute("aria-busy", String(isBusy));

/**
 * Loads the embedded project and this tab's stored files, then opens the link, which may refer to either.
 * @param {import("./services/context.js").Context} context
 * @param {import("./services/persistence/tab.js").Tab} tab
 * @param {boolean} isResumedTab
 */
async function openFirstView({ store, services }, tab, isResumedTab) {
  const [loadResult] = await Promise.allSettled([services.projects.loadEmbeddedProject()]);
  const embeddedProject = loadResult.status === "fulfilled" ? loadResult.value : null;
  if (embeddedProject) store.openProject(embeddedProject);
  store.tasks.setStage("restoring");
  markTabOpen(tab);
  const restoreError = isResumedTab ? await services.persistence.restoreTab() : "";
  store.tasks.setStage(null);
  startUrlHistory(store, tab, embeddedProject?.view);
  services.persistence.start(embeddedProject);
  // Opening a view clears the error message, so these come last.
  store.errors.append(restoreError);
  if (loadResult.status === "rejected") store.errors.append(loadResult.reason.message);
}

/** @param {unknown} error */
async function describeStartupError(error) {
  return (await supportsSimd())
    ? `Eigenlens could not start (${error}). Reload the page, or download it again.`
    : "This browser cannot run Eigenlens, which needs WebAssembly with SIMD. Use a current Chrome, Edge, Firefox or Safari.";
}

async function main() {
  const resumedTab = findResumedTab();
  const tab = resumedTab ?? createTab();
  const store = createStore({ builtInLessons: LESSONS.map(validateLesson), tabId: tab.id });
  const client = new WorkerClient();
  const uploadTracker = createUploadTracker(store);
  const coreBytes = decompressCore(/** @type {HTMLTemplateElement} */ (getElement("#core")).content.textContent);
  const compiledCore = coreBytes.then((bytes) => WebAssembly.compile(bytes));
  const lessonFiles = startLessonFiles(store);
  const services = {
    ...startFileInput(store, compiledCore, lessonFiles),
    lessonFiles,
    callWorker: client.call,
    importView: createImportService(store, uploadTracker),
    persistence: createPersistence(store, tab),
    playback: startPlayback(store),
    projects: createProjectFiles(store),
  };
  const context = { store, services };
  startPresentationMode(store);
  startUndoShortcut(store);
  mountStatusBar(context);
  try {
    const [core] = await Promise.all([
      compiledCore,
      // A canvas is not redrawn when a font arrives, so the font must load first. If it fails, a fallback is used.
      document.fonts.load("1rem Inter").catch(() => {}),
      openFirstView(context, tab, resumedTab !== null),
      // Mounting blocks the main thread, so it comes after decompression and overlaps with compilation.
      coreBytes.finally(() => mountApp(context)),
    ]);
    startFitController(store, { client, core, playback: services.playback, uploadTracker });
    services.importView.start(core);
    startComparison(store, core);
    effect(() => setAriaBusy(store.tasks.isBusy.value));
  } catch (error) {
    store.errors.showStartupError(await describeStartupError(error));
    setAriaBusy(false);
  }
}

main();
