// The sidebar: the toolbar, the open lesson or the lesson editor, and the data and method settings.
import { signal } from "@preact/signals-core";
import { html } from "lit-html";
import { mountTemplate } from "../dom.js";
import { renderLessonEditor } from "../lessons/lesson-editor.js";
import { renderLessonPanel } from "../lessons/lesson-panel.js";
import { renderDataSection } from "./data-section.js";
import { renderMethodSection } from "./method-section.js";
import { createPresetButtons } from "./presets.js";
import { renderToolbar } from "./toolbar.js";

/** @typedef {import("../context.js").UiContext} UiContext */

/** @param {UiContext} context */
function renderLessonSection(context) {
  const { lessons, lessonEditor } = context.store;
  if (lessons.position.value) return renderLessonPanel(context, lessons.position.value);
  return lessonEditor.lesson.value && renderLessonEditor(context, lessonEditor.lesson.value);
}

/** @param {HTMLElement} element @param {UiContext} context */
export function mountSidebar(element, context) {
  const { store } = context;
  /** On a narrow screen the settings start collapsed, so that the plot is visible without scrolling. */
  const areSettingsExpanded = signal(false);
  const renderPresetButtons = createPresetButtons(context);
  mountTemplate(element, () => {
    const result = store.result.value;
    const showsSettings = !store.lessons.position.value || store.lessons.showsAllControls.value;
    const settings =
      result && showsSettings
        ? [
            renderDataSection(context, result),
            renderMethodSection(store, result, { areSettingsExpanded, renderPresetButtons }),
          ]
        : null;
    return html`${renderToolbar(context)}${renderLessonSection(context)}${settings}`;
  });
}
