// Splits a list of parameters into the basic ones and a collapsed section of the advanced ones.
import { html } from "lit-html";
import { renderParamControls } from "../controls/params.js";

/**
 * @typedef {import("eigenlens").Param} Param
 * @typedef {import("../../model/reducers.js").OptionGroup} OptionGroup
 * @typedef {import("../../store/index.js").Store} Store
 */

/** @param {Store} store @param {Param[]} params @param {OptionGroup} group */
export function renderBasicParams(store, params, group) {
  const basicParams = params.filter((param) => !param.advanced);
  return renderParamControls(store, basicParams, group);
}

/**
 * The section is hidden if it would be empty.
 * @param {Store} store
 * @param {Param[]} params
 * @param {OptionGroup} group
 * @param {{ title: string, extraContent?: unknown }} section
 */
export function renderAdvancedParams(store, params, group, { title, extraContent }) {
  const advancedParams = params.filter((param) => param.advanced && param.shown);
  return html`<details ?hidden=${advancedParams.length === 0 && !extraContent}><summary>${title}</summary>${renderParamControls(store, advancedParams, group)}${extraContent}</details>`;
}
