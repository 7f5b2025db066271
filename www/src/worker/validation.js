// Finds the options that the core rejected, from the parameters that it declared.
import { DECIMAL_NUMBER } from "../lib/cell-text.js";

/**
 * The core resolves a rejected value to the default, so a value was accepted if `param.value` equals it.
 * @param {import("eigenlens").Param} param
 * @param {import("eigenlens").Value} input
 */
function isAccepted({ control, value }, input) {
  if (control.kind === "columns") return JSON.stringify([input].flat()) === JSON.stringify(value);
  if (Array.isArray(input)) return false;
  if (control.kind !== "integer" && control.kind !== "number") return String(input) === String(value);
  const number = DECIMAL_NUMBER.test(String(input)) ? Number(input) : Number.NaN;
  return number === value || (control.kind === "integer" && Number.isInteger(number) && number > control.max);
}

/**
 * Returns the names in `options` that are undeclared or have an invalid value.
 * @param {import("eigenlens").Options} options
 * @param {import("eigenlens").Param[]} params As resolved for `options`.
 */
export function findRejectedOptions(options, params) {
  // The method declares nothing if preprocessing failed or the method is unavailable. Its options may still be valid.
  const isComplete = params.some(({ preparation }) => !preparation);
  return Object.keys(options).filter((name) => {
    const input = options[name];
    const param = params.find((candidate) => candidate.name === name);
    if (!param) return isComplete;
    // Typed indices stay in their text box, next to the core's error message.
    if (param.control.kind === "indices") return false;
    // Links hold only strings. A number was entered in a control, where it stays next to the core's error message.
    return input != null && typeof input !== "number" && !isAccepted(param, input);
  });
}
