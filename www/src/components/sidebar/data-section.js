// The sidebar's section for choosing a data set, and for reading and preprocessing it.
import { groups } from "d3";
import { html } from "lit-html";
import { isTransposed } from "../../model/read-options.js";
import { renderCheckbox, renderOptions, withSelectedFiles } from "../controls/inputs.js";
import { withInputValue } from "../dom.js";
import { renderUploadStorage } from "../storage-controls.js";
import { renderAdvancedParams, renderBasicParams } from "./param-sections.js";

/** @typedef {import("../../store/index.js").Store} Store */

const UPLOAD_GROUP = "Your files";
const EVICTED_UPLOAD_GROUP = "Your older files (a reload loses them)";
const UPLOAD_DESCRIPTION = "Your file stays on this computer, and out of the link.";
const OPEN_HELP =
  "Open a table, alone or with its metadata, or a project. A table may be CSV or other text, xlsx, xls, ods, ARFF, " +
  "JSON, JSON Lines, npy, npz or Parquet, also in a gz or zip file. You can also drop one on the page, or paste cells.";

/** The second files that can accompany a table. `field` is the field of the state that holds the upload's id. */
const COMPANION_INPUTS = /** @type {const} */ ([
  {
    field: "metadataId",
    label: "Add metadata",
    help: "A second file that describes these rows, matched by name or line by line.",
  },
  {
    field: "newRowsId",
    label: "Project new rows",
    help: "A second file with the same columns, drawn through the fit without changing it.",
  },
]);

/** @param {Store} store @param {(typeof COMPANION_INPUTS)[number]} input */
function renderCompanionInput({ state, uploads, updateState }, { field, label, help }) {
  const fileName = uploads.find(state.value[field])?.name;
  return html`<div class="row">
    <label class="button quiet" title=${help}>${fileName ?? `${label}…`}<input type="file" aria-label=${label} @change=${withSelectedFiles(([file]) => uploads.addCompanion(field, file))} /></label>
    <button aria-label="Remove ${fileName}" ?hidden=${!fileName} @click=${() => updateState({ [field]: null })}>×</button>
  </div>`;
}

/** @param {Store} store @param {import("eigenlens").Dataset[]} builtInDatasets */
function renderDataMenu(store, builtInDatasets) {
  const presentedDataIds = store.presentation.presentedDataIds.value;
  const uploadChoices = store.uploads.all.value
    .filter(({ id, companion }) => !companion && (presentedDataIds?.has(id) ?? true))
    .map(({ id, name }) => {
      const isEvicted = store.storage.getSaveStatus(id) === "evicted";
      return { id, label: name, group: isEvicted ? EVICTED_UPLOAD_GROUP : UPLOAD_GROUP };
    });
  const builtInChoices = builtInDatasets.map(({ id, name, group }) => ({ id, label: name, group }));
  const optionGroups = groups([...uploadChoices, ...builtInChoices], ({ group }) => group).map(
    ([group, choices]) => html`<optgroup label=${group}>${renderOptions(choices, store.state.value.dataId)}</optgroup>`,
  );
  return html`<select aria-label="Data set" @change=${withInputValue(store.selectData)}>${optionGroups}</select>`;
}

/**
 * Renders a generator's parameters, or the two read options that most files need. The import view has the others.
 * @param {Store} store
 * @param {import("../../model/fit-result.js").FitResult["table"]} table
 */
function renderDataParams(store, { params, reading }) {
  if (!reading) return renderBasicParams(store, params, "dataOptions");
  const sheetParams = params.filter(({ name }) => name === "sheet");
  const orientation = params.find(({ name, shown }) => name === "transpose" && shown);
  const isChecked = isTransposed({ ...reading.options, ...store.state.value.dataOptions });
  /** @param {boolean} value */
  const setTransposed = (value) => store.setOption("dataOptions", "transpose", value);
  return html`${renderBasicParams(store, sheetParams, "dataOptions")}
    ${orientation && html`<div class="control" ?inert=${store.isDataStale.value} data-name="transpose" title=${orientation.help}>${renderCheckbox(orientation.label, isChecked, setTransposed)}</div>`}`;
}

/** @param {import("../context.js").UiContext} context @param {import("../../model/fit-result.js").FitResult} result */
export function renderDataSection(context, { datasets, table, snapshot }) {
  const { store, services } = context;
  const { dataId } = store.state.value;
  const description = datasets.find(({ id }) => id === dataId)?.description ?? UPLOAD_DESCRIPTION;
  const preprocessingParams = snapshot.params.filter((param) => param.preparation);
  const companionInputs = COMPANION_INPUTS.map((input) => renderCompanionInput(store, input));
  return html`<section class="collapsible data">
    <h2>Data</h2>
    <div class="row">
      ${renderDataMenu(store, datasets)}
      <label class="button" title=${OPEN_HELP}>
        Open…<input type="file" multiple aria-label="Open a file" @change=${withSelectedFiles(services.openFiles)} />
      </label>
    </div>
    ${renderUploadStorage(context, description)}
    ${renderDataParams(store, table)}
    ${renderBasicParams(store, preprocessingParams, "options")}
    ${renderAdvancedParams(store, preprocessingParams, "options", { title: "Prepare and add to it", extraContent: companionInputs })}
  </section>`;
}
