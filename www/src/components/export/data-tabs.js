// The Export dialog's tabs for tables, for the methods paragraph and the script, and for project files.
import { effect, signal } from "@preact/signals-core";
import { html } from "lit-html";
import { formatCount, formatList } from "../../lib/format.js";
import { createZip } from "../../lib/zip.js";
import { PROJECT_EXTENSION, packProject } from "../../model/project-format.js";
import { renderCopyButton } from "../controls/inputs.js";
import { getFileStem } from "./save-button.js";

/**
 * @typedef {import("eigenlens").ExportCapabilities} ExportCapabilities
 * @typedef {import("../../model/fit-result.js").FitResult} FitResult
 * @typedef {import("../context.js").UiContext} UiContext
 * @typedef {import("./save-button.js").FileSaver} FileSaver
 */

/** @type {{ kind: import("eigenlens").ExportKind, label: string, description: string }[]} */
const RESULT_TABLES = [
  {
    kind: "coordinates",
    label: "Coordinates",
    description: "Every row's coordinates, with its name and labels. Projected new rows follow, and are marked.",
  },
  { kind: "loadings", label: "Loadings", description: "The weight of each column in each axis." },
  { kind: "spectrum", label: "Spectrum", description: "The eigenvalues that were computed, with their shares." },
  {
    kind: "reconstructions",
    label: "Reconstructions",
    description: "Every row reconstructed from the components in use, with the scaling undone.",
  },
  { kind: "selection", label: "Selected rows", description: "All their columns, and their coordinates." },
];

/** @param {unknown} button @param {unknown} description */
const renderAction = (button, description) => html`${button}<p>${description}</p>`;

/** Returns a signal of what the current fit can export. It is null until the worker responds. @param {UiContext} context */
function createCapabilitiesLoader({ store, services, isExportOpen }) {
  const capabilities = signal(/** @type {ExportCapabilities | null} */ (null));
  effect(() => {
    const result = isExportOpen.value ? store.result.value : null;
    if (!result?.snapshot.scene) {
      capabilities.value = null;
      return;
    }
    if (store.tasks.isBusy.value) return;
    services.callWorker("getExportCapabilities", store.getDataName(result)).then(
      (response) => {
        capabilities.value = response;
      },
      // The next result repeats the request.
      () => {},
    );
  });
  return capabilities;
}

/** @param {UiContext} context @param {FileSaver} saver @param {ExportCapabilities | null} capabilities */
function renderTablesTab({ store, services }, saver, capabilities) {
  const { activeRows } = store.selection;
  const actions = RESULT_TABLES.map(({ kind, label, description }) => {
    /** @param {FitResult} result */
    const createFile = ({ snapshot: { scene } }) =>
      services.callWorker("exportTable", {
        kind,
        axes: scene?.projection.axes.map(({ index }) => index) ?? [],
        alignment: scene?.alignment ?? [],
        selectedRows: [...(activeRows.peek() ?? [])],
      });
    const isSelection = kind === "selection";
    const isAvailable = capabilities && (isSelection ? activeRows.value?.size : capabilities.tables.includes(kind));
    const unavailableReason = isSelection ? "Select some rows first." : "This method has none.";
    const button = saver.renderButton({ label, suffix: `-${kind}.csv`, createFile, isDisabled: !isAvailable });
    return renderAction(button, isAvailable || !capabilities ? description : unavailableReason);
  });
  return html`<div class="export-actions">${actions}</div>`;
}

/** @param {ExportCapabilities | null} capabilities */
function describeScript(capabilities) {
  if (capabilities && !capabilities.hasScript) return "None of scikit-learn, SciPy and umap-learn has this method.";
  const zipText = capabilities?.cleanedTableName ? " It comes in a zip, with the cleaned table that it reads." : "";
  return `Does the same in scikit-learn, SciPy or umap-learn.${zipText}`;
}

/** @param {UiContext} context @param {FileSaver} saver @param {ExportCapabilities | null} capabilities @param {FitResult} result */
function renderMethodsTab({ store, services: { callWorker } }, saver, capabilities, result) {
  const { paragraph = result.snapshot.error ?? "", hasScript = false, cleanedTableName = null } = capabilities ?? {};
  const paragraphButton = saver.renderButton({
    label: "Paragraph",
    suffix: "-methods.txt",
    isDisabled: !capabilities,
    async createFile(finalResult) {
      const finalCapabilities = await callWorker("getExportCapabilities", store.getDataName(finalResult));
      return new Blob([finalCapabilities.paragraph, "\n"], { type: "text/plain" });
    },
  });
  const scriptButton = saver.renderButton({
    label: "Python script",
    suffix: cleanedTableName ? "-script.zip" : ".py",
    isDisabled: !hasScript,
    async createFile(finalResult) {
      const scriptText = await callWorker("exportScript", store.getDataName(finalResult));
      const script = new Blob([scriptText], { type: "text/x-python" });
      if (!cleanedTableName) return script;
      const table = await callWorker("exportTable", { kind: "cleaned", axes: [], alignment: [], selectedRows: [] });
      return createZip({ [`${getFileStem(store, finalResult)}.py`]: script, [cleanedTableName]: table });
    },
  });
  const copyButton = renderCopyButton("Copy it instead", () => paragraph);
  return html`<blockquote tabindex="0">${paragraph}</blockquote><div class="export-actions">
    ${renderAction(paragraphButton, copyButton)}
    ${renderAction(scriptButton, describeScript(capabilities))}</div>`;
}

/** @param {UiContext} context @param {FileSaver} saver */
function renderProjectTab({ store, services }, saver) {
  const { files, lessons } = store.getCurrentProject();
  const contents = ["this view", ...files.map(({ name }) => `the whole of ${name}`)];
  if (lessons.length > 0) contents.push(formatCount(lessons.length, "lesson"));
  const projectButton = saver.renderButton({
    label: "Save project",
    suffix: PROJECT_EXTENSION,
    createFile: () => packProject(store.getCurrentProject()),
  });
  const htmlButton = saver.renderButton({
    label: "Save as web page",
    suffix: ".html",
    createFile: () => services.projects.exportHtml(store.getCurrentProject()),
  });
  return html`<div class="export-actions">
    ${renderAction(projectButton, "One file to open here again, by Open or by dropping it on the page.")}
    ${renderAction(htmlButton, "Eigenlens itself with the project inside. It opens in any browser, with no network.")}
  </div><p>Both hold ${formatList(contents)}.</p>`;
}

/** Returns each tab's render function, by tab id. @param {UiContext} context @param {FileSaver} saver */
export function createDataTabs(context, saver) {
  const capabilities = createCapabilitiesLoader(context);
  return {
    tables: () => renderTablesTab(context, saver, capabilities.value),
    methods: (/** @type {FitResult} */ result) => renderMethodsTab(context, saver, capabilities.value, result),
    project: () => renderProjectTab(context, saver),
  };
}
