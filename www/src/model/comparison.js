// Which fits a comparison runs: several methods, or one method over a parameter's range.
import { group, range } from "d3";
import { formatList, truncateText } from "../lib/format.js";
import { filterKeys } from "../lib/objects.js";

/**
 * @typedef {import("./fit-result.js").FitResult} FitResult
 * @typedef {import("./state.js").State} State
 * @typedef {{ title: string, method: string, options: State["options"], axes: number[], usesDefaults?: boolean }} ComparisonJob
 * @typedef {{ snapshot?: import("eigenlens").Snapshot, error?: string, seconds?: number }} ComparisonOutcome
 * @typedef {ComparisonJob & ComparisonOutcome} ComparisonPanel
 */

export const MAX_PANEL_COUNT = 9;
const MAX_OMITTED_TEXT_LENGTH = 80;
const SWEEP_VALUE_COUNT = 6;
const SWEEP_MIN_INTEGER = 2;
const SWEEP_MAX_INTEGER = 100;

/**
 * Returns the ids of at most `MAX_PANEL_COUNT` methods to compare, of which there is at least one if any applies.
 * @param {import("eigenlens").MethodInfo[]} methods
 * @param {string[] | null} checkedIds If it is null, or none of them applies, the shortlisted methods are compared.
 */
export function resolveMethodIds(methods, checkedIds) {
  const available = methods.filter(({ unavailable }) => !unavailable);
  const checked = available.filter(({ id }) => checkedIds?.includes(id));
  const shortlist = available.filter(({ shortlisted }) => shortlisted);
  const selected = [checked, shortlist].find(({ length }) => length > 0) ?? available.slice(0, 1);
  return selected.slice(0, MAX_PANEL_COUNT).map(({ id }) => id);
}

/**
 * Says which of `checkedIds` are not compared, or returns "" if all are.
 * @param {import("eigenlens").MethodInfo[]} methods
 * @param {string[] | null} checkedIds
 */
export function describeOmittedMethods(methods, checkedIds) {
  const comparedIds = resolveMethodIds(methods, checkedIds);
  const omittedIds = [...new Set(checkedIds)].filter((id) => !comparedIds.includes(id));
  const methodsByReason = group(
    omittedIds.map((id) => methods.find((method) => method.id === id) ?? { name: id }),
    (method) => {
      if (!("id" in method)) return "Unknown";
      return method.unavailable ? "Not for this data" : `Over the limit of ${MAX_PANEL_COUNT}`;
    },
  );
  const sentences = [...methodsByReason].map(
    ([reason, omitted]) =>
      `${reason}: ${truncateText(formatList(omitted.map(({ name }) => name)), MAX_OMITTED_TEXT_LENGTH)}.`,
  );
  return sentences.join(" ");
}

/**
 * Every method gets the preprocessing of `result` and the same `dims`, whatever its own defaults are: 2, or the number
 * of plotted axes if the user set `dims`.
 * @param {FitResult} result
 * @param {string[]} methodIds
 * @returns {ComparisonJob[]}
 */
function createMethodJobs({ methods, snapshot, state }, methodIds) {
  const preprocessingParams = snapshot.params.filter(
    ({ name, preparation }) => preparation && (name in state.options || name === "scaling"),
  );
  const dims = ("dims" in state.options && snapshot.scene?.projection.axes.length) || 2;
  const options = { ...Object.fromEntries(preprocessingParams.map(({ name, value }) => [name, value])), dims };
  return methods
    .filter(({ id }) => methodIds.includes(id))
    .map(({ id, name }) => ({ title: name, method: id, options, axes: [], usesDefaults: true }));
}

/** Returns the method's parameters that have a range to sweep. @param {FitResult} result */
export const listSweepableParams = ({ snapshot }) =>
  snapshot.params.filter(
    ({ name, shown, refits, preparation, control }) =>
      shown && refits && !preparation && name !== "dims" && ["integer", "number", "choice"].includes(control.kind),
  );

/**
 * Returns `SWEEP_VALUE_COUNT` values from `min` to `max`.
 * @param {number} min
 * @param {number} max
 * @param {boolean} isGeometric
 */
const createSequence = (min, max, isGeometric) =>
  range(SWEEP_VALUE_COUNT).map((index) => {
    const fraction = index / (SWEEP_VALUE_COUNT - 1);
    return isGeometric ? min * (max / min) ** fraction : min + (max - min) * fraction;
  });

/** @param {Extract<import("eigenlens").Control, { min: number }>} control */
function listSweepNumbers(control) {
  const { min, max } = control;
  if (control.kind === "number")
    return createSequence(min, max, control.logarithmic).map((value) => Number(value.toPrecision(2)));
  // An integer that starts at 0 is a seed, whose range is practically unbounded.
  if (min === 0) return range(1, SWEEP_VALUE_COUNT + 1);
  return createSequence(Math.min(SWEEP_MIN_INTEGER, max), Math.min(SWEEP_MAX_INTEGER, max), min > 0).map(Math.round);
}

/** @param {import("eigenlens").Control} control @returns {{ id: string | number, label: string }[]} */
function listSweepValues(control) {
  if (control.kind === "choice") return control.choices.slice(0, MAX_PANEL_COUNT);
  if (control.kind !== "integer" && control.kind !== "number") return [];
  return [...new Set(listSweepNumbers(control))].map((value) => ({ id: value, label: String(value) }));
}

/**
 * Returns a sweep of the parameter `result.state.compareBy` if there is one, or else a job for each of `methodIds`.
 * @param {FitResult} result
 * @param {string[]} methodIds
 * @returns {ComparisonJob[]}
 */
export function createComparisonJobs(result, methodIds) {
  const { method, state } = result;
  const param = listSweepableParams(result).find(({ name }) => name === state.compareBy);
  if (!param) return createMethodJobs(result, methodIds);
  return listSweepValues(param.control).map(({ id, label }) => ({
    title: `${param.label}: ${label}`,
    method,
    options: { ...state.options, [param.name]: id },
    axes: state.axes,
  }));
}

/**
 * Leaves the comparison for the fit of `panel`, without the options that are at its method's defaults.
 * @param {State} state
 * @param {ComparisonPanel} panel
 * @returns {State}
 */
export function openPanel(state, { method, options, axes, snapshot }) {
  const defaults = new Map(snapshot?.params.map((param) => [param.name, param.default]));
  const changedOptions = filterKeys(options, (name) => options[name] !== defaults.get(name));
  return { ...state, method, options: changedOptions, compareBy: null, axes, section: null, overlays: {} };
}
