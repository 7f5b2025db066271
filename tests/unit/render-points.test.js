import assert from "node:assert/strict";
import { test } from "node:test";
import { RowSet } from "../../www/src/lib/row-set.js";
import { findNearestPoint, findPointOfRow, findRowsInPolygon } from "../../www/src/render/scatter/picking.js";
import { createPointBuffer } from "../../www/src/render/scatter/point-buffer.js";
import { createSymbolScale } from "../../www/src/render/symbol-scale.js";
import { createColumn, createStyle } from "./render-fixtures.js";

const BUFFER_OPTIONS = {
  style: createStyle(),
  highlightedRows: null,
  clipArea: { left: 0, top: 0, right: 100, bottom: 100 },
  pointRadius: 3,
  pixelRatio: 1,
  opacity: 1,
};

/** Each of `points` is [x, y, nearness]. */
const toScreenPoints = (...points) => Float32Array.from(points.flat());

const listAlphas = ({ colors }) => Array.from(colors, (color) => color >>> 24);

test("createPointBuffer orders points from far to near, and fades the far ones", () => {
  const screenPoints = toScreenPoints([1, 2, 9], [3, 4, -9], [5, 6, 0]);
  const buffer = createPointBuffer(screenPoints, Uint32Array.of(0, 1, 2), BUFFER_OPTIONS);
  assert.deepEqual([...buffer.positions], [3, 4, 5, 6, 1, 2]);
  assert.deepEqual(listAlphas(buffer), [155, 205, 254]);
});

test("createPointBuffer omits clipped points, and scales the others to device pixels", () => {
  const screenPoints = toScreenPoints([10, 20, 0], [101, 20, 0], [NaN, 20, 0]);
  const buffer = createPointBuffer(screenPoints, Uint32Array.of(0, 1, 2), { ...BUFFER_OPTIONS, pixelRatio: 2 });
  assert.deepEqual([...buffer.positions], [20, 40]);
  assert.equal(buffer.radius, 6);
});

test("createPointBuffer draws highlighted rows last, and dims the others", () => {
  const options = { ...BUFFER_OPTIONS, highlightedRows: new RowSet([4]) };
  const buffer = createPointBuffer(toScreenPoints([1, 1, 0], [2, 2, 0]), Uint32Array.of(4, 7), options);
  assert.deepEqual([...buffer.positions], [2, 2, 1, 1]);
  assert.deepEqual(listAlphas(buffer), [28, 255]);
});

test("createPointBuffer looks up colors and symbols by table row", () => {
  const column = createColumn([0, 0, 1], ["a", "b"]);
  const options = { ...BUFFER_OPTIONS, style: createStyle(column, createSymbolScale(column)) };
  const buffer = createPointBuffer(toScreenPoints([1, 1, 0]), Uint32Array.of(2), options);
  assert.deepEqual([...new Uint8Array(buffer.colors.buffer)], [0xe6, 0x9f, 0x00, 0xff]);
  assert.deepEqual([...buffer.symbols], [1]);
});

test("findPointOfRow returns -1 for a row that is not plotted", () => {
  const actual = [2, 3, 5, 9].map((row) => findPointOfRow(Uint32Array.of(2, 5), row));
  assert.deepEqual(actual, [0, -1, 1, -1]);
});

test("findNearestPoint ignores points beyond maxDistance", () => {
  const screenPoints = toScreenPoints([0, 0, 0], [10, 0, 0]);
  assert.equal(findNearestPoint(screenPoints, [6, 0], 7), 1);
  assert.equal(findNearestPoint(screenPoints, [6, 0], 3), -1);
});

test("findRowsInPolygon excludes the notch of a concave polygon", () => {
  const polygon = [
    [0, 0],
    [10, 8],
    [20, 0],
    [20, 10],
    [0, 10],
  ];
  const screenPoints = toScreenPoints([2, 5, 0], [10, 5, 0], [18, 5, 0], [10, 50, 0], [10, -5, 0]);
  assert.deepEqual([...findRowsInPolygon(screenPoints, Uint32Array.of(10, 11, 12, 13, 14), polygon)], [10, 12]);
});
