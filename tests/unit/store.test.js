import assert from "node:assert/strict";
import { test } from "node:test";
import { RowSet } from "../../www/src/lib/row-set.js";
import { parseView } from "../../www/src/model/link-codec.js";
import { createStore } from "../../www/src/store/index.js";
import { createResult } from "./support.js";

/** Returns a store that shows a result for its state. */
function createLoadedStore() {
  const store = createStore({ builtInLessons: [], tabId: "tab" });
  store.showResult(createResult(store.state.value), null);
  return store;
}

const getStepTitles = (store) => store.lessons.userLessons.value[0].steps.map(({ title }) => title);

test("two stores share no state, and their signals are read-only", () => {
  const store = createLoadedStore();
  store.selectData("wine");
  assert.equal(createLoadedStore().state.value.dataId, "iris");
  assert.throws(() => {
    store.selection.hover.value = null;
  }, TypeError);
});

test("a hover does not notify the subscribers of the state or the view", () => {
  const store = createLoadedStore();
  let notificationCount = 0;
  for (const signal of [store.state, store.currentView]) signal.subscribe(() => notificationCount++);
  store.selection.setHover({ row: 1, tooltipPosition: null });
  assert.equal(notificationCount, 2);
});

test("selectData returns to an upload's last state and undo history", () => {
  const store = createLoadedStore();
  store.uploads.openTable(new File(["a,b"], "table.csv"));
  const { dataId } = store.state.value;
  store.edits.assignRole([0], "label");
  store.selectData("wine");
  assert.equal(store.undo.canUndo.value, false);
  store.selectData(dataId);
  assert.deepEqual(store.state.value.roles, { a: "label" });
  store.undo.undoLastEdit();
  assert.deepEqual(store.state.value.roles, {});
});

test("excludeActiveRows clears the selection, and is undone separately from an earlier exclusion", () => {
  const store = createLoadedStore();
  for (const row of [0, 4]) {
    store.selection.setSelectedRows(new RowSet([row]));
    store.edits.excludeActiveRows();
  }
  assert.equal(store.selection.activeRows.value, null);
  assert.equal(store.state.value.options.exclude, "1,5");
  store.undo.undoLastExclusion();
  assert.equal(store.state.value.options.exclude, "1");
});

test("undoLastEdit restores a removed step, and reverts the typing in one field at once", () => {
  const store = createLoadedStore();
  store.lessonEditor.open();
  store.lessonEditor.addStep();
  store.lessonEditor.addStep();
  for (const text of ["A", "Ax", "Axes"]) store.lessonEditor.setStepText(1, "title", text);
  store.lessonEditor.removeStep(1);
  assert.deepEqual(getStepTitles(store), ["Step 1"]);
  store.undo.undoLastEdit();
  assert.deepEqual(getStepTitles(store), ["Step 1", "Axes"]);
  assert.equal(store.lessonEditor.expandedStepIndex.value, 1);
  store.undo.undoLastEdit();
  assert.deepEqual(getStepTitles(store), ["Step 1", "Step 2"]);
});

test("openView opens the initial view with an error if an upload is missing", () => {
  const store = createLoadedStore();
  store.openView(parseView("data=upload-1&method=lda"));
  assert.equal(store.state.value.dataId, "iris");
  assert.match(store.errors.message.value, /Open the file again/);
});

test("showResult applies a restored viewport, and resets it for other data", () => {
  const store = createLoadedStore();
  const { state, viewport } = parseView("camera=0,0,2,0,0&select=9-99");
  store.showResult(createResult(state), viewport);
  assert.deepEqual([...store.selection.selectedRows.value], [8, 9]);
  assert.equal(store.cameras.projection.value.zoom, 2);
  store.showResult(createResult({ ...state, dataId: "wine" }), null);
  assert.equal(store.selection.selectedRows.value, null);
  assert.equal(store.cameras.projection.value.zoom, 1);
});

/** Shows a result that uses only `rows`. */
function showFittedRows(store, rows, viewport = null) {
  store.showResult(createResult(store.state.value, { rows: Uint32Array.from(rows) }), viewport);
}

test("a result removes the rows that it does not use from the selection, the focus and the hover", () => {
  const store = createLoadedStore();
  const { selection } = store;
  selection.setSelectedRows(new RowSet([1, 2, 8]));
  selection.setFocusedRows([2, 8]);
  selection.setHover({ row: 8, tooltipPosition: [0, 0] });
  showFittedRows(store, [0, 1, 2, 3]);
  assert.deepEqual([...selection.activeRows.value], [1, 2]);
  assert.deepEqual(selection.focusedRows.value, [2]);
  assert.equal(selection.hover.value, null);
  showFittedRows(store, [0, 3]);
  assert.equal(selection.activeRows.value, null);
});

test("a result with the same rows does not notify the subscribers of the selection", () => {
  const store = createLoadedStore();
  const { selection } = store;
  showFittedRows(store, [0, 1, 2]);
  selection.setSelectedRows(new RowSet([1]));
  selection.setFocusedRows([2]);
  let notificationCount = 0;
  for (const signal of [selection.selectedRows, selection.focusedRows, selection.includedRows])
    signal.subscribe(() => notificationCount++);
  showFittedRows(store, [0, 1, 2]);
  assert.equal(notificationCount, 3);
});

test("neither a link nor an action selects a row that the fit does not use", () => {
  const store = createLoadedStore();
  const { selection } = store;
  showFittedRows(store, [0, 2, 4], parseView("select=1-4&focus=2,900").viewport);
  assert.deepEqual([...selection.activeRows.value], [0, 2]);
  assert.deepEqual(selection.focusedRows.value, []);
  selection.toggleRow(1);
  assert.deepEqual([...selection.activeRows.value], [0, 2]);
  selection.setSelectedRows(new RowSet([1, 3]));
  assert.equal(selection.activeRows.value, null);
});

test("rows that are not excluded can be selected after preprocessing has failed", () => {
  const store = createLoadedStore();
  store.showResult(createResult(parseView("exclude=2").state, { scene: null }), null);
  store.selection.setSelectedRows(new RowSet([0, 1, 2, 10]));
  assert.deepEqual([...store.selection.activeRows.value], [0, 2]);
});

test("toggleRow starts from the focused rows, and deselects the last of them", () => {
  const { selection } = createLoadedStore();
  selection.setFocusedRows([3]);
  selection.toggleRow(5);
  assert.deepEqual([...selection.activeRows.value], [3, 5]);
  for (const row of [5, 3]) selection.toggleRow(row);
  assert.equal(selection.activeRows.value, null);
});
