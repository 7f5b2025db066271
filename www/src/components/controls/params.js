// Renders a control for each parameter that the core declares.
import { html } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { formatCount } from "../../lib/format.js";
import { withInputValue } from "../dom.js";
import { renderCheckbox, renderOptions, renderSegmentedControl } from "./inputs.js";
import { renderNumberInput, renderPercentageInput } from "./number-input.js";

/**
 * @typedef {import("eigenlens").Param} Param
 * @typedef {import("eigenlens").Value} Value
 * @typedef {(value: Value | undefined, changeKind?: "drag") => void} ValueHandler Undefined restores the default.
 */

/** Rendering more checkboxes would block the page. */
const MAX_CHECKBOX_COUNT = 500;
/** A choice within both limits is a segmented control, and any other is a menu. */
const MAX_SEGMENT_COUNT = 3;
const MAX_TOTAL_SEGMENT_LABEL_LENGTH = 22;

/**
 * At least one column stays selected.
 * @param {string} label
 * @param {string[]} columns
 * @param {Set<string>} selectedColumns
 * @param {ValueHandler} onChange
 */
function renderColumnPicker(label, columns, selectedColumns, onChange) {
  const checkboxes = columns.slice(0, MAX_CHECKBOX_COUNT).map((column) => {
    const isSelected = selectedColumns.has(column);
    const toggleColumn = () =>
      onChange(columns.filter((other) => (other === column ? !isSelected : selectedColumns.has(other))));
    return renderCheckbox(column, isSelected, toggleColumn, { isDisabled: isSelected && selectedColumns.size === 1 });
  });
  const omittedCount = columns.length - MAX_CHECKBOX_COUNT;
  return html`<div class="columns" role="group" aria-label=${label}>${checkboxes}${omittedCount > 0 ? `and ${formatCount(omittedCount, "more column")}` : ""}</div>`;
}

/** @param {string} label @param {import("eigenlens").Choice[]} choices @param {string} selectedId @param {ValueHandler} onChange */
function renderChoiceInput(label, choices, selectedId, onChange) {
  const totalLabelLength = choices.reduce((sum, choice) => sum + choice.label.length, 0);
  if (choices.length <= MAX_SEGMENT_COUNT && totalLabelLength <= MAX_TOTAL_SEGMENT_LABEL_LENGTH)
    return renderSegmentedControl(label, choices, selectedId, onChange);
  return html`<select aria-label=${label} @change=${withInputValue(onChange)}>${renderOptions(choices, selectedId)}</select>`;
}

/**
 * @param {Param} param
 * @param {Value | undefined} userValue The value in the state. It takes precedence over `param.value`, so that a late
 *   result never moves a slider back.
 * @param {ValueHandler} onChange
 * @param {(message: string) => void} onError
 */
function renderParamInput({ control, label, value, percentage }, userValue, onChange, onError) {
  const heading = html`<span class="name">${label}</span>`;
  const resetButton = html`<button class="reset" title="Back to the default" aria-label="Reset ${label}" ?hidden=${userValue === undefined} @click=${() => onChange(undefined)}>↺</button>`;
  switch (control.kind) {
    case "integer":
    case "number": {
      // A computed default can have more digits than the box has room for.
      const isRounded = userValue === undefined && control.kind === "number" && control.logarithmic;
      const resolvedNumber = Number(isRounded ? Number(value).toPrecision(3) : value);
      const number = typeof userValue === "number" ? userValue : resolvedNumber;
      const displayedNumber = control.kind === "integer" ? Math.min(number, control.max) : number;
      const input = percentage
        ? renderPercentageInput(label, control, number, onChange, onError)
        : renderNumberInput(label, control, displayedNumber, onChange);
      return html`${heading}${resetButton}${input}`;
    }
    case "toggle":
      return renderCheckbox(label, typeof userValue === "boolean" ? userValue : value === true, onChange);
    case "choice":
      return html`${heading}${renderChoiceInput(label, control.choices, /** @type {string} */ (value), onChange)}`;
    case "columns": {
      const selectedColumns = new Set(/** @type {string[]} */ ([userValue ?? value].flat()));
      return html`${heading}${resetButton}${renderColumnPicker(label, control.columns, selectedColumns, onChange)}`;
    }
    case "indices": {
      const onInput = withInputValue((text) => onChange(text.trim() || undefined));
      return html`${heading}${resetButton}<input type="text" aria-label=${label} placeholder="Random" .value=${String(userValue ?? "")} @change=${onInput} />`;
    }
    default:
      return null;
  }
}

/**
 * @param {import("../../store/index.js").Store} store
 * @param {Param[]} params
 * @param {import("../../model/reducers.js").OptionGroup} group The field of the state that holds their values.
 */
export function renderParamControls(store, params, group) {
  /** @param {Param} param */
  const renderControl = (param) => {
    /** @type {ValueHandler} */
    const setValue = (value, changeKind) => store.setParam(group, param, value, { siblingParams: params, changeKind });
    // Data and preprocessing parameters remain valid while the method changes.
    const isStale = group === "dataOptions" || param.preparation ? store.isDataStale : store.isResultStale;
    const input = renderParamInput(param, store.state.value[group][param.name], setValue, store.errors.show);
    return html`<div class="control" ?inert=${isStale.value} data-name=${param.name} title=${param.help}>${input}</div>`;
  };
  const visibleParams = params.filter((param) => param.shown && param.control.kind !== "points");
  return repeat(visibleParams, (param) => param.name, renderControl);
}
