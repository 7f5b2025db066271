// The actions behind the method, parameter, axis and overlay controls.
import * as reducers from "../model/reducers.js";

/**
 * @typedef {import("eigenlens").Param} Param
 * @typedef {import("eigenlens").Value} Value
 * @typedef {import("../model/reducers.js").OptionGroup} OptionGroup
 * @typedef {import("../model/state.js").ChangeKind} ChangeKind
 * @typedef {ReturnType<typeof createControlActions>} ControlActions
 */

const CELLS_RESET_MESSAGE = "The edited cells were reset, since the table was generated anew.";

/** @param {import("./state.js").StateSlice & import("./result.js").ResultSlice & { errors: import("./errors.js").ErrorsSlice }} store */
export function createControlActions({ state, result, updateState, errors }) {
  const getParams = () => result.peek()?.snapshot.params ?? [];
  const getFittedDims = () => Number(getParams().find(({ name }) => name === "dims")?.value);

  /** @param {OptionGroup} group @param {ChangeKind | undefined} changeKind */
  const resolveChangeKind = (group, changeKind) =>
    reducers.isReadOptionGroup(state.peek(), group) ? "data" : changeKind;

  /** @param {import("../model/state.js").State} next @param {OptionGroup} group @param {ChangeKind} [changeKind] */
  function applyOptionChange(next, group, changeKind) {
    const resetsCells = Object.keys(next.cellEdits).length < Object.keys(state.peek().cellEdits).length;
    // Each step of a drag clears the banner.
    const keepsMessage = changeKind === "drag" && errors.message.peek() === CELLS_RESET_MESSAGE;
    updateState(next, resolveChangeKind(group, changeKind));
    if (resetsCells || keepsMessage) errors.show(CELLS_RESET_MESSAGE);
  }

  return {
    /** @param {string} method */
    selectMethod: (method) => updateState(reducers.selectMethod(state.peek(), method, getParams())),
    /**
     * @param {OptionGroup} group
     * @param {string} name
     * @param {Value | undefined} value Undefined restores the default.
     * @param {ChangeKind} [changeKind]
     */
    setOption(group, name, value, changeKind) {
      applyOptionChange(reducers.setOption(state.peek(), group, name, value), group, changeKind);
    },
    /**
     * @param {OptionGroup} group
     * @param {Param} param
     * @param {Value | undefined} value Undefined restores the default.
     * @param {{ siblingParams: Param[], changeKind?: ChangeKind }} options
     */
    setParam(group, param, value, { siblingParams, changeKind }) {
      const next = reducers.setParam(state.peek(), group, param, value, siblingParams);
      applyOptionChange(next, group, changeKind);
    },
    /** @param {import("eigenlens").Space} space @param {number[]} axes */
    selectAxes(space, axes) {
      if (space === "input") return updateState({ inputAxes: axes });
      updateState(reducers.selectComponents(state.peek(), axes, getFittedDims()));
    },
    /** Plots two components. Unlike `selectAxes`, it never lowers `dims`, which would change a 3D embedding. @param {number[]} axes */
    selectAxisPair(axes) {
      const fittedDims = getFittedDims();
      const isLastAxisPlotted = Math.max(...axes) + 1 >= fittedDims;
      updateState(
        isLastAxisPlotted ? reducers.selectComponents(state.peek(), axes, fittedDims) : { axes, decodePosition: [] },
      );
    },
    /** @param {import("eigenlens").Overlay} overlay */
    toggleOverlay: (overlay) => updateState(reducers.toggleOverlay(state.peek(), overlay)),
    /** @param {number} degrees */
    setLineAngle: (degrees) => updateState(reducers.setLineAngle(state.peek(), degrees), "drag"),
  };
}
