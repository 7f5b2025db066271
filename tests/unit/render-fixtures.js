// Inputs for the tests of www/src/render/, which need no DOM.
import { createColorScale } from "../../www/src/render/color-scale.js";
import { createDivergingRamp } from "../../www/src/render/theme.js";

/** Every character is half as wide as the font size. */
export const THEME = {
  isPrint: false,
  isDark: false,
  foreground: "#111111",
  muted: "#555555",
  faint: "#bbbbbb",
  grid: "#eeeeee",
  surface: "#ffffff",
  accent: "#0000ff",
  reference: "#ff0000",
  divergingRamp: createDivergingRamp(false, "#ffffff"),
  markScale: 1,
  fontFamily: "sans-serif",
  fontSize: 10,
  measureText: (text, fontSize) => (text.length * fontSize) / 2,
};

export const createColumn = (values, levels = null) => ({ name: "column", values: Float64Array.from(values), levels });

export const createStyle = (colorColumn = null, symbolScale = null) => ({
  theme: THEME,
  colorScale: createColorScale(colorColumn, false, THEME),
  symbolScale,
});
