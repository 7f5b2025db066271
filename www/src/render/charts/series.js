// Lines, dots, bars and histograms on a shared x axis.
import * as Plot from "@observablehq/plot";
import { extent, format, range } from "d3";
import { html } from "lit-html";
import { getCategoryColor } from "../color-scale.js";
import { createPlot, getAxisOptions } from "./common.js";

/**
 * @typedef {import("../theme.js").Theme} Theme
 * @typedef {{ name: string, style: import("eigenlens").LineStyle, points: number[][], color: string }} StyledLine
 * @typedef {(classNames: string[], theme: Theme) => import("../color-scale.js").ColorGroup[] | null} ClassGroupLookup
 */

/** More dots than this are drawn smaller. */
const MAX_LARGE_DOT_COUNT = 50;
/** More dots than this are drawn smallest, and translucent. */
const MAX_OPAQUE_DOT_COUNT = 100;
const LARGE_DOT_RADIUS = 4.5;
/** A longer key is omitted, and the page's color legend names the lines. */
const MAX_KEY_LINE_COUNT = 2;

/** @param {number} value */
function formatTick(value) {
  const magnitude = Math.abs(value);
  const isFixedPoint = value === 0 || (magnitude >= 1e-3 && magnitude < 1e4);
  return format(isFixedPoint ? ".4~r" : ".2~e")(value).replace("e+", "e");
}

/**
 * Returns the channels of `Plot.rect`.
 * @param {number[][]} points The center and the height of evenly spaced bars.
 * @param {number} widthRatio A bar's width relative to the spacing.
 */
function getBarChannels(points, widthRatio) {
  const spacing = points.length > 1 ? points[1][0] - points[0][0] : 1;
  const halfWidth = (widthRatio * spacing) / 2;
  return {
    x1: (/** @type {number[]} */ [x]) => x - halfWidth,
    x2: (/** @type {number[]} */ [x]) => x + halfWidth,
    y1: 0,
    y2: (/** @type {number[]} */ [, y]) => y,
  };
}

/** @param {StyledLine} line @param {Theme} theme @returns {Plot.Markish} */
function createMark({ style, points, color }, { markScale }) {
  switch (style) {
    case "solid":
      return Plot.line(points, { stroke: color, strokeWidth: 2 * markScale });
    case "reference":
      return Plot.line(points, { stroke: color, strokeWidth: 2 * markScale, strokeDasharray: "5,4" });
    case "dots":
      return points.length > MAX_OPAQUE_DOT_COUNT
        ? Plot.dot(points, { fill: color, r: 1.8 * markScale, fillOpacity: 0.45 })
        : Plot.dot(points, {
            fill: color,
            r: (points.length > MAX_LARGE_DOT_COUNT ? 3 : LARGE_DOT_RADIUS) * markScale,
          });
    case "bars":
      return Plot.rect(points, { ...getBarChannels(points, 0.8), fill: color });
    case "area":
    case "backdrop":
    case "highlight":
      return Plot.rect(points, { ...getBarChannels(points, 1), fill: color, fillOpacity: 0.65 });
  }
}

/** Returns a logarithmic y scale with ticks at powers of ten. @param {number[][]} points Each y is positive. */
function getLogScaleOptions(points) {
  const [minExponent = 1, maxExponent = 1] = extent(points, ([, y]) => Math.log10(y));
  const firstExponent = Math.floor(minExponent);
  const lastExponent = Math.ceil(maxExponent);
  const stride = Math.ceil((lastExponent - firstExponent) / 4) || 1;
  const ticks = range(firstExponent, lastExponent + stride, stride).map((exponent) => Number(`1e${exponent}`));
  return { type: /** @type {const} */ ("log"), ticks, domain: [ticks[0], Math.max(10 * ticks[0], ...ticks)] };
}

/**
 * Assigns the colors, and drops the points that a logarithmic scale cannot show.
 * @param {import("eigenlens").Series} series
 * @param {Theme} theme
 * @param {ClassGroupLookup} [getClassGroups] Gives class histograms the names, colors and order of their groups.
 * @returns {StyledLine[]}
 */
function styleLines({ lines, logarithmic }, theme, getClassGroups) {
  /** @type {Partial<Record<import("eigenlens").LineStyle, string>>} */
  const colorByStyle = { reference: theme.reference, backdrop: theme.faint, highlight: theme.foreground };
  let categoryIndex = 0;
  const styledLines = lines.map(({ name, style, x: xValues, y: yValues }) => {
    const points = Array.from(xValues, (x, index) => [x, yValues[index]]).filter(([, y]) => !logarithmic || y > 0);
    return { name, style, points, color: colorByStyle[style] ?? getCategoryColor(categoryIndex++, theme) };
  });
  const isClassHistogram = lines.length > 1 && lines.every(({ style }) => style === "area");
  const classGroups = isClassHistogram
    ? getClassGroups?.(
        lines.map(({ name }) => name),
        theme,
      )
    : null;
  const classLines = classGroups?.flatMap(({ level, label, color }) =>
    styledLines.filter(({ name }) => name === level).map((line) => ({ ...line, name: label, color })),
  );
  return classLines ?? styledLines;
}

/** @param {StyledLine} line */
const renderKeyEntry = ({ name, color }) =>
  html`<span><i class="swatch" style="background: ${color}"></i> ${name}</span>`;

/**
 * @param {import("eigenlens").Series} series
 * @param {import("./common.js").Size} size
 * @param {Theme} theme
 * @param {ClassGroupLookup} [getClassGroups]
 */
export function renderSeries(series, size, theme, getClassGroups) {
  const { fontSize } = theme;
  const lines = styleLines(series, theme, getClassGroups);
  const keyWidth = lines.reduce((sum, { name }) => sum + theme.measureText(name, fontSize) + 2.2 * fontSize, 0);
  const keyLineCount = Math.ceil(keyWidth / size.width);
  const hasKey = lines.length > 1 && keyLineCount <= MAX_KEY_LINE_COUNT;
  const height = size.height - (hasKey ? keyLineCount * 1.4 * fontSize : 0);
  const hasIntegerX = series.lines.every((line) => line.x.every(Number.isInteger));
  const markedPoints = lines[0].points.filter(([x]) => x === series.marker);
  const plot = createPlot({ width: size.width, height }, theme, {
    x: {
      ...getAxisOptions(series.xTitle, size.width, theme),
      labelAnchor: "center",
      tickFormat: (/** @type {number} */ x) => (hasIntegerX && !Number.isInteger(x) ? "" : formatTick(x)),
    },
    y: {
      ...getAxisOptions(series.yTitle, 1.4 * height, theme),
      grid: true,
      tickFormat: formatTick,
      ...(series.logarithmic ? getLogScaleOptions(lines.flatMap(({ points }) => points)) : { zero: true }),
    },
    marks: [
      ...lines.map((line) => createMark(line, theme)),
      Plot.dot(markedPoints, { fill: theme.foreground, r: LARGE_DOT_RADIUS * theme.markScale }),
    ],
  });
  return html`${plot}${hasKey ? html`<div class="key">${lines.map(renderKeyEntry)}</div>` : null}`;
}
