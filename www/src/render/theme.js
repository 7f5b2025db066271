// The style sheet's colors and font, for canvases and charts, which CSS does not reach.
import { interpolateLab, interpolateRdBu, piecewise, range, rgb } from "d3";
import { createCanvas, getContext2d } from "./canvas.js";

/**
 * @typedef {object} Theme
 * @property {boolean} isPrint True for an exported figure, whose font size is the user's choice.
 * @property {boolean} isDark
 * @property {string} foreground
 * @property {string} muted Secondary text.
 * @property {string} faint Axis lines, and whatever is de-emphasized.
 * @property {string} grid
 * @property {string} surface The background of a plot.
 * @property {string} accent
 * @property {string} reference What a result is compared with.
 * @property {import("d3").RGBColor[]} divergingRamp The lookup table of `getDivergingColor`.
 * @property {number} markScale The factor, at least 1, by which points and lines grow with the font.
 * @property {string} fontFamily
 * @property {number} fontSize Of tick labels, in pixels.
 * @property {(text: string, fontSize: number) => number} measureText Returns the width of `text` in pixels.
 */

const DIVERGING_STEPS_PER_SIDE = 64;
/** In pixels. */
const MAX_UNSCALED_FONT_SIZE = 15;
/** Relative to the page's font size. */
const TICK_FONT_RATIO = 0.86;

/** Returns colors from blue to red that match the background in the middle. @param {boolean} isDark @param {string} surface */
export function createDivergingRamp(isDark, surface) {
  const interpolate = isDark
    ? piecewise(interpolateLab, ["#6db8f2", "#2d5f8f", surface, "#96452f", "#f5926e"])
    : (/** @type {number} */ fraction) => interpolateRdBu(0.92 - 0.84 * fraction);
  const lastStep = 2 * DIVERGING_STEPS_PER_SIDE;
  return range(lastStep + 1).map((step) => rgb(interpolate(step / lastStep)));
}

/**
 * Returns blue for a negative `value` and red for a positive one.
 * @param {number} value Clamped to [-1, 1].
 * @param {Theme} theme
 */
export const getDivergingColor = (value, theme) =>
  theme.divergingRamp[Math.round((Math.max(-1, Math.min(1, value)) + 1) * DIVERGING_STEPS_PER_SIDE)];

/** @param {string} fontFamily @returns {Theme["measureText"]} */
function createTextMeasurer(fontFamily) {
  const context = getContext2d(createCanvas(1, 1));
  return (text, fontSize) => {
    context.font = `500 ${fontSize}px ${fontFamily}`;
    return context.measureText(text).width;
  };
}

/**
 * Reads the theme from the computed style of `element`.
 * @param {Element} element
 * @param {{ isPrint: boolean, isDark: boolean }} options
 * @returns {Theme}
 */
export function readTheme(element, { isPrint, isDark }) {
  const style = getComputedStyle(element);
  /** @param {string} name */
  const getColor = (name) => style.getPropertyValue(`--${name}`).trim();
  const fontSize = Number.parseFloat(style.fontSize);
  return {
    isPrint,
    isDark,
    foreground: getColor("foreground"),
    muted: getColor("muted"),
    faint: getColor("faint"),
    grid: getColor("grid"),
    surface: getColor("surface"),
    accent: getColor("accent"),
    reference: getColor("reference"),
    divergingRamp: createDivergingRamp(isDark, getColor("surface")),
    markScale: Math.max(1, fontSize / MAX_UNSCALED_FONT_SIZE),
    fontFamily: style.fontFamily,
    fontSize: isPrint ? fontSize : Math.round(TICK_FONT_RATIO * fontSize),
    measureText: createTextMeasurer(style.fontFamily),
  };
}
