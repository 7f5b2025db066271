import assert from "node:assert/strict";
import { test } from "node:test";
import { listStatusNotes } from "../../www/src/model/notes.js";
import { createStore } from "../../www/src/store/index.js";
import { createResult, createState } from "./support.js";

function createStoreWithUpload() {
  const store = createStore({ builtInLessons: [], tabId: "tab" });
  store.uploads.openTable(new File(["a,b"], "table.csv"));
  store.showResult(createResult(store.state.value), null);
  return store;
}

test("a change in the import view reaches the state only when it is applied", () => {
  const { importView, state } = createStoreWithUpload();
  const initialState = state.value;
  importView.open();
  importView.changeOptions({ skip: 9 });
  importView.close();
  assert.equal(state.value, initialState);
  importView.open();
  importView.changeOptions({ header: "2" });
  importView.applyDraft();
  assert.deepEqual(state.value, { ...initialState, dataOptions: { header: "2" }, previousDataOptions: {} });
});

test("a refused file is shown once it has cells, and opens with its metadata once it reads", () => {
  const { importView, state } = createStoreWithUpload();
  importView.openRefused(createState({ dataId: "upload-2", metadataId: "upload-3" }), "Ragged.");
  assert.equal(importView.isVisible.value, false);
  importView.setGrid({ options: {}, description: {}, error: "Ragged." });
  assert.equal(importView.isVisible.value, true);
  importView.changeOptions({ lines: "2-3" });
  importView.applyDraft();
  const { dataId, metadataId, dataOptions } = state.value;
  assert.deepEqual([dataId, metadataId, dataOptions], ["upload-2", "upload-3", { lines: "2-3" }]);
});

test("applyAction makes one undoable edit of roles and exclusions, and changes read options", () => {
  const { edits, undo, state } = createStoreWithUpload();
  edits.applyAction({ options: {}, roles: { a: "name" }, excludedRows: [2] });
  assert.deepEqual([state.value.roles, state.value.options], [{ id: "ignored", a: "name" }, { exclude: "3" }]);
  undo.undoLastEdit();
  assert.deepEqual([state.value.roles, state.value.options], [{}, {}]);
  edits.applyAction({ options: { transpose: true }, roles: {}, excludedRows: [] });
  assert.deepEqual([state.value.dataOptions, state.value.previousDataOptions], [{ transpose: true }, {}]);
});

test("listStatusNotes omits details, and puts only the most severe doubt before the fit's warnings", () => {
  const tableNotes = ["detail", "notice", "doubt", "ambiguity"].map((severity) => ({ severity, text: severity }));
  const snapshot = { warnings: ["excluded", "imputed"], userChoices: ["excluded"], doubts: [] };
  assert.deepEqual(
    listStatusNotes(tableNotes, snapshot).map(({ kind, text }) => `${kind}: ${text}`),
    ["doubt: ambiguity", "warning: imputed", "doubt: doubt", "warning: notice", "choice: excluded"],
  );
});
