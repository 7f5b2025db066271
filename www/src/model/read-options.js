// Changes of an upload's read options.
import { findChangedKeys, withEntry } from "../lib/objects.js";

/**
 * @typedef {import("./state.js").OptionValues} OptionValues
 * @typedef {import("eigenlens").Options} OptionChanges Null or undefined restores an option's default.
 */

/** The choice of a read option that leaves it to inference. */
export const AUTO_CHOICE = "auto";

const REGION_OPTIONS = ["skip", "header", "lines", "columns"];

/** By option: the options that refer to positions, and so lose their meaning when it changes. */
const DEPENDENT_OPTIONS = new Map([
  ["sheet", ["table", ...REGION_OPTIONS]],
  ["table", REGION_OPTIONS],
  ["separator", ["columns"]],
]);

/** @param {OptionValues} options @param {OptionChanges} changes @returns {OptionValues} */
export function mergeReadOptions(options, changes) {
  const changedNames = findChangedKeys(options, { ...options, ...changes });
  const resets = changedNames.flatMap((name) => DEPENDENT_OPTIONS.get(name) ?? []).map((name) => [name, null]);
  let merged = options;
  for (const [name, value] of Object.entries({ ...Object.fromEntries(resets), ...changes }))
    merged = withEntry(merged, name, value === AUTO_CHOICE || value === "" ? undefined : (value ?? undefined));
  return merged;
}

/** Links hold "true" where the core returns `true`. @param {OptionChanges} options */
export const isTransposed = ({ transpose }) => String(transpose) === "true";
