// The toolbar above the input plot of a drawing: the tool, the class of new points, Undo and Clear.
import { range } from "d3";
import { html } from "lit-html";
import { getCategoryColor } from "../../render/color-scale.js";
import { renderSegmentedControl } from "../controls/inputs.js";
import { renderUndoButton } from "../controls/undo-button.js";

/** @type {{ id: import("../../store/tools/drawing.js").DrawingToolId, label: string }[]} */
const TOOL_CHOICES = [
  { id: "draw", label: "Draw" },
  { id: "move", label: "Move" },
  { id: "erase", label: "Erase" },
];
const CLASS_NAMES = ["A", "B", "C"];

/** @param {import("../context.js").UiContext} context @param {number} classCount */
export function renderDrawingToolbar({ store, theme, plotStyle }, classCount) {
  const { drawing } = store;
  /** @param {number} classIndex */
  const getClassColor = (classIndex) =>
    plotStyle.value.colorScale.groups.find(({ level }) => level === CLASS_NAMES[classIndex])?.color ??
    getCategoryColor(classIndex, theme.value);
  const classButtons = range(classCount).map(
    (classIndex) =>
      html`<button class="tool" aria-label="Draw class ${CLASS_NAMES[classIndex]}" aria-pressed=${drawing.activeClass.value === classIndex} @click=${() => drawing.selectClass(classIndex)}><i class="swatch" style="background: ${getClassColor(classIndex)}"></i></button>`,
  );
  return html`<div class="drawing-tools">${renderSegmentedControl("Tool", TOOL_CHOICES, drawing.tool.value, drawing.selectTool)}${classButtons}
    ${renderUndoButton(store)}
    <button class="chip" @click=${drawing.clear}>Clear</button></div>`;
}
