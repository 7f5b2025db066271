// A number box with a slider.
import { scaleLinear, scaleLog } from "d3";
import { html } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { formatPercentageInput, parsePercentageInput } from "../../lib/percentage.js";
import { getEventInput } from "../dom.js";

/**
 * @typedef {Extract<import("eigenlens").Control, { min: number }>} NumberControl
 * @typedef {(value: number | undefined, changeKind?: "drag") => void} NumberHandler Undefined restores the default.
 */

const SLIDER_STEP_COUNT = 400;
/** An integer with a larger maximum gets a logarithmic slider. */
const MAX_LINEAR_INTEGER = 100;
/** An integer with a larger maximum, such as a seed, gets no slider. */
const MAX_SLIDER_INTEGER = 1e6;
/** @type {Record<string, number>} */
const SIGN_BY_KEY = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

/** @param {string} label @param {NumberControl} control @param {number} value @param {NumberHandler} onChange */
function renderSlider(label, control, value, onChange) {
  const { min, max } = control;
  const isInteger = control.kind === "integer";
  const stepCount = isInteger && max <= MAX_LINEAR_INTEGER ? max - min : SLIDER_STEP_COUNT;
  const isLogarithmic = isInteger ? max > MAX_LINEAR_INTEGER && min > 0 : control.logarithmic;
  const scale = (isLogarithmic ? scaleLog() : scaleLinear()).domain([min, max]).range([0, stepCount]).clamp(true);
  /** @param {number} nextValue */
  const dragTo = (nextValue) => onChange(Math.max(min, Math.min(max, nextValue)), "drag");
  /** @param {Event} event */
  const handleInput = (event) => {
    const roundedValue = Number(scale.invert(getEventInput(event).valueAsNumber).toPrecision(3));
    dragTo(isInteger ? Math.round(roundedValue) : roundedValue);
  };
  /** Many positions of a logarithmic slider round to one integer, so keys step by value. @param {KeyboardEvent} event */
  const handleKeyDown = (event) => {
    const sign = SIGN_BY_KEY[event.key];
    if (!sign || !isInteger) return;
    event.preventDefault();
    dragTo(value + sign * Math.ceil(value / 100));
  };
  return html`<input type="range" aria-label="${label} slider" aria-valuetext=${value} min="0" max=${stepCount} ?disabled=${min === max} .value=${live(String(Math.round(scale(value))))} @input=${handleInput} @keydown=${handleKeyDown} />`;
}

/**
 * Shows the fraction `value` as a percentage. A number box would not take the percent sign.
 * @param {string} label
 * @param {NumberControl} control
 * @param {number} value
 * @param {NumberHandler} onChange
 * @param {(message: string) => void} onError Called with text that is no percentage within the control's range.
 */
export function renderPercentageInput(label, control, value, onChange, onError) {
  /** @param {Event} event */
  const handleChange = (event) => {
    const input = getEventInput(event);
    const text = input.value.trim();
    const fraction = parsePercentageInput(text, control);
    input.value = formatPercentageInput(fraction ?? value);
    if (fraction !== undefined || text === "") return onChange(fraction);
    const [minText, maxText] = [control.min, control.max].map(formatPercentageInput);
    onError(`“${label}” must be from ${minText} to ${maxText}, not “${text}”.`);
  };
  return html`<input type="text" class="number" inputmode="decimal" aria-label=${label} .value=${formatPercentageInput(value)} @change=${handleChange} />${renderSlider(label, control, value, onChange)}`;
}

/** @param {string} label @param {NumberControl} control @param {number} value @param {NumberHandler} onChange */
export function renderNumberInput(label, control, value, onChange) {
  const isInteger = control.kind === "integer";
  const hasSlider = !isInteger || control.max <= MAX_SLIDER_INTEGER;
  /** @param {Event} event */
  const handleChange = (event) => {
    const input = getEventInput(event);
    onChange(input.value === "" ? undefined : input.valueAsNumber);
  };
  return html`<input type="number" class=${hasSlider ? "" : "stepper"} aria-label=${label} step=${isInteger ? 1 : "any"} min=${isInteger ? control.min : 0} .value=${String(value)} @change=${handleChange} />${hasSlider ? renderSlider(label, control, value, onChange) : null}`;
}
