// A figure's legend. No name is truncated: long names wrap, and a long list is set in columns.
import { quantile, sum } from "d3";
import { html } from "lit-html";
import { countRowsBySlot } from "../groups.js";
import { listLegendSections, renderRampLegend } from "../legend.js";

/** Entries that would fill more lines than this are set in columns. */
const MAX_INLINE_LINE_COUNT = 1.8;
/** Both are in multiples of the font size. */
const GLYPH_WIDTH = 1.3;
const ENTRY_GAP = 0.9;
/** If the widest entry allows only one column, this fraction of the entries sets the width, and the others wrap. */
const UNWRAPPED_FRACTION = 0.8;

/**
 * Returns the minimum width of a column in pixels, or null if `texts` fit on a few lines.
 * @param {string[]} texts
 * @param {number} availableWidth
 * @param {import("../theme.js").Theme} theme
 */
function computeColumnWidth(texts, availableWidth, { fontSize, measureText }) {
  const widths = texts.map((text) => measureText(text, fontSize) + GLYPH_WIDTH * fontSize);
  if (sum(widths) + texts.length * ENTRY_GAP * fontSize <= MAX_INLINE_LINE_COUNT * availableWidth) return null;
  const maxWidth = Math.max(...widths);
  const allowsTwoColumns = 2 * (maxWidth + ENTRY_GAP * fontSize) <= availableWidth;
  return allowsTwoColumns ? maxWidth : (quantile(widths, UNWRAPPED_FRACTION) ?? maxWidth);
}

/**
 * Omits the groups that have no row in `plottedRows`.
 * @param {Uint32Array} plottedRows
 * @param {import("../plot-style.js").PlotStyle} style
 * @param {{ width: number, showsCounts: boolean }} options `width` is the figure's, in pixels.
 */
export function renderPrintLegend(plottedRows, style, { width, showsCounts }) {
  return listLegendSections(style).map(({ columnName, scale, ramp, entries }) => {
    const rowCounts = countRowsBySlot(scale, plottedRows);
    const plottedEntries = entries.filter(({ slot }) => rowCounts[slot] > 0);
    const texts = plottedEntries.map(({ label, slot }) =>
      showsCounts ? `${label} (${rowCounts[slot].toLocaleString("en")})` : label,
    );
    const items = plottedEntries.map(
      ({ glyph }, index) => html`<span class="entry">${glyph}<span>${texts[index]}</span></span>`,
    );
    const heading = html`<strong>${columnName}</strong>${renderRampLegend(ramp)}`;
    const columnWidth = computeColumnWidth(texts, width, style.theme);
    if (columnWidth === null) return html`<div class="key">${heading}${items}</div>`;
    return html`${heading}<div style="columns: ${Math.ceil(columnWidth)}px; column-gap: ${ENTRY_GAP}em">${items}</div>`;
  });
}
