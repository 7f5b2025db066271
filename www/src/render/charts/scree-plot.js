// The scree plot: a bar per component, the cumulative ratio, and the criteria for choosing the number of components.
import * as Plot from "@observablehq/plot";
import { format, groups } from "d3";
import { html, render } from "lit-html";
import { formatPercent } from "../../lib/format.js";
import { measureMaxWidth } from "../text-layout.js";
import { createPlot, getAxisOptions } from "./common.js";

/**
 * @typedef {import("eigenlens").Spectrum} Spectrum
 * @typedef {import("../theme.js").Theme} Theme
 * @typedef {{ component: number, value: number, ratio: number, cumulativeRatio: number }} Bar `component` counts from 1.
 *
 * @typedef {object} ScreePlotOptions
 * @property {number | null} [intrinsicDimension]
 * @property {(paramName: string, componentCount: number) => void} [onSelectComponentCount] Called when a bar or a
 *   criterion is pressed, or an arrow key.
 */

const CRITERION_SYMBOLS = ["▲", "◆", "■"];
const MIN_BAR_COUNT = 10;
/** The plot extends one bar past the current component count, and past each criterion's that is at most this. */
const MAX_COVERED_COMPONENT_COUNT = 60;
/** In pixels. Narrower bars have no gaps. */
const MIN_SEPARATE_BAR_WIDTH = 4;
const LABEL_FONT_RATIOS = [1, 0.85];
// Lengths are in multiples of the font size.
const KEY_LINE_HEIGHT = 1.35;
const KEY_GAP = 0.9;
/** @type {Record<string, number>} */
const STEP_BY_KEY = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

/** @param {Spectrum} spectrum @returns {Bar[]} */
export function computeBars({ values, total, kept: keptCount, rules: criteria }) {
  const coveredCounts = criteria.map(({ keeps }) => keeps ?? 0).filter((count) => count <= MAX_COVERED_COMPONENT_COUNT);
  const barCount = Math.max(MIN_BAR_COUNT, Math.max(keptCount, ...coveredCounts) + 1);
  let cumulativeValue = 0;
  return Array.from(values.slice(0, barCount), (value, index) => {
    cumulativeValue += value;
    return { component: index + 1, value, ratio: value / total, cumulativeRatio: cumulativeValue / total };
  });
}

/** Returns one marker per bar that a criterion selects, with the symbols of all that agree. @param {Spectrum} spectrum @param {number} barCount */
function getCriterionMarkers({ rules: criteria }, barCount) {
  const markers = criteria.flatMap(({ keeps: component }, index) =>
    component && component <= barCount ? { component, symbol: CRITERION_SYMBOLS[index] } : [],
  );
  return groups(markers, ({ component }) => component).map(([component, agreeingMarkers]) => ({
    component,
    text: agreeingMarkers.map(({ symbol }) => symbol).join(""),
  }));
}

/** @param {number} value @param {number} significantDigits */
function formatEigenvalue(value, significantDigits) {
  if (value >= 1e4 && value < 1e15) return format(`.${significantDigits}~s`)(value);
  if (value >= 100 && value < 1e4) return value.toFixed(0);
  return format(value >= 1e-3 && value < 1e4 ? `.${significantDigits}r` : `.${significantDigits - 1}e`)(value);
}

/**
 * Returns the most explicit eigenvalue labels that fit, or null if none do.
 * @param {Bar[]} bars
 * @param {number} maxWidth In pixels.
 * @param {Theme} theme
 */
export function chooseBarLabels(bars, maxWidth, theme) {
  const [longTexts, shortTexts] = [3, 2].map((digits) => bars.map(({ value }) => formatEigenvalue(value, digits)));
  const candidates = [
    { texts: longTexts.map((text) => `λ = ${text}`), fontRatios: [1], hasPrefix: true },
    ...[longTexts, shortTexts, shortTexts.map((text) => text.replace(/^0\./, "."))].map((texts) => ({
      texts,
      fontRatios: LABEL_FONT_RATIOS,
      hasPrefix: false,
    })),
  ];
  for (const { texts, fontRatios, hasPrefix } of candidates) {
    const fontRatio = fontRatios.find((ratio) => ratio * measureMaxWidth(texts, theme) <= maxWidth);
    if (fontRatio) return { texts, fontSize: fontRatio * theme.fontSize, hasPrefix };
  }
  return null;
}

/**
 * Prints each bar's label: inside a tall bar, and otherwise above it.
 * @param {Bar[]} bars
 * @param {{ texts: string[], fontSize: number }} labels
 * @param {number} maxRatio The top of the y axis.
 * @param {number} keptCount
 * @param {Theme} theme
 */
function createBarLabels(bars, { texts, fontSize }, maxRatio, keptCount, { foreground, surface }) {
  const minTallRatio = 0.22 * maxRatio;
  const shortBars = bars.filter(({ ratio }) => ratio < minTallRatio);
  const tallBars = bars.filter(({ ratio }) => ratio >= minTallRatio);
  const text = (/** @type {Bar} */ { component }) => texts[component - 1];
  const channels = { x: "component", y: "ratio", text, fontSize, className: "eigenvalues" };
  return [
    Plot.text(shortBars, { ...channels, dy: -0.7 * fontSize, fill: foreground, stroke: surface }),
    Plot.text(tallBars, {
      ...channels,
      dy: 0.9 * fontSize,
      fill: ({ component }) => (component <= keptCount ? surface : foreground),
    }),
  ];
}

/** @param {Bar} bar */
const describeEigenvalue = ({ component, value }) => `Eigenvalue ${component}: ${formatEigenvalue(value, 3)}`;

/** @param {Bar} bar */
const describeRatios = ({ ratio, cumulativeRatio }) =>
  `Explained: ${formatPercent(ratio)}\nCumulative: ${formatPercent(cumulativeRatio)}`;

/** Returns the labeled components, which include `keptCount` if there is no room for all. @param {number} barCount @param {number} keptCount @param {number} minStride */
function listTicks(barCount, keptCount, minStride) {
  const stride = [1, 2, 5, 10, 20, 50, 100, 200, 500].find((step) => step >= minStride) ?? barCount;
  const components = Array.from({ length: barCount }, (_, index) => index + 1);
  const isRegular = (/** @type {number} */ component) => component % stride === 0 || (component === 1 && stride > 2);
  return components.filter(
    (component) => component === keptCount || (isRegular(component) && Math.abs(component - keptCount) >= minStride),
  );
}

/** Returns the plot, and whether its labels say that they are eigenvalues. @param {Spectrum} spectrum @param {Bar[]} bars @param {import("./common.js").Size} size @param {Theme} theme */
function createBarPlot(spectrum, bars, size, theme) {
  const { unit, kept: keptCount } = spectrum;
  const { accent, faint, foreground, reference, fontSize } = theme;
  const markers = getCriterionMarkers(spectrum, bars.length);
  const maxRatio = Math.min(1, bars.at(-1)?.cumulativeRatio ?? 0);
  const hasAxisTitles = size.height > 16 * fontSize;
  const marginLeft = (hasAxisTitles ? 5 : 3.6) * fontSize;
  const barWidth = (size.width - marginLeft - fontSize) / bars.length;
  const labels = chooseBarLabels(bars, 0.88 * barWidth, theme);
  const tickWidth = theme.measureText(String(bars.length), fontSize) + 0.5 * fontSize;
  const plot = createPlot(size, theme, {
    marginBottom: (hasAxisTitles ? 2.9 : 1.6) * fontSize,
    marginLeft,
    x: {
      type: "band",
      padding: barWidth < MIN_SEPARATE_BAR_WIDTH ? 0 : 0.12,
      round: false,
      label: hasAxisTitles ? "Component" : null,
      tickSize: 0,
      ticks: listTicks(bars.length, keptCount, tickWidth / barWidth),
    },
    y: {
      ...getAxisOptions(hasAxisTitles ? `Explained ${unit}` : null, 1.6 * size.height, theme),
      labelAnchor: "center",
      domain: [0, maxRatio],
      nice: true,
      grid: true,
      tickFormat: (/** @type {number} */ ratio) => `${Number((100 * ratio).toFixed(2))} %`,
    },
    marks: [
      Plot.ruleX(markers, {
        x: "component",
        y1: maxRatio,
        y2: ({ component }) => Math.min(maxRatio, bars[component - 1].ratio + 0.14 * maxRatio),
        stroke: reference,
        strokeDasharray: "2,3",
      }),
      Plot.barY(bars, {
        x: "component",
        y: "ratio",
        fill: ({ component }) => (component <= keptCount ? accent : faint),
        shapeRendering: "crispEdges",
      }),
      Plot.lineY(bars, {
        x: "component",
        y: "cumulativeRatio",
        stroke: foreground,
        strokeWidth: 1.25 * theme.markScale,
        marker: barWidth > 8 ? "dot" : false,
      }),
      labels && createBarLabels(bars, labels, maxRatio, keptCount, theme),
      Plot.text(markers, { x: "component", text: "text", frameAnchor: "top", dy: -1.3 * fontSize, fill: reference }),
      // Pointer targets have the full height, so that a short bar is as easy to press as a tall one.
      Plot.barY(bars, { x: "component", y: maxRatio, fill: "transparent", className: "targets" }),
    ],
  });
  return { plot, areLabelsExplained: labels?.hasPrefix ?? false };
}

/** Returns the number of lines to which the key's entries wrap. @param {string[]} texts @param {number} width @param {Theme} theme */
function countKeyLines(texts, width, { fontSize, measureText }) {
  let lineCount = 0;
  let freeWidth = 0;
  for (const text of texts) {
    const entryWidth = measureText(text, fontSize) + KEY_GAP * fontSize;
    if (entryWidth > freeWidth) {
      lineCount++;
      freeWidth = width + KEY_GAP * fontSize;
    }
    freeWidth -= entryWidth;
  }
  return lineCount;
}

/**
 * A mouse selects on pressing, since a redraw before its release would lose the click. A finger selects only by a tap, so
 * that a swipe scrolls the page.
 * @param {Element} target
 * @param {() => void} onSelect
 */
function addPressListener(target, onSelect) {
  let isSelectedOnPress = false;
  target.addEventListener("pointerdown", (event) => {
    const { pointerType, button } = /** @type {PointerEvent} */ (event);
    isSelectedOnPress = pointerType === "mouse" && button === 0;
    if (isSelectedOnPress) onSelect();
  });
  target.addEventListener("click", () => isSelectedOnPress || onSelect());
}

/**
 * @param {Spectrum} spectrum
 * @param {import("./common.js").Size} size
 * @param {Theme} theme
 * @param {ScreePlotOptions} options
 */
export function renderScreePlot(spectrum, size, theme, { intrinsicDimension, onSelectComponentCount }) {
  const { values, kept: keptCount, sets: paramName, rules: criteria } = spectrum;
  /** @param {number} componentCount */
  const selectCount = (componentCount) => onSelectComponentCount?.(paramName, componentCount);
  const criterionTexts = criteria.map(({ name, keeps }) => `${name}: ${keeps ?? `over ${values.length}`}`);
  const dimensionText = intrinsicDimension ? `Intrinsic dimension about ${intrinsicDimension.toFixed(1)}` : "";
  const keyTexts = [...criterionTexts.map((text, index) => `${CRITERION_SYMBOLS[index]} ${text}`), dimensionText];
  const keyHeight = countKeyLines(keyTexts.filter(Boolean), size.width, theme) * KEY_LINE_HEIGHT * theme.fontSize;
  const bars = computeBars(spectrum);
  const plotSize = { width: size.width, height: size.height - keyHeight };
  const { plot, areLabelsExplained } = createBarPlot(spectrum, bars, plotSize, theme);

  // The readout describes the hovered bar, or else the last one in use.
  const currentBar = bars[Math.min(keptCount, bars.length) - 1];
  const readout = Object.assign(document.createElement("div"), {
    className: areLabelsExplained ? "readout on-demand" : "readout",
  });
  /** @param {Bar} bar */
  const showBar = (bar) =>
    render(
      html`${describeEigenvalue(bar)}<div class="on-demand">${theme.isPrint ? null : describeRatios(bar)}</div>`,
      readout,
    );
  showBar(currentBar);
  plot.querySelectorAll(".targets rect").forEach((target, index) => {
    addPressListener(target, () => selectCount(index + 1));
    target.addEventListener("pointerenter", () => showBar(bars[index]));
  });
  plot.addEventListener("pointerleave", () => showBar(currentBar));

  /** @param {KeyboardEvent} event */
  function handleKeyDown(event) {
    const step = STEP_BY_KEY[event.key];
    if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    selectCount(Math.max(1, Math.min(values.length, currentBar.component + step)));
  }

  const criterionButtons = criteria.map(
    ({ help, keeps: componentCount }, index) =>
      html`<button class="criterion" title=${help} ?disabled=${!componentCount} @click=${() => selectCount(componentCount ?? keptCount)}><span>${CRITERION_SYMBOLS[index]}</span> ${criterionTexts[index]}</button>`,
  );
  const dimensionEntry = dimensionText
    ? html`<span title="Estimated from the distances between close neighbours, in a sample of rows.">${dimensionText}</span>`
    : null;
  return html`<div class="scree" role="slider" tabindex="0" aria-label="Scree plot" aria-valuemin="1" aria-valuemax=${values.length} aria-valuenow=${currentBar.component} aria-valuetext="${describeEigenvalue(currentBar)}\n${describeRatios(currentBar)}" @keydown=${handleKeyDown}>${plot}${areLabelsExplained && theme.isPrint ? null : readout}</div><div class="key">${criterionButtons}${dimensionEntry}</div>`;
}
