import assert from "node:assert/strict";
import { test } from "node:test";
import { formatPoints, parsePoints, setPoints } from "../../www/src/model/drawing.js";
import { excludeRows, isolateRows } from "../../www/src/model/exclusion.js";
import {
  assignRole,
  selectComponents,
  selectData,
  selectMethod,
  setLineAngle,
  setOption,
  setParam,
  toggleOverlay,
} from "../../www/src/model/reducers.js";
import { createResult, createState } from "./support.js";

test("selectData keeps only the user's method and an open data table", () => {
  const choice = { method: "lda", preferredMethod: "lda" };
  const state = createState({ ...choice, options: { exclude: "1" }, section: "data-table", colorColumn: "a" });
  assert.deepEqual(selectData(state, "wine"), createState({ ...choice, dataId: "wine", section: "data-table" }));
  assert.equal(selectData({ ...state, section: "quality" }, "wine").section, null);
});

test("selectMethod keeps only the preprocessing options", () => {
  const state = createState({ options: { scaling: "none", perplexity: 5 }, axes: [2], compareBy: "perplexity" });
  const params = [{ name: "scaling", preparation: true }, { name: "perplexity" }];
  assert.deepEqual(
    selectMethod(state, "pca", params),
    createState({ method: "pca", preferredMethod: "pca", options: { scaling: "none" } }),
  );
});

test("setOption removes an option that is set to undefined, and resets the axes with dims", () => {
  const actual = setOption(createState({ options: { dims: 5, whiten: true }, axes: [3, 4] }), "options", "dims");
  assert.deepEqual(actual, createState({ options: { whiten: true } }));
});

test("setOption keeps an upload's earliest unmigrated read options", () => {
  const state = createState({ dataId: "upload-1", dataOptions: { skip: 1 } });
  const actual = setOption(setOption(state, "dataOptions", "skip", 2), "dataOptions", "skip", 3);
  assert.deepEqual(actual.dataOptions, { skip: 3 });
  assert.deepEqual(actual.previousDataOptions, { skip: 1 });
  assert.equal(setOption(createState(), "dataOptions", "rows", 9).previousDataOptions, null);
});

test("setParam moves a column from one list to another", () => {
  const params = [
    { name: "left", value: ["a"] },
    { name: "right", value: ["b", "c"] },
  ];
  const actual = setParam(createState(), "options", params[0], ["a", "b"], params);
  assert.deepEqual(actual.options, { left: ["a", "b"], right: ["c"] });
});

test("setParam colors by the column that a private option names", () => {
  assert.equal(setParam(createState(), "options", { name: "classes", private: true }, "kind", []).colorColumn, "kind");
  assert.equal(setParam(createState(), "options", { name: "kernel" }, "rbf", []).colorColumn, null);
});

test("selectComponents fits as many components as the axes need", () => {
  const expected = createState({ axes: [0, 4], options: { dims: 5 } });
  assert.deepEqual(selectComponents(createState(), [0, 4], 2), expected);
  assert.deepEqual(selectComponents(createState(), [0, 1], 3), createState({ options: { dims: 2 } }));
  assert.equal(selectComponents(createState(), [0, 1], 10).options.dims, 10);
});

test("assignRole ignores the previous name column when another is named", () => {
  const state = createState({ roles: { b: "label" }, inputAxes: [1] });
  const actual = assignRole(state, createResult(state).table.summary.columns, [0], "name");
  assert.deepEqual(actual, createState({ roles: { a: "name", b: "label", id: "ignored" } }));
});

test("toggleOverlay resets the section only for a draggable overlay", () => {
  const state = createState({ section: "quality" });
  const hidden = toggleOverlay(state, { id: "axes", figure: {}, dragTarget: null });
  assert.deepEqual(hidden, { ...state, overlays: { axes: false } });
  const dragged = toggleOverlay(state, { id: "line", figure: null, dragTarget: "angle" });
  assert.deepEqual(dragged, createState({ overlays: { line: true } }));
});

test("setLineAngle wraps to a half turn and rounds to half a degree", () => {
  assert.equal(setLineAngle(createState(), -30.3).lineAngle, 149.5);
});

test("excludeRows and isolateRows keep earlier exclusions", () => {
  const state = createState({ options: { exclude: "1" } });
  assert.equal(excludeRows(state, [1, 4], 5).options.exclude, "1-2,5");
  assert.equal(isolateRows(state, new Set([0, 1, 2]), 5).options.exclude, "1,4-5");
  assert.deepEqual(isolateRows(createState(), new Set([0, 1]), 2).options, {});
});

test("setPoints clears the exclusions only if it removes points", () => {
  const state = createState({ dataId: "drawn", options: { exclude: "1" } });
  const points = parsePoints("1.234,2,0,3,4,1");
  assert.equal(formatPoints(points), "1.23,2,0,3,4,1");
  assert.deepEqual(setPoints(state, points, 1).options, { exclude: "1" });
  assert.deepEqual(setPoints(state, points, 3).options, {});
});
