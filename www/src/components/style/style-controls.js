// The controls for a scatter plot's style. The Style panel and the Export dialog both show them.
import { html } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { live } from "lit-html/directives/live.js";
import {
  getColumnStyle,
  getOwnEntry,
  getPointOpacity,
  MAX_TITLE_LENGTH,
  OPTION_RANGES,
} from "../../lib/style-options.js";
import { createColorScale, hasOrderedPalette } from "../../render/color-scale.js";
import { OUTLINE_DESCRIPTIONS } from "../../render/scatter/outlines.js";
import { renderCheckbox, renderOptions, renderSegmentedControl } from "../controls/inputs.js";
import { withInputValue } from "../dom.js";
import { renderColorMenu } from "../plots/legend.js";
import { AXIS_NAMES } from "../plots/plot-content.js";
import { renderGroupEditor } from "./group-editor.js";

/**
 * @typedef {import("eigenlens").Space} Space
 * @typedef {import("../../model/fit-result.js").FitResult} FitResult
 * @typedef {import("../../store/index.js").Store} Store
 * @typedef {import("../controls/inputs.js").Choice} Choice
 * @typedef {import("../context.js").UiContext} UiContext
 */

const NONE_CHOICE = { id: "", label: "None" };
const PALETTE_CHOICES = /** @type {const} */ ([
  { id: "distinct", label: "Distinct" },
  { id: "ordered", label: "Ordered" },
]);
const OUTLINE_CHOICES = [
  NONE_CHOICE,
  ...Object.entries(OUTLINE_DESCRIPTIONS).map(([id, { label }]) => ({ id, label })),
];
const SLIDER_STEP = 0.05;
const ROW_LABEL_CHOICES = [
  { id: "", label: "On small tables" },
  { id: "all", label: "Wherever they fit" },
  { id: "selected", label: "Selected rows" },
  { id: "none", label: "None" },
];

/** @param {string} label @param {Choice[]} choices @param {string} selectedId @param {(id: string) => void} onSelect */
export const renderLabeledMenu = (label, choices, selectedId, onSelect) =>
  html`<label>${label}<select @change=${withInputValue(onSelect)}>${renderOptions(choices, selectedId)}</select></label>`;

/**
 * The id "" stands for null.
 * @param {Store} store
 * @param {FitResult} result
 * @param {string} label
 * @param {"shapeColumn" | "outline" | "rowLabels"} field
 * @param {Choice[]} choices
 */
const renderStateMenu = (store, { state }, label, field, choices) =>
  renderLabeledMenu(label, choices, state[field] ?? "", (id) => store.updateState({ [field]: id || null }));

/** @param {Store} store @param {FitResult} result @param {string} sourceId The id of a figure source. */
export function renderTitleInput({ style }, { state }, sourceId) {
  const title = getOwnEntry(state.titles, sourceId) ?? "";
  return html`<label>Title<input type="text" placeholder="None" maxlength=${MAX_TITLE_LENGTH} .value=${live(title)} @input=${withInputValue((text) => style.setTitle(sourceId, text, "drag"))} /></label>`;
}

/** Renders the palette and the groups of a categorical color column, or the scale of a numeric one. @param {UiContext} context @param {FitResult} result */
function renderColorOptions({ store, plotStyle }, result) {
  const { groups, ramp, isDistortion } = plotStyle.value.colorScale;
  const column = result.colorValues;
  if (!column || isDistortion) return null;
  if (ramp) {
    /** @param {boolean} isChecked */
    const setLogarithmic = (isChecked) => store.style.setColorScale(column.name, isChecked ? "log" : undefined);
    const isDisabled = ramp.max <= 0;
    const label = isDisabled ? "Log scale (needs values above 0)" : "Log scale";
    return html`<div class="toggles">${renderCheckbox(label, ramp.isLogarithmic, setLogarithmic, { isDisabled })}</div>`;
  }
  const isOrdered = hasOrderedPalette(column, getColumnStyle(result.state.columnStyles, column.name));
  const paletteControl = renderSegmentedControl("Palette", PALETTE_CHOICES, isOrdered ? "ordered" : "distinct", (id) =>
    store.style.setColorScale(column.name, id),
  );
  return html`<div class="field"><span aria-hidden="true">Palette</span>${paletteControl}</div>
    ${renderGroupEditor(store, result, { columnName: column.name, groups, hasColors: true })}`;
}

/** @param {UiContext} context @param {FitResult} result */
function renderShapeControls({ store, theme }, result) {
  const { state, table, shapeValues: column, colorValues } = result;
  const labelColumns = table.summary.columns.filter(({ role }) => role === "label");
  const choices = [NONE_CHOICE, ...labelColumns.map(({ name }) => ({ id: name, label: name }))];
  const menu = renderStateMenu(store, result, "Shape", "shapeColumn", choices);
  const columnStyle = getColumnStyle(state.columnStyles, column?.name);
  const renderEditor = () => {
    if (!column?.levels || column.name === colorValues?.name) return null;
    // It lists every level that could have a color, since the order applies to the colors too.
    const { groups } = createColorScale(column, false, theme.peek(), columnStyle);
    return renderGroupEditor(store, result, { columnName: column.name, groups, hasColors: false });
  };
  return html`${menu}${guard([column, columnStyle, colorValues?.name], renderEditor)}`;
}

/** @param {Store} store @param {string} label @param {"pointScale" | "pointOpacity"} field @param {number} value */
function renderPercentSlider({ style }, label, field, value) {
  const { min, max } = OPTION_RANGES[field];
  const valueText = `${Math.round(100 * value)} %`;
  /** @param {string} text */
  const setValue = (text) => style.updateAppearance({ [field]: Number(text) }, "drag");
  return html`<label>${label}<input type="range" min=${min} max=${max} step=${SLIDER_STEP} aria-valuetext=${valueText} .value=${live(String(value))} @input=${withInputValue(setValue)} /><span aria-hidden="true">${valueText}</span></label>`;
}

/** @param {Store} store @param {FitResult} result @param {Space | undefined} space */
function renderToggles(store, { state, colorValues }, space) {
  /** @param {string} label @param {"showsGrid" | "showsGroupNames"} field */
  const renderToggle = (label, field, isDisabled = false) =>
    renderCheckbox(
      label,
      state.appearance[field],
      (isChecked) => store.style.updateAppearance({ [field]: isChecked }),
      { isDisabled },
    );
  /** @param {boolean} showDensity */
  const setShowDensity = (showDensity) => store.updateState({ showDensity });
  return html`<div class="toggles">
    ${renderToggle("Group names", "showsGroupNames", !colorValues?.levels)}${renderToggle("Grid", "showsGrid")}
    ${space ? renderCheckbox("Shade by density", state.showDensity, setShowDensity) : null}
  </div>`;
}

/** @param {Store} store @param {FitResult} result @param {Space | undefined} space */
function renderActions(store, result, space) {
  const { style } = store;
  const flippableAxes = space === "projection" ? (result.snapshot.scene?.projection.axes ?? []) : [];
  const flipButtons = flippableAxes.map(
    (_, axisIndex) =>
      html`<button class="chip" @click=${() => store.flipAxis(axisIndex)}>Flip ${AXIS_NAMES[axisIndex]}</button>`,
  );
  const canUndo = style.canUndoReset.value;
  return html`<div class="chips">${flipButtons}<button class="chip reset-style" ?disabled=${style.isDefault.value && !canUndo} @click=${canUndo ? style.undoReset : style.reset}>${canUndo ? "Undo reset" : "Reset"}</button></div>`;
}

/**
 * Renders the children of a `.style-controls` element.
 * @param {UiContext} context
 * @param {FitResult} result
 * @param {Space | undefined} space Undefined for a plot other than the two main ones, which has no outlines, row names
 *   or density.
 */
export function renderStyleControls(context, result, space) {
  const { store } = context;
  const { appearance, showDensity } = result.state;
  const mainPlotMenus = space && [
    renderStateMenu(store, result, "Outlines", "outline", OUTLINE_CHOICES),
    renderStateMenu(store, result, "Row names", "rowLabels", ROW_LABEL_CHOICES),
  ];
  return html`${renderColorMenu(context)}${renderColorOptions(context, result)}
    <hr />
    ${renderShapeControls(context, result)}
    ${renderPercentSlider(store, "Point size", "pointScale", appearance.pointScale)}
    ${renderPercentSlider(store, "Opacity", "pointOpacity", getPointOpacity(appearance, space && showDensity))}
    <hr />
    ${mainPlotMenus}${renderToggles(store, result, space)}${renderActions(store, result, space)}`;
}
