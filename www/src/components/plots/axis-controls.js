// The controls that choose a plot's number of dimensions and the column or component on each axis.
import { range } from "d3";
import { html } from "lit-html";
import { renderLazyOptions, renderSegmentedControl } from "../controls/inputs.js";
import { withInputValue } from "../dom.js";
import { AXIS_NAMES, SPACE_TITLES } from "./plot-content.js";

/**
 * @typedef {import("eigenlens").Plot} Plot
 * @typedef {import("eigenlens").Space} Space
 * @typedef {import("../../model/fit-result.js").FitResult} FitResult
 */

/** The menus list this many components even if fewer are fitted. Selecting one of those refits with more. */
const MIN_LISTED_COMPONENT_COUNT = 10;

/** @param {FitResult} result @param {Space} space @param {Plot} plot */
function listAxisChoices({ snapshot }, space, plot) {
  const choices = plot.choices.map(({ index, title }) => ({ id: index, label: title }));
  const dimsControl = snapshot.params.find(({ name }) => name === "dims")?.control;
  if (space === "input" || dimsControl?.kind !== "integer") return choices;
  const unfittedIndices = range(choices.length, Math.min(dimsControl.max, MIN_LISTED_COMPONENT_COUNT));
  return [...choices, ...unfittedIndices.map((index) => ({ id: index, label: `Component ${index + 1}` }))];
}

/**
 * @param {import("../context.js").UiContext} context
 * @param {FitResult} result
 * @param {Space} space
 * @param {Plot} plot
 */
export function renderAxisControls({ store, showsAllMenuOptions }, result, space, plot) {
  const choices = listAxisChoices(result, space, plot);
  const plottedIds = plot.axes.map(({ index }) => index);

  /** @param {number} dims */
  const selectDims = (dims) => {
    const unplottedIds = choices.map(({ id }) => id).filter((id) => !plottedIds.includes(id));
    store.selectAxes(space, [...plottedIds, ...unplottedIds].slice(0, dims));
  };
  const dimsValues = space === "input" && choices.length > 1 ? [2, 3] : [1, 2, 3];
  const dimsChoices = dimsValues.map((dims) => ({ id: dims, label: `${dims}D`, isDisabled: dims > choices.length }));

  /** If `id` is on another axis, the two axes are swapped. @param {number} axisIndex @param {number} id */
  const selectAxis = (axisIndex, id) => {
    const swappedIds = plottedIds.map((otherId) => (otherId === id ? plottedIds[axisIndex] : otherId));
    store.selectAxes(space, swappedIds.with(axisIndex, id));
  };
  const showAllOptions = () => {
    showsAllMenuOptions.value = true;
  };
  const menus = plottedIds.map(
    (selectedId, axisIndex) =>
      html`<select aria-label="${SPACE_TITLES[space]} ${AXIS_NAMES[axisIndex]} axis" @focus=${showAllOptions} @change=${withInputValue((id) => selectAxis(axisIndex, Number(id)))}>
      ${renderLazyOptions(choices, selectedId, showsAllMenuOptions.value)}
    </select>`,
  );

  return {
    dimsControl: renderSegmentedControl(
      `${SPACE_TITLES[space]} dimensions`,
      dimsChoices,
      plottedIds.length,
      selectDims,
    ),
    axisMenus: menus,
  };
}
