// The import view's control for each read option. One that the user has not set shows what was inferred.
import { html } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { AUTO_CHOICE } from "../../model/read-options.js";
import { renderCheckbox, renderOptions } from "../controls/inputs.js";
import { withInputValue } from "../dom.js";

/**
 * @typedef {import("eigenlens").Param} Param
 * @typedef {import("eigenlens").Options[string]} OptionValue
 */

/** A comma can be part of a list's item, as a decimal mark. */
const LIST_SEPARATOR = ";";

/** @param {OptionValue} value */
const formatValue = (value) => [value ?? []].flat().join(`${LIST_SEPARATOR} `);

/** @param {string | undefined} resolvedText */
const formatGuess = (resolvedText) => (resolvedText ? `Guess: ${resolvedText}` : "Guess");

/** Returns undefined for an empty field. @param {Param["control"]["kind"]} kind @param {string} text */
function parseInput(kind, text) {
  const items = text.split(LIST_SEPARATOR).flatMap((item) => item.trim() || []);
  if (items.length === 0) return undefined;
  if (kind === "texts") return items;
  return kind === "integer" ? Number(text) : text.replace(/\s/g, "").replaceAll("–", "-");
}

/**
 * @param {Param} param
 * @param {OptionValue} userValue
 * @param {OptionValue} resolvedValue
 * @param {(value: OptionValue) => void} onChange
 */
function renderOptionInput({ control, label, value, default: defaultValue }, userValue, resolvedValue, onChange) {
  if (control.kind === "toggle") return renderCheckbox(label, String(userValue ?? value) === "true", onChange);
  const isGuessed = userValue === undefined;
  if (control.kind === "choice") {
    const resolvedChoice = control.choices.find(({ id }) => isGuessed && id === String(resolvedValue));
    const guess = { id: AUTO_CHOICE, label: formatGuess(resolvedChoice?.label) };
    const choices = [guess, ...control.choices.filter(({ id }) => id !== defaultValue)];
    return html`<label><span>${label}</span><select aria-label=${label} class=${isGuessed ? "guessed" : ""} @change=${withInputValue(onChange)}>${renderOptions(choices, String(userValue ?? AUTO_CHOICE))}</select></label>`;
  }
  const handleChange = withInputValue((text) => onChange(parseInput(control.kind, text)));
  const placeholder = formatGuess(isGuessed ? formatValue(resolvedValue) : "");
  return html`<label><span>${label}</span><input type=${control.kind === "integer" ? "number" : "text"} min="0" spellcheck="false" placeholder=${placeholder} .value=${formatValue(userValue)} @change=${handleChange} /></label>`;
}

/**
 * @param {import("../../store/index.js").Store} store
 * @param {import("../../lib/fit-types.js").GridDescription} description
 */
export function renderOptionControls({ importView }, { params, resolvedOptions }) {
  const options = importView.options.value;
  /** @param {Param} param */
  const renderControl = (param) => {
    /** @param {OptionValue} value */
    const setValue = (value) => importView.changeOptions({ [param.name]: value });
    const input = renderOptionInput(param, options[param.name], resolvedOptions[param.name], setValue);
    return html`<div data-name=${param.name} title=${param.help}>${input}</div>`;
  };
  const shownParams = params.filter(({ shown }) => shown);
  return repeat(shownParams, ({ name }) => name, renderControl);
}
