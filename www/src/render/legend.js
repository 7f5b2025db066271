// The legend entries that the page and exported figures share.
import { html } from "lit-html";
import { formatNumber } from "../lib/format.js";
import { CIRCLE_SYMBOL, getSymbolPath } from "./symbol-scale.js";

/**
 * @typedef {import("./plot-style.js").PlotStyle} PlotStyle
 *
 * @typedef {object} LegendSection
 * @property {"color" | "symbol"} channel
 * @property {string} columnName
 * @property {import("./groups.js").GroupedScale} scale
 * @property {import("./color-scale.js").ColorRamp | null} ramp
 * @property {(import("./groups.js").Group & { glyph: import("lit-html").TemplateResult })[]} entries
 */

/** @param {number} symbolIndex @param {string} color @param {import("./theme.js").Theme} theme */
const renderGlyph = (symbolIndex, color, { fontSize }) =>
  html`<svg class="glyph" width=${fontSize} height=${fontSize} aria-hidden="true"><path transform="translate(${fontSize / 2} ${0.55 * fontSize})" d=${getSymbolPath(symbolIndex, 0.3 * fontSize)} fill=${color}></path></svg>`;

/** True if one column sets both color and symbol, so that one set of entries shows both. @param {PlotStyle} style */
const hasCombinedLegend = ({ colorScale, symbolScale }) =>
  symbolScale?.columnName === colorScale.columnName && symbolScale.groups.length === colorScale.groups.length;

/** @param {string[]} colors */
const renderGradient = (colors) => html`<i style="background: linear-gradient(to right, ${colors.join()})"></i>`;

/** A logarithmic ramp also gives the value at its middle. @param {import("./color-scale.js").ColorRamp | null} ramp */
export function renderRampLegend(ramp) {
  if (!ramp) return null;
  const { min, max, colors, isLogarithmic } = ramp;
  if (!isLogarithmic)
    return html`<span class="ramp">${formatNumber(min)}${renderGradient(colors)}${formatNumber(max)}</span>`;
  const middleIndex = colors.length / 2;
  const geometricMean = Number((Math.sqrt(min) * Math.sqrt(max)).toPrecision(3));
  return html`<span class="ramp">${formatNumber(min)}${renderGradient(colors.slice(0, middleIndex))}${formatNumber(geometricMean)}${renderGradient(colors.slice(middleIndex))}${formatNumber(max)}</span><span>log scale</span>`;
}

/** Returns a section for the colors and one for the symbols, unless the first shows both. @param {PlotStyle} style */
export function listLegendSections(style) {
  const { colorScale, symbolScale, theme } = style;
  const isCombined = hasCombinedLegend(style);
  /** @type {LegendSection[]} */
  const sections = [];
  if (colorScale.columnName !== null) {
    const { columnName, ramp, groups } = colorScale;
    const entries = groups.map((group) => ({
      ...group,
      glyph: renderGlyph(isCombined ? group.slot : CIRCLE_SYMBOL, group.color, theme),
    }));
    sections.push({ channel: "color", columnName, scale: colorScale, ramp, entries });
  }
  if (symbolScale?.groups.length && !isCombined) {
    const entries = symbolScale.groups.map((group) => ({
      ...group,
      glyph: renderGlyph(group.slot, theme.muted, theme),
    }));
    sections.push({ channel: "symbol", columnName: symbolScale.columnName, scale: symbolScale, ramp: null, entries });
  }
  return sections;
}
