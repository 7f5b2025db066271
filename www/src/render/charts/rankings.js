// Lists of labeled values, with a bar for each value.
import { html } from "lit-html";
import { measureMaxWidth } from "../text-layout.js";
import { getDivergingColor } from "../theme.js";
import { computeEnlargedFontSize, countListsPerRow, getMaxMagnitude } from "./common.js";

/** @typedef {import("../theme.js").Theme} Theme */

// Lengths are in multiples of the font size.
const MIN_LINE_HEIGHT = 1.05;
/** What a bar, its value and their gaps need beside a label. */
const BAR_AND_VALUE_WIDTH = 6.5;

/** @param {import("eigenlens").Ranking} ranking @param {boolean} isColoredBySign @param {Theme} theme */
function renderRanking({ title, items }, isColoredBySign, theme) {
  const maxMagnitude = getMaxMagnitude(items.map(({ value }) => value));
  const rows = items.map(({ label, value, text }) => {
    const color = isColoredBySign ? getDivergingColor(0.8 * Math.sign(value), theme) : theme.accent;
    return html`<span title=${label}>${label}</span><i style="width: ${(100 * Math.abs(value)) / maxMagnitude}%; background: ${color}"></i><span>${text}</span>`;
  });
  return html`<div class="ranking">${title && html`<strong>${title}</strong>`}${rows}</div>`;
}

/**
 * @param {import("./common.js").ChartData<"rankings">} data
 * @param {import("./common.js").Size} size
 * @param {Theme} theme
 */
export function renderRankings({ lists }, size, theme) {
  const isColoredBySign = lists.some((list) => list.signed || list.items.some(({ value }) => value < 0));
  const lineCount = Math.max(...lists.map(({ title, items }) => items.length + (title ? 1 : 0)));
  const fontSize = computeEnlargedFontSize(size, { width: 24 * lists.length, height: 4 + 2.2 * lineCount }, theme);
  const labels = lists.flatMap(({ items }) => items.map(({ label }) => label));
  const listsPerRow = countListsPerRow(lists.length, size, {
    width: measureMaxWidth(labels, theme, fontSize) + BAR_AND_VALUE_WIDTH * fontSize,
    height: MIN_LINE_HEIGHT * fontSize * lineCount,
  });
  const totalLineCount = lineCount * Math.ceil(lists.length / listsPerRow);
  const lineHeight = Math.max(MIN_LINE_HEIGHT * fontSize, Math.min(2.2 * fontSize, size.height / totalLineCount));
  const overflow = totalLineCount * lineHeight > size.height + 1 ? "auto" : "visible";
  const columns = lists.map((list) => renderRanking(list, isColoredBySign, theme));
  return html`<div class="rankings" style="font-size: ${fontSize}px; line-height: ${lineHeight}px; overflow-y: ${overflow}; grid-template-columns: repeat(${listsPerRow}, minmax(0, 1fr))">${columns}</div>`;
}
