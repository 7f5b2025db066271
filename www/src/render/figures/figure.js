// Draws plots and charts as an SVG figure with a legend and notes. The figure has its own size and the print theme, and
// is independent of the screen's.
import { html, render } from "lit-html";
import { formatCount } from "../../lib/format.js";
import { getColumnStyle } from "../../lib/style-options.js";
import { renderChart } from "../charts/chart.js";
import { createColorScale } from "../color-scale.js";
import { withDistortion } from "../plot-style.js";
import { computeContentBox, layoutPlot } from "../scatter/layout.js";
import { createSymbolScale } from "../symbol-scale.js";
import { readTheme } from "../theme.js";
import { convertHtmlToSvg } from "./html-to-svg.js";
import { createPlotSvg } from "./plot-svg.js";
import { renderPrintLegend } from "./print-legend.js";
import { MM_PER_INCH } from "./raster.js";
import { createSvgElement } from "./svg.js";

/**
 * @typedef {import("eigenlens").ColumnValues} ColumnValues
 * @typedef {import("../plot-style.js").PlotStyle} PlotStyle
 * @typedef {import("../../lib/style-options.js").FigureOptions} FigureOptions
 *
 * @typedef {object} PlotPanel
 * @property {"plot"} kind
 * @property {import("../scatter/types.js").PlotContent} content
 * @property {import("../../lib/camera.js").Camera} camera
 * @property {boolean} [isCompact] Omits the axes' text.
 * @property {ColumnValues | null} [distortion] Replaces the color column if that is the distortion of another fit.
 *
 * @typedef {object} ChartPanel
 * @property {"chart"} kind
 * @property {import("../charts/chart.js").AnyChartData} data
 * @property {import("../charts/chart.js").ChartOptions} options
 *
 * @typedef {(PlotPanel | ChartPanel) & { heading?: string, footer?: string }} FigurePanel
 * @typedef {{ panels: FigurePanel[], notes: string[], heading?: string }} Figure
 *
 * @typedef {object} PointEncoding How the points of every plot panel look.
 * @property {Uint32Array} plottedRows The legend lists only the groups of these rows.
 * @property {ColumnValues | null} colorColumn
 * @property {boolean} isColoredByDistortion
 * @property {ColumnValues | null} symbolColumn
 * @property {import("../../lib/row-set.js").RowSet | null} highlightedRows
 * @property {import("../../lib/style-options.js").ColumnStyles} [columnStyles]
 * @property {import("../../lib/style-options.js").Appearance} [appearance]
 */

const CSS_PIXELS_PER_MM = 96 / MM_PER_INCH;
/** In pixels. */
const MIN_PANEL_SIDE = 40;
/** A legend that needs more than this fraction of the requested height makes the figure taller. */
const MAX_LEGEND_FRACTION = 0.35;
/** The legend of such a figure takes this fraction of the requested height, and all of the added height. */
const EXTENDED_LEGEND_FRACTION = 0.1;
const MAX_LAYOUT_PASS_COUNT = 4;

/**
 * Returns `caption` without `hint`, its instruction for the pointer, which makes no sense in print.
 * @param {import("eigenlens").Diagnostic} diagnostic
 */
export const getPrintCaption = ({ caption, hint }) => caption.replace(hint, "").trim();

/** True unless `figure` is a chart. @param {Figure} figure */
export const isScatterFigure = ({ panels }) => panels.every(({ kind }) => kind === "plot");

/**
 * Draws `panel` into `body`. Returns a note if labels were omitted.
 * @param {FigurePanel} panel
 * @param {HTMLElement} body
 * @param {{ style: PlotStyle, highlightedRows: PointEncoding["highlightedRows"], clipPathId: string }} options
 * @returns {string[]}
 */
function drawPanel(panel, body, { style, highlightedRows, clipPathId }) {
  const size = { width: body.clientWidth, height: body.clientHeight };
  if (size.width < MIN_PANEL_SIDE || size.height < MIN_PANEL_SIDE)
    throw new Error("The figure is too small for its text. Make it larger, or the type smaller.");
  if (panel.kind === "chart") {
    render(renderChart(panel.data, size, style.theme, panel.options), body);
    return [];
  }
  const { content, camera, isCompact = false, distortion } = panel;
  // The figure's heading, which wraps, replaces the plot's title.
  const layout = layoutPlot(
    { ...content, title: "" },
    {
      camera,
      style: withDistortion(style, distortion),
      highlightedRows,
      box: computeContentBox(content, style.colorScale),
      size,
      isCompact,
      pixelRatio: 1,
    },
  );
  render(createPlotSvg(layout, size, style.theme, clipPathId), body);
  const { omittedLabelCount } = layout;
  return omittedLabelCount > 0 ? [`${formatCount(omittedLabelCount, "name")} left out for lack of room.`] : [];
}

/** Renders an empty `.body` for each of `panels`. @param {FigurePanel[]} panels */
function renderPanelGrid(panels) {
  const columnCount = panels.length === 4 ? 2 : Math.min(panels.length, 3);
  const cells = panels.map(
    ({ heading, footer }) =>
      html`<div>${heading && html`<strong>${heading}</strong>`}<div class="body"></div><small>${footer}</small></div>`,
  );
  return html`<div class="figure-panels" style="grid-template-columns: repeat(${columnCount}, minmax(0, 1fr))">${cells}</div>`;
}

/**
 * Lays out `figure` as HTML in `container`. Returns its height in millimeters.
 * @param {HTMLElement} container
 * @param {Figure} figure
 * @param {PointEncoding} encoding
 * @param {PlotStyle} style
 * @param {FigureOptions} options
 */
function layoutFigure(container, figure, { plottedRows, highlightedRows }, style, options) {
  const legendOptions = { width: options.widthMm * CSS_PIXELS_PER_MM, showsCounts: options.showsCounts };
  const legend = isScatterFigure(figure) ? renderPrintLegend(plottedRows, style, legendOptions) : null;
  const heading = figure.heading ? html`<header>${figure.heading}</header>` : null;
  /** @param {string[]} panelNotes */
  const renderFigure = (panelNotes) => {
    const notesText = options.showsNotes ? [...new Set([...figure.notes, ...panelNotes])].join(" ").trim() : "";
    render(
      html`${heading}${renderPanelGrid(figure.panels)}<div class="print-legend">${legend}</div><p>${notesText}</p>`,
      container,
    );
  };
  renderFigure([]);
  const legendHeightMm = (container.querySelector(".print-legend")?.clientHeight ?? 0) / CSS_PIXELS_PER_MM;
  const isExtended = legendHeightMm > MAX_LEGEND_FRACTION * options.heightMm;
  const heightMm = isExtended
    ? Math.ceil((1 - EXTENDED_LEGEND_FRACTION) * options.heightMm + legendHeightMm)
    : options.heightMm;
  container.style.height = `${heightMm}mm`;

  // A panel's note takes space from the panel, which may change the note, so this iterates to a fixed point.
  /** @type {string[]} */
  let panelNotes = [];
  for (let pass = 0; pass < MAX_LAYOUT_PASS_COUNT; pass++) {
    renderFigure(panelNotes);
    const bodies = /** @type {NodeListOf<HTMLElement>} */ (container.querySelectorAll(".body"));
    const nextPanelNotes = figure.panels.flatMap((panel, index) =>
      drawPanel(panel, bodies[index], { style, highlightedRows, clipPathId: `area${index + 1}` }),
    );
    if (`${nextPanelNotes}` === `${panelNotes}`) break;
    panelNotes = nextPanelNotes;
  }
  return heightMm;
}

/** @param {PointEncoding} encoding @param {import("../theme.js").Theme} theme @returns {PlotStyle} */
function createPrintStyle({ colorColumn, isColoredByDistortion, symbolColumn, columnStyles = {}, appearance }, theme) {
  const colorStyle = getColumnStyle(columnStyles, colorColumn?.name);
  return {
    theme,
    appearance,
    colorScale: createColorScale(colorColumn, isColoredByDistortion, theme, colorStyle),
    symbolScale: createSymbolScale(symbolColumn, getColumnStyle(columnStyles, symbolColumn?.name)),
  };
}

/**
 * Lays out `figure` in an off-screen element, and converts that to an `<svg>`. It is taller than `options.heightMm`
 * if its legend needs that.
 * @param {Figure} figure
 * @param {PointEncoding} encoding
 * @param {FigureOptions} options
 * @throws {Error} If the text leaves too little space for a panel.
 */
export function createFigureSvg(figure, encoding, options) {
  const { widthMm, fontSizePt } = options;
  const container = document.createElement("div");
  container.className = "print-layout";
  Object.assign(container.style, { width: `${widthMm}mm`, fontSize: `${fontSizePt}pt` });
  document.body.append(container);
  try {
    const theme = readTheme(container, { isPrint: true, isDark: false });
    const heightMm = layoutFigure(container, figure, encoding, createPrintStyle(encoding, theme), options);
    const attributes = {
      width: `${widthMm}mm`,
      height: `${heightMm}mm`,
      viewBox: `0 0 ${(widthMm * CSS_PIXELS_PER_MM).toFixed(2)} ${(heightMm * CSS_PIXELS_PER_MM).toFixed(2)}`,
      "font-family": theme.fontFamily.replaceAll('"', "'"),
    };
    return createSvgElement("svg", attributes, convertHtmlToSvg(container, theme));
  } finally {
    container.remove();
  }
}
