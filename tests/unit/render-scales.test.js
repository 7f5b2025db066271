import assert from "node:assert/strict";
import { test } from "node:test";
import { createColorLookup, createColorScale, getCategoryColor } from "../../www/src/render/color-scale.js";
import { assignGroupSlots, countRowsBySlot } from "../../www/src/render/groups.js";
import { withDistortion } from "../../www/src/render/plot-style.js";
import { createSymbolScale } from "../../www/src/render/symbol-scale.js";
import { getDivergingColor } from "../../www/src/render/theme.js";
import { createColumn, createStyle, THEME } from "./render-fixtures.js";
import { require } from "./support.js";

const createLevels = (levelCount) => Array.from({ length: levelCount }, (_, index) => `level ${index}`);

test("assignGroupSlots keeps the most frequent levels in level order and merges the others", () => {
  const { slotByRow, groups } = assignGroupSlots(Float64Array.of(3, 3, 3, 1, 1, 0, 2), ["a", "b", "c", "d"], 2);
  assert.deepEqual([...slotByRow], [1, 1, 1, 0, 0, 2, 2]);
  assert.deepEqual(groups, [
    { level: "b", label: "b", rowCount: 2, slot: 0, isRemainder: false },
    { level: "d", label: "d", rowCount: 3, slot: 1, isRemainder: false },
    { level: null, label: "2 smaller groups", rowCount: 2, slot: 2, isRemainder: true },
  ]);
});

test("a categorical color scale gives missing values the faint color", () => {
  const { palette, slotByRow, groups } = createColorScale(createColumn([1, NaN, 0], ["a", "b"]), false, THEME);
  const actual = Array.from(slotByRow, (slot) => palette[slot]);
  assert.deepEqual(actual, ["#e69f00", THEME.faint, "#0072b2"]);
  assert.equal(groups.at(-1).label, "no value");
});

test("getCategoryColor returns 30 distinct colors in both color schemes", () => {
  for (const isDark of [false, true]) {
    const colors = Array.from({ length: 30 }, (_, index) => getCategoryColor(index, { isDark }));
    assert.equal(new Set(colors).size, 30);
  }
});

test("a sequential color scale spans the observed values", () => {
  const { slotByRow, ramp, groups } = createColorScale(createColumn([10, 30, NaN, 20]), false, THEME);
  assert.deepEqual([...slotByRow], [0, 63, 64, 32]);
  assert.equal(ramp.min, 10);
  assert.equal(ramp.max, 30);
  assert.equal(groups[0].rowCount, 1);
});

test("a sequential color scale maps a constant column to its first color", () => {
  assert.deepEqual([...createColorScale(createColumn([5, 5]), false, THEME).slotByRow], [0, 0]);
});

test("withDistortion replaces only a distortion scale, and keeps the domain [0, 1]", () => {
  const distortion = createColumn([0.25, 0.5]);
  const columnStyle = createStyle(createColumn([1, 2]));
  assert.equal(withDistortion(columnStyle, distortion), columnStyle);

  const distortionStyle = { ...columnStyle, colorScale: createColorScale(createColumn([0, 1]), true, THEME) };
  assert.deepEqual([...withDistortion(distortionStyle, distortion).colorScale.slotByRow], [16, 32]);
});

test("createColorLookup matches another table's levels by label", () => {
  const colorScale = createColorScale(createColumn([0, 1], ["a", "b"]), false, THEME);
  const getColor = createColorLookup(colorScale, createColumn([0, 1], ["b", "unseen"]));
  assert.equal(getColor(0), colorScale.palette[1]);
  assert.equal(getColor(1), undefined);
});

test("createColorLookup clamps another table's numbers to the ramp", () => {
  const colorScale = createColorScale(createColumn([0, 1]), false, THEME);
  const getColor = createColorLookup(colorScale, createColumn([-5, 5]));
  assert.equal(getColor(0), colorScale.ramp.colors[0]);
  assert.equal(getColor(1), colorScale.ramp.colors.at(-1));
});

test("getDivergingColor is blue below zero, red above, and clamped", () => {
  const negative = getDivergingColor(-1, THEME);
  const positive = getDivergingColor(1, THEME);
  assert.ok(negative.b > negative.r);
  assert.ok(positive.r > positive.b);
  assert.equal(getDivergingColor(7, THEME), positive);
});

test("createSymbolScale reserves the last symbol for the remainder only if it is needed", () => {
  const sevenLevels = createSymbolScale(createColumn([0, 1, 2, 3, 4, 5, 6], createLevels(7)));
  assert.equal(sevenLevels.groups.filter(({ isRemainder }) => !isRemainder).length, 7);
  const withMissingValue = createSymbolScale(createColumn([0, 1, 2, 3, 4, 5, 6, NaN], createLevels(7)));
  assert.deepEqual([...withMissingValue.slotByRow], [0, 1, 2, 3, 4, 5, 6, 6]);
});

test("createSymbolScale returns null for a numeric column", () => {
  assert.equal(createSymbolScale(createColumn([1, 2])), null);
});

const getRowColors = ({ slotByRow, palette }) => Array.from(slotByRow, (slot) => palette[slot]);

test("a column style renames, recolors and reorders levels by their text, and the other colors stay", () => {
  const column = createColumn([0, 1, 2, 3], ["__proto__", "a,b.<c>", "constructor", "toString"]);
  const columnStyle = JSON.parse(
    '{"order":["absent","constructor"],"labels":{"__proto__":"P","toString":" "},"colors":{"a,b.<c>":"#123456"}}',
  );
  const colorScale = createColorScale(column, false, THEME, columnStyle);
  const expectedLabels = ["constructor", "P", "a,b.<c>", "toString"];
  for (const { groups } of [colorScale, createSymbolScale(column, columnStyle)])
    assert.deepEqual(
      groups.map(({ label }) => label),
      expectedLabels,
    );
  assert.deepEqual(getRowColors(colorScale), getRowColors(createColorScale(column, false, THEME)).with(1, "#123456"));
  assert.equal(createColorLookup(colorScale, createColumn([0], ["__proto__"]))(0), "#0072b2");
});

test("an ordered palette rises in lightness along the legend, in both color schemes", () => {
  const { lab } = require("d3");
  const column = createColumn([0, 1, 2, 3], createLevels(4));
  for (const isDark of [false, true]) {
    const getLightnessOrder = (ordered, columnStyle) => {
      const colors = getRowColors(createColorScale({ ...column, ordered }, false, { ...THEME, isDark }, columnStyle));
      return [...colors.keys()].sort((a, b) => lab(colors[a]).l - lab(colors[b]).l);
    };
    assert.deepEqual(getLightnessOrder(true, {}), [0, 1, 2, 3]);
    assert.deepEqual(getLightnessOrder(false, { scale: "ordered", order: ["level 3", "level 1"] }), [3, 1, 0, 2]);
  }
  const distinctScale = createColorScale({ ...column, ordered: true }, false, THEME, { scale: "distinct" });
  assert.deepEqual(distinctScale.palette, createColorScale(column, false, THEME).palette);
});

test("a logarithmic scale spaces equal ratios equally, and lists the values that it cannot show", () => {
  const colorScale = createColorScale(createColumn([0.1, 1, 10, 100, 0, -5, NaN]), false, THEME, { scale: "log" });
  assert.deepEqual([...colorScale.slotByRow.subarray(0, 4)], [0, 21, 42, 63]);
  assert.partialDeepStrictEqual(colorScale.ramp, { min: 0.1, max: 100, isLogarithmic: true });
  assert.deepEqual(
    colorScale.groups.map(({ label, rowCount }) => `${label}: ${rowCount}`),
    ["zero or less: 2", "no value: 1"],
  );
  const colors = getRowColors(colorScale);
  assert.equal(new Set(colors).size, 6);
  assert.deepEqual([0, 1].map(createColorLookup(colorScale, createColumn([10, -1]))), [colors[2], colors[4]]);
});

test("a logarithmic scale is linear if no value is positive", () => {
  const column = createColumn([-4, 0]);
  assert.deepEqual(createColorScale(column, false, THEME, { scale: "log" }), createColorScale(column, false, THEME));
});

test("countRowsBySlot counts only the given rows", () => {
  const colorScale = createColorScale(createColumn([0, 1, 1, 1, NaN], ["a", "b"]), false, THEME);
  assert.deepEqual([...countRowsBySlot(colorScale, [1, 3, 4]).subarray(0, 3)], [0, 2, 1]);
});
