import assert from "node:assert/strict";
import { test } from "node:test";
import { DEFAULT_CAMERA } from "../../www/src/lib/camera.js";
import { RowSet } from "../../www/src/lib/row-set.js";
import { DEFAULT_APPEARANCE } from "../../www/src/lib/style-options.js";
import { computeTileLayout } from "../../www/src/render/charts/contour-maps.js";
import { createColorScale } from "../../www/src/render/color-scale.js";
import { getPrintCaption } from "../../www/src/render/figures/figure.js";
import { computeTicks } from "../../www/src/render/scatter/axes.js";
import { computeContentBox, layoutPlot } from "../../www/src/render/scatter/layout.js";
import { getOutlineBounds } from "../../www/src/render/scatter/outlines.js";
import { layoutArrowLabels, truncateToWidth } from "../../www/src/render/text-layout.js";
import { createColumn, createStyle, THEME } from "./render-fixtures.js";
import { require } from "./support.js";

const STYLE = createStyle();
const SQUARE_CORNERS = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];

function createContent(points, fields = {}) {
  const axes = points[0].map((_, index) => ({ index, title: `Axis ${index + 1}`, offset: 0, scale: 1 }));
  const grid = { rows: points.length, columns: axes.length, values: Float64Array.from(points.flat()) };
  return { plot: { points: grid, axes, choices: axes }, rows: Uint32Array.from(points.keys()), marks: [], ...fields };
}

const layoutContent = (content, options = {}) =>
  layoutPlot(content, {
    camera: DEFAULT_CAMERA,
    style: STYLE,
    highlightedRows: null,
    box: computeContentBox(content, STYLE.colorScale),
    size: { width: 400, height: 300 },
    isCompact: false,
    pixelRatio: 1,
    ...options,
  });

const listTexts = (primitives) => primitives.filter(({ kind }) => kind === "text").map(({ text }) => text);

test("computeTicks returns round values in the axis's units, at their plot coordinates", () => {
  assert.deepEqual(computeTicks({ offset: 100, scale: 20 }, [-0.6, 0.6], 2), [
    { coordinate: -0.5, text: "90" },
    { coordinate: 0, text: "100" },
    { coordinate: 0.5, text: "110" },
  ]);
});

test("computeTicks uses SI prefixes for large values", () => {
  const actual = computeTicks({ offset: 0, scale: 1e6 }, [0, 2], 2).map(({ text }) => text);
  assert.deepEqual(actual, ["0", "1M", "2M"]);
});

test("layoutPlot shows every point of a 2D plot, at equal scales and with y upward", () => {
  const { pointLayout, pointBuffer } = layoutContent(createContent(SQUARE_CORNERS));
  const [left, bottom] = pointLayout.screenPoints;
  const [right, top] = pointLayout.screenPoints.subarray(6);
  assert.equal(pointBuffer.colors.length, 4);
  assert.ok(right - left > 200);
  assert.ok(Math.abs(right - left - (bottom - top)) < 1e-3);
});

test("layoutPlot titles each axis in 1D, 2D and 3D, and omits all text from a compact plot", () => {
  for (const dims of [1, 2, 3]) {
    const content = createContent([Array(dims).fill(-1), Array(dims).fill(1)]);
    const actualTitles = listTexts(layoutContent(content).belowPoints).filter((text) => text.startsWith("Axis"));
    assert.deepEqual(actualTitles, ["Axis 1", "Axis 2", "Axis 3"].slice(0, dims));
    assert.deepEqual(listTexts(layoutContent(content, { isCompact: true }).belowPoints), []);
  }
});

test("layoutPlot counts the row labels that do not fit", () => {
  const points = [...SQUARE_CORNERS, ...Array(20).fill([0, 0])];
  const { abovePoints, omittedLabelCount } = layoutContent(
    createContent(points, { getRowLabel: (row) => `row ${row}` }),
  );
  const labels = listTexts(abovePoints);
  assert.ok(omittedLabelCount >= 12);
  assert.equal(labels.length + omittedLabelCount, points.length);
  assert.deepEqual(labels.slice(0, 4).toSorted(), ["row 0", "row 1", "row 2", "row 3"]);
});

test("layoutPlot labels only the highlighted rows on request", () => {
  const content = createContent(SQUARE_CORNERS, { getRowLabel: String, labelsOnlyHighlightedRows: true });
  assert.deepEqual(listTexts(layoutContent(content, { highlightedRows: new RowSet([2]) }).abovePoints), ["2"]);
});

test("a data ellipse has the radius of the 95 % chi-squared quantile", () => {
  const [{ values }] = getOutlineBounds(createContent(SQUARE_CORNERS, { outline: "data" }), STYLE.colorScale);
  // scipy.stats.chi2.ppf(0.95, 2), times the sample variance of 4/3.
  const expectedRadius = Math.sqrt((5.991464547107979 * 4) / 3);
  assert.ok(values.length > 0);
  for (let start = 0; start < values.length; start += 2)
    assert.ok(Math.abs(Math.hypot(values[start], values[start + 1]) - expectedRadius) < 1e-9);
});

test("computeContentBox ignores an outline that is much larger than the data", () => {
  const points = SQUARE_CORNERS.slice(0, 3);
  const actual = computeContentBox(createContent(points, { outline: "mean" }), STYLE.colorScale);
  assert.deepEqual(actual, computeContentBox(createContent(points), STYLE.colorScale));
});

test("layoutArrowLabels separates the labels of coinciding tips", () => {
  const tips = ["first", "second"].map((text) => ({ text, x: 150, y: 100 }));
  const [first, second] = layoutArrowLabels(tips, [100, 100], { left: 0, top: 0, right: 200, bottom: 200 }, THEME);
  assert.equal(first.y, 100);
  assert.ok(Math.abs(second.y - first.y) >= THEME.fontSize);
});

test("truncateToWidth shortens only text that is too wide", () => {
  assert.equal(truncateToWidth("abcdefghij", 50, THEME), "abcdefghij");
  assert.equal(truncateToWidth("abcdefghij", 30, THEME), "abcd…");
});

test("computeTileLayout chooses the column count that gives the largest tiles", () => {
  assert.deepEqual(computeTileLayout(4, { width: 212, height: 300 }, 1, 0), { columnCount: 2, tileWidth: 100 });
});

test("getPrintCaption removes the hint and nothing else", () => {
  const caption = "Drag coefficients are shown. Click a point.";
  assert.equal(getPrintCaption({ caption, hint: "Click a point." }), "Drag coefficients are shown.");
  assert.equal(getPrintCaption({ caption, hint: "" }), caption);
});

const withAppearance = (style, changes) => ({ ...style, appearance: { ...DEFAULT_APPEARANCE, ...changes } });

test("layoutPlot applies the point size and opacity, and dims below the lowest opacity", () => {
  const content = createContent(SQUARE_CORNERS);
  const style = withAppearance(STYLE, { pointScale: 2, pointOpacity: 0.08 });
  const { pointBuffer } = layoutContent(content, { style, highlightedRows: new RowSet([0]) });
  assert.equal(pointBuffer.radius, 2 * layoutContent(content).pointBuffer.radius);
  assert.deepEqual(
    Array.from(pointBuffer.colors, (color) => color >>> 24),
    [5, 5, 5, 20],
  );
});

test("layoutPlot without a grid keeps the tick labels, in 2D and 3D", () => {
  const countGridLines = ({ belowPoints }) =>
    belowPoints.filter(({ color }) => color === THEME.grid).flatMap(({ endpoints }) => endpoints).length / 4;
  for (const points of [SQUARE_CORNERS, SQUARE_CORNERS.map(([x, y]) => [x, y, x * y])]) {
    const withGrid = layoutContent(createContent(points));
    const withoutGrid = layoutContent(createContent(points), { style: withAppearance(STYLE, { showsGrid: false }) });
    assert.ok(countGridLines(withGrid) > 0);
    assert.equal(countGridLines(withoutGrid), 0);
    assert.deepEqual(listTexts(withoutGrid.belowPoints), listTexts(withGrid.belowPoints));
  }
});

test("layoutPlot puts the title above the area of the points", () => {
  const { belowPoints, clipArea } = layoutContent(createContent(SQUARE_CORNERS, { title: "Corners" }));
  const { y, fontSize } = belowPoints.find(({ text }) => text === "Corners");
  assert.ok(y - fontSize / 2 >= 0 && y + fontSize / 2 <= clipArea.top);
});

test("an outline has its own group's color after the groups are reordered", () => {
  const points = [-5, 5].flatMap((offset) => SQUARE_CORNERS.map(([x, y]) => [x + offset, y]));
  const column = createColumn([0, 0, 0, 0, 1, 1, 1, 1], ["left", "right"]);
  const colorScale = createColorScale(column, false, THEME, { order: ["right"], colors: { left: "#123456" } });
  const { abovePoints } = layoutContent(createContent(points, { outline: "hull" }), {
    style: { ...STYLE, colorScale },
  });
  assert.ok(abovePoints.find(({ color }) => color === "#123456").points.every(([x]) => x < 200));
});

test("a group's name is at its median, which an outlier does not move", () => {
  const points = [...SQUARE_CORNERS, [0, 0], [0, 0], [30, 9], [-20, -9]];
  const style = withAppearance(createStyle(createColumn([0, 0, 0, 0, 0, 0, 0, NaN], ["a"])), { showsGroupNames: true });
  const { abovePoints, pointLayout } = layoutContent(createContent(points), { style });
  assert.deepEqual(listTexts(abovePoints), ["a"]);
  const { x, y } = abovePoints.at(-1);
  assert.deepEqual([x, y], [...pointLayout.screenPoints.subarray(12, 14)]);
});

test("group names stay inside the plot and apart, or are counted as omitted, for random groups", () => {
  const { randomLcg, range } = require("d3");
  for (let seed = 1; seed <= 40; seed++) {
    const random = randomLcg(seed / 41);
    const levels = range(1 + Math.floor(30 * random())).map((index) => `${"x".repeat(20 * random())}${index}`);
    const points = range(120).map(() => range(2 + (seed % 2)).map(() => random()));
    const column = createColumn(
      points.map((_, row) => row % levels.length),
      levels,
    );
    const style = withAppearance(createStyle(column), { showsGroupNames: true });
    const { abovePoints, clipArea, omittedLabelCount } = layoutContent(createContent(points), { style });
    const labels = abovePoints
      .filter(({ text }) => levels.includes(text))
      .map((label) => ({ ...label, halfWidth: THEME.measureText(label.text, THEME.fontSize) / 2 }));
    assert.equal(labels.length + omittedLabelCount, levels.length, `seed ${seed}`);
    assert.equal(
      listTexts(abovePoints).some((text) => text.endsWith("left out")),
      omittedLabelCount > 0,
    );
    assert.ok(labels.length >= Math.min(levels.length, 10), `seed ${seed}`);
    for (const [index, { x, y, halfWidth }] of labels.entries()) {
      assert.ok(x - halfWidth > clipArea.left && x + halfWidth < clipArea.right, `seed ${seed}`);
      assert.ok(y > clipArea.top && y < clipArea.bottom, `seed ${seed}`);
      const isApart = (other) =>
        Math.abs(other.x - x) > other.halfWidth + halfWidth || Math.abs(other.y - y) > THEME.fontSize;
      assert.ok(labels.slice(0, index).every(isApart), `seed ${seed}`);
    }
  }
});
