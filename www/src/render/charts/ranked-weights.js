// A list of signed bars per component, ranked by magnitude, with as many rows as fit.
import { extent, sort } from "d3";
import { html } from "lit-html";
import { measureMaxWidth } from "../text-layout.js";
import { getDivergingColor } from "../theme.js";
import { computeEnlargedFontSize, countListsPerRow } from "./common.js";
import { createWeightFormatter } from "./weight-format.js";

/**
 * @typedef {import("eigenlens").Heatmap} Heatmap
 * @typedef {import("eigenlens").HeatmapRanking} HeatmapRanking
 * @typedef {import("./common.js").Size} Size
 * @typedef {import("../theme.js").Theme} Theme
 */

// Lengths are in multiples of the font size.
const MIN_LIST_WIDTH = 7.5;
const MAX_LIST_WIDTH = 30;
/** The text is enlarged only while each list keeps this width. */
const ENLARGED_LIST_WIDTH = 20;
/** The same as the gap of `.rankings`. */
const LIST_GAP = 1.2;
/** What a bar, its value and their gaps need beside a label. */
const MIN_BAR_AND_VALUE_WIDTH = 5.6;
/** A label that is longer is truncated, unless the list has space to spare. */
const MAX_RESERVED_LABEL_WIDTH = 12;
const VALUE_WIDTH = 3.2;
const MIN_LINE_HEIGHT = 1.3;
const MAX_LINE_HEIGHT = 2.2;
/** Lists wrap to avoid truncated labels only while each keeps this many rows. */
const MIN_WRAPPED_ROW_COUNT = 6;

/** Returns the first `count` entries of `column` by descending magnitude. @param {Heatmap} heatmap @param {number} column @param {number} count */
export function rankColumn({ cells, rowLabels }, column, count) {
  const items = rowLabels.map((label, row) => ({ label, value: cells.values[row * cells.columns + column] }));
  return sort(items, ({ value }) => -Math.abs(value)).slice(0, count);
}

/**
 * Lists that are too narrow for a bar beside each label are stacked: a pale bar is behind the label.
 * @param {Heatmap} heatmap
 * @param {HeatmapRanking} ranking
 * @param {Size} size
 * @param {Theme} theme
 */
export function layoutRankedWeights({ rowLabels }, { columns, maxRowCount, totalRowCount }, size, theme) {
  const listHeight = MAX_LINE_HEIGHT * (totalRowCount + 1);
  const rowFontSize = computeEnlargedFontSize(
    size,
    { width: ENLARGED_LIST_WIDTH * columns.length, height: 4 + listHeight },
    theme,
  );
  const columnFontSize = computeEnlargedFontSize(
    size,
    { width: ENLARGED_LIST_WIDTH, height: 4 + listHeight * columns.length },
    theme,
  );
  // Short lists in a tall card go under each other, which allows larger text.
  const maxListsPerRow = columnFontSize > rowFontSize ? 1 : columns.length;
  const fontSize = Math.max(rowFontSize, columnFontSize);
  const width = size.width / fontSize;
  const height = size.height / fontSize;
  const labelWidth = Math.min(MAX_RESERVED_LABEL_WIDTH, measureMaxWidth(rowLabels, theme, fontSize) / fontSize);
  const preferredListsPerRow = countListsPerRow(
    columns.length,
    { width: width + LIST_GAP, height },
    {
      width: Math.min(labelWidth, MIN_LIST_WIDTH) + VALUE_WIDTH + LIST_GAP,
      height: MIN_LINE_HEIGHT * (Math.min(totalRowCount, MIN_WRAPPED_ROW_COUNT) + 1),
    },
  );
  const listsPerRow = Math.max(
    1,
    Math.min(maxListsPerRow, preferredListsPerRow, Math.floor((width + LIST_GAP) / (MIN_LIST_WIDTH + LIST_GAP))),
  );
  const listRowCount = Math.ceil(columns.length / listsPerRow);
  const listWidth = Math.min(MAX_LIST_WIDTH, (width + LIST_GAP) / listsPerRow - LIST_GAP);
  const isStacked = listWidth < labelWidth + MIN_BAR_AND_VALUE_WIDTH;
  // Each list has a line for its title, and a truncated chart has one for its note.
  /** @param {number} noteLineCount */
  const getCapacity = (noteLineCount) => Math.floor((height / MIN_LINE_HEIGHT - noteLineCount) / listRowCount) - 1;
  const isComplete = totalRowCount <= Math.min(maxRowCount, getCapacity(0));
  const rowCount = isComplete ? totalRowCount : Math.max(1, Math.min(maxRowCount, getCapacity(1)));
  const lineCount = listRowCount * (rowCount + 1) + Number(!isComplete);
  const lineHeight = Math.min(MAX_LINE_HEIGHT, height / lineCount);
  return { fontSize, listsPerRow, listWidth, isStacked, rowCount, lineHeight };
}

/** @param {Heatmap} heatmap @param {HeatmapRanking} ranking @param {Size} size @param {Theme} theme */
export function renderRankedWeights(heatmap, ranking, size, theme) {
  const { fontSize, listsPerRow, listWidth, isStacked, rowCount, lineHeight } = layoutRankedWeights(
    heatmap,
    ranking,
    size,
    theme,
  );
  const lists = ranking.columns.map((column) => rankColumn(heatmap, column, rowCount));
  // All lists share one scale, which includes zero.
  const [min = 0, max = 0] = extent([0, ...lists.flat().map(({ value }) => value)]);
  /** @param {number} value */
  const toPercent = (value) => (100 * (value - min)) / (max - min || 1);
  const formatValue = createWeightFormatter(Math.max(max, -min), 2);
  // Columns of equal widths give every list's bars the same scale.
  const labelWidth = measureMaxWidth(
    lists.flat().map(({ label }) => label),
    theme,
    fontSize,
  );
  const valueWidth = measureMaxWidth([min, max].map(formatValue), theme, fontSize);

  /** @param {{ label: string, value: number }} item */
  function renderItem({ label, value }) {
    const left = toPercent(Math.min(0, value));
    const width = toPercent(Math.max(0, value)) - left;
    const color = getDivergingColor(0.8 * Math.sign(value), theme);
    return html`<span title=${label}>${label}</span><div class="track"><b style="left: ${toPercent(0)}%"></b><i style="left: ${left}%; width: ${width}%; background: ${color}"></i></div><span class="weight">${formatValue(value)}</span>`;
  }

  /** Its length is the magnitude, and only its color shows the sign. @param {{ label: string, value: number }} item */
  function renderStackedItem({ label, value }) {
    const width = (100 * Math.abs(value)) / (Math.max(max, -min) || 1);
    const color = getDivergingColor(0.35 * Math.sign(value), theme);
    return html`<div class="track"><i style="width: ${width}%; background: ${color}"></i><span title=${label}>${label}</span></div><span class="weight">${formatValue(value)}</span>`;
  }

  const columns = lists.map(
    (items, index) =>
      html`<div class="ranking"><strong>${heatmap.columnLabels[ranking.columns[index]]}</strong>${items.map(isStacked ? renderStackedItem : renderItem)}</div>`,
  );
  const note =
    rowCount < ranking.totalRowCount
      ? html`<p>Top ${rowCount} of ${ranking.totalRowCount.toLocaleString("en")}, by magnitude</p>`
      : null;
  return html`<div class="rankings weights ${isStacked ? "stacked" : ""}" style="font-size: ${fontSize}px; --line-height: ${lineHeight}em; --label-width: ${labelWidth + 1}px; --value-width: ${valueWidth + 2}px; grid-template-columns: repeat(${listsPerRow}, minmax(0, ${listWidth}em))">${columns}${note}</div>`;
}
