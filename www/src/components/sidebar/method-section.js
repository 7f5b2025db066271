// The sidebar's section for choosing a method and setting its parameters.
import { groups } from "d3";
import { html } from "lit-html";
import { COMPARE_METHODS } from "../../model/state.js";
import { renderOptions } from "../controls/inputs.js";
import { withInputValue } from "../dom.js";
import { renderAdvancedParams, renderBasicParams } from "./param-sections.js";

/** @typedef {import("../../store/index.js").Store} Store */

/** @param {Store} store @param {import("eigenlens").MethodInfo[]} methods @param {string} selectedId */
function renderMethodMenu(store, methods, selectedId) {
  const choices = methods.map(({ id, name, family, unavailable }) => ({
    id,
    label: unavailable ? `${name} (not for this data)` : name,
    family,
  }));
  const optionGroups = groups(choices, ({ family }) => family).map(
    ([family, familyChoices]) => html`<optgroup label=${family}>${renderOptions(familyChoices, selectedId)}</optgroup>`,
  );
  return html`<select aria-label="Method" @change=${withInputValue(store.selectMethod)}>${optionGroups}</select>`;
}

/**
 * @param {Store} store
 * @param {import("../../model/fit-result.js").FitResult} result
 * @param {object} options
 * @param {ReturnType<typeof import("./presets.js").createPresetButtons>} options.renderPresetButtons
 * @param {import("@preact/signals-core").Signal<boolean>} options.areSettingsExpanded Has an effect only on a narrow screen.
 */
export function renderMethodSection(store, result, { areSettingsExpanded, renderPresetButtons }) {
  const { method, compareBy } = store.state.value;
  const selectedId = method ?? result.method;
  const selectedMethod = result.methods.find(({ id }) => id === selectedId);
  const methodParams = result.snapshot.params.filter((param) => !param.preparation);
  const toggleSettings = () => {
    areSettingsExpanded.value = !areSettingsExpanded.peek();
  };
  const toggleComparison = () => store.updateState({ compareBy: compareBy ? null : COMPARE_METHODS });
  return html`<section class="collapsible">
    <h2>Method</h2>
    ${renderMethodMenu(store, result.methods, selectedId)}
    ${renderPresetButtons(selectedMethod)}
    ${renderBasicParams(store, methodParams, "options")}${renderAdvancedParams(store, methodParams, "options", { title: "More settings" })}
    <div class="actions"><button class="button quiet settings-toggle" aria-expanded=${areSettingsExpanded.value} @click=${toggleSettings}>${areSettingsExpanded.value ? "Hide settings" : "Settings"}</button>
    <button class="button" @click=${toggleComparison}>${compareBy ? "Back to one method" : "Compare methods"}</button></div>
    <p>${selectedMethod?.explanation}</p>
  </section>`;
}
