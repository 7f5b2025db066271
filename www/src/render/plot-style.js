// The theme and the scales that together decide how points look.
import { createColorScale } from "./color-scale.js";

/**
 * @typedef {object} PlotStyle
 * @property {import("./theme.js").Theme} theme
 * @property {import("./color-scale.js").ColorScale} colorScale
 * @property {import("./symbol-scale.js").SymbolScale | null} symbolScale
 * @property {import("../lib/style-options.js").Appearance} [appearance]
 */

/**
 * Returns the style for a plot of another fit. If `style` colors by distortion, the result uses that fit's own.
 * @param {PlotStyle} style
 * @param {import("eigenlens").ColumnValues | null | undefined} distortion
 * @returns {PlotStyle}
 */
export const withDistortion = (style, distortion) =>
  style.colorScale.isDistortion && distortion
    ? { ...style, colorScale: createColorScale(distortion, true, style.theme) }
    : style;
