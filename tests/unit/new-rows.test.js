// The names of projected new rows, and picking among them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { DEFAULT_CAMERA } from "../../www/src/lib/camera.js";
import { computeContentBox, layoutPlot } from "../../www/src/render/scatter/layout.js";
import { findAdjacentTarget, findNearestTarget, locateTarget } from "../../www/src/render/scatter/picking.js";
import { createStyle, THEME } from "./render-fixtures.js";

const toGrid = (points) => ({ rows: points.length, columns: 2, values: Float64Array.from(points.flat()) });

/** Lays out the fitted rows 3 and 7, an arrow to (0.5, 0.5), and new rows at `newPoints`. */
function layoutNewRows(newPoints) {
  const style = createStyle();
  const axes = [0, 1].map((index) => ({ index, title: "", offset: 0, scale: 1 }));
  const content = {
    plot: { points: toGrid([-1, 1].map((value) => [value, value])), axes, choices: axes },
    rows: Uint32Array.of(3, 7),
    getRowLabel: (row) => `fitted ${row}`,
    marks: [
      { mark: "guests", points: toGrid(newPoints), names: newPoints.map((_, row) => `patient ${row}`), colour: null },
      { mark: "arrows", tips: toGrid([[0.5, 0.5]]), labels: ["loading"], tone: "result" },
    ],
  };
  const box = computeContentBox(content, style.colorScale);
  const size = { width: 500, height: 400 };
  const options = { camera: DEFAULT_CAMERA, style, highlightedRows: null, box, size, isCompact: false, pixelRatio: 1 };
  const layout = layoutPlot(content, options);
  return { ...layout, frame: { content, ...layout.pointLayout } };
}

test("crowded new rows all get names, which overlap no text and no diamond, and stay inside the plot", () => {
  const crowd = Array.from({ length: 10 }, (_, index) => [0.55 + 0.01 * index, 0.55]);
  const newPoints = [...crowd, [1, 1], [-1, -1]];
  const { abovePoints, clipArea, frame } = layoutNewRows(newPoints);
  const labels = abovePoints.filter(({ kind }) => kind === "text");
  assert.equal(labels.filter(({ text }) => text.startsWith("patient")).length, newPoints.length);

  const diamonds = newPoints.map((_, row) => locateTarget(frame, { row, isNewRow: true }));
  const getHalfWidth = ({ text }) => THEME.measureText(text, THEME.fontSize) / 2;
  const halfHeight = 0.45 * THEME.fontSize;
  for (const label of labels) {
    const overlaps = (x, y, marginX, marginY) =>
      Math.abs(x - label.x) < getHalfWidth(label) + marginX && Math.abs(y - label.y) < halfHeight + marginY;
    const overlappedLabels = labels.filter((other) => overlaps(other.x, other.y, getHalfWidth(other), halfHeight));
    assert.deepEqual(overlappedLabels, [label]);
    if (label.text !== "loading") assert.ok(!diamonds.some(([x, y]) => overlaps(x, y, 5, 5)), label.text);
    assert.ok(label.x - getHalfWidth(label) >= clipArea.left && label.x + getHalfWidth(label) <= clipArea.right);
    assert.ok(label.y - halfHeight >= clipArea.top && label.y + halfHeight <= clipArea.bottom);
  }
});

test("a diamond is picked before the point that it covers, and nothing is picked far from both", () => {
  const { frame } = layoutNewRows([[1, 1]]);
  const pickAt = (row, offset) => {
    const [x, y] = locateTarget(frame, { row });
    return findNearestTarget(frame, [x + offset, y], 7);
  };
  assert.deepEqual(pickAt(7, 0), { row: 0, isNewRow: true });
  assert.deepEqual(pickAt(3, 2), { row: 3 });
  assert.equal(pickAt(3, 50), null);
});

test("stepping visits the visible fitted rows and then the new rows, in both directions", () => {
  const { frame } = layoutNewRows([[0, 0]]);
  const newRow = { row: 0, isNewRow: true };
  const step = (start, direction, isVisible = () => true) => findAdjacentTarget(frame, start, direction, isVisible);
  assert.deepEqual([step(null, 1), step({ row: 7 }, 1), step(newRow, 1)], [{ row: 3 }, newRow, { row: 3 }]);
  assert.deepEqual([step(null, -1), step(newRow, -1)], [newRow, { row: 7 }]);
  const skipRow3 = ({ row }) => row !== 3;
  const skipAll = () => false;
  assert.deepEqual([step(null, 1, skipRow3), step(null, 1, skipAll)], [{ row: 7 }, null]);
});
